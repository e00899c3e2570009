"""What is kept of each request to a model."""

from typing import Literal

from msgspec import Struct

Failure = Literal[
    "timeout",
    "unreachable",
    "rate_limited",  # 429
    "server_error",  # 5xx, or a body that is not a chat completion
    "rejected",  # any other status
    "cut_off",  # the reply ran out of tokens
    "refusal",
    "malformed",  # not the JSON that was asked for
    "illegal",
    "busy",  # not sent: other calls took all the time allowed
    "capped",  # not sent: `max_calls` is reached
]


class Message(Struct, frozen=True):
    role: Literal["system", "user", "assistant"]
    content: str


class Call(Struct, frozen=True):
    """One request. It holds its seat's secrets, so no other seat may see it."""

    prompt: tuple[Message, ...]
    reply: str = ""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    seconds: float = 0.0
    failure: Failure | None = None
    status: int | None = None  # of the HTTP response, if one came

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.reply_tokens
