"""What is kept of each request to a model."""

from typing import Literal

from msgspec import Struct

Failure = Literal[
    "timeout",
    "unreachable",
    "rate_limited",  # 429
    "server_error",  # 5xx, or a body that is not a chat completion
    "rejected",  # any other status, or no credit
    "truncated",  # the server dropped part of the prompt
    "cut_off",  # the reply ran out of tokens
    "refusal",
    "malformed",  # not the JSON that was asked for
    "illegal",
    "busy",  # not sent: other calls took all the time allowed
    "capped",  # not sent: `max_calls` is reached
]

BAD_REPLIES: frozenset[Failure] = frozenset(["cut_off", "refusal", "malformed", "illegal"])
"""The model's own fault. The rest say nothing of how it plays."""
OUTAGES: frozenset[Failure] = frozenset(
    ["timeout", "unreachable", "rate_limited", "server_error", "busy"]
)
"""Waiting may mend these."""


class Message(Struct, frozen=True):
    role: Literal["system", "user", "assistant"]
    content: str


Prompt = tuple[Message, ...]


class Call(Struct, frozen=True):
    """One request. It holds its seat's secrets, so no other seat may see it."""

    prompt: Prompt
    reply: str = ""
    """The model's words, or else the server's complaint."""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    seconds: float = 0.0
    failure: Failure | None = None
    status: int | None = None  # of the HTTP response, or of the error inside it
    reasoning: str = ""
    """The thoughts that the server gave apart from the reply."""
    served_by: str = ""
    cost: float | None = None

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.reply_tokens

    @property
    def characters(self) -> int:
        return sum(len(message.content) for message in self.prompt)
