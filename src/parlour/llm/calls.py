"""One request in the chat-completions protocol, and its reply or error as providers give them."""

import re
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parlour.llm.schemas import Schema
from parlour.llm.settings import Settings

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


class ChatMessage(Struct, frozen=True):
    role: Literal["system", "user", "assistant"]
    content: str


Prompt = tuple[ChatMessage, ...]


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


# For an error that comes with the status 200, and has a word where others have a number.
_STATUSES = {
    "invalid_request_error": 400,
    "context_length_exceeded": 400,
    "invalid_api_key": 401,
    "authentication_error": 401,
    "model_not_found": 404,
    "insufficient_quota": 429,
    "rate_limit_exceeded": 429,
    "rate_limit_error": 429,
}


class _Part(Struct):
    type: str = "text"
    text: str | None = None
    thinking: "str | list[_Part] | None" = None


class _Said(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None


class _Error(Struct):
    message: str | None = None
    code: int | str | None = None
    type: str | None = None
    metadata: object = None  # where a router puts the provider's own words


class _Choice(Struct):
    message: _Said | None = None
    finish_reason: str | None = None
    error: _Error | str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None
    cost: object = None


class _Body(Struct):
    choices: list[_Choice] | None = None
    model: str | None = None
    usage: _Usage | None = None
    error: _Error | str | None = None


def request(settings: Settings, prompt: Prompt, schema: Schema | None) -> bytes:
    shape = {"name": "reply", "strict": True, "schema": schema}
    fields = {
        "model": settings.model,
        "messages": prompt,
        "temperature": settings.temperature,
        "max_tokens": settings.max_tokens,
        "max_completion_tokens": settings.max_completion_tokens,
        "response_format": schema and {"type": "json_schema", "json_schema": shape},
        **settings.extra,
    }
    return msgspec.json.encode({k: v for k, v in fields.items() if v is not None})


def read(call: Call, status: int, text: str) -> Call:
    """`call`, with what came of it."""
    try:
        sent = msgspec.json.decode(text, type=_Body | tuple[_Body])  # Gemini wraps its errors
    except (msgspec.MsgspecError, RecursionError):
        sent = _Body()
    body = sent[0] if isinstance(sent, tuple) else sent
    choice, usage = (body.choices or [_Choice()])[0], body.usage or _Usage()
    asked = usage.prompt_tokens or 0
    call = replace(
        call,
        status=status,
        prompt_tokens=asked,
        # Gemini counts its thoughts only in the total.
        reply_tokens=max(usage.completion_tokens or 0, (usage.total_tokens or 0) - asked),
        served_by=body.model or "",
        cost=usage.cost if isinstance(usage.cost, int | float) else None,
    )
    error, finish = body.error or choice.error, choice.finish_reason or ""
    said = choice.message or _Said()
    failure: Failure | None = None
    if said.refusal or finish.startswith("content_filter"):
        failure = "refusal"
    elif finish == "length":
        failure = "cut_off"
    if error or not (choice.message or failure) or finish == "error" or not 200 <= status < 300:
        return _failed(call, status, error if isinstance(error, _Error) else _Error(error), text)
    parts = said.content if isinstance(said.content, list) else []
    thoughts = "".join(_words(part.thinking) for part in parts)
    return replace(
        call,
        reply=said.refusal or _words(said.content),
        reasoning=said.reasoning_content or said.reasoning or thoughts,
        failure=failure,
    )


def retry_delay(text: str) -> float:
    """The seconds that Gemini asks for, in an error's body and in no header."""
    found = re.search(r'"retryDelay":\s*"(\d{1,5}(?:\.\d+)?)s"', text)
    return float(found[1]) if found else 0


def _words(content: str | list[_Part] | None) -> str:
    if isinstance(content, list):
        return "".join(part.text or "" for part in content if part.type == "text")
    return content or ""


def _failed(call: Call, status: int, error: _Error, text: str) -> Call:
    code = str(error.code)
    if status < 300:
        named = _STATUSES.get(code) or _STATUSES.get(str(error.type), status)
        status = int(code) if code.isdecimal() and len(code) == 3 else named
    failure: Failure = "rejected"
    if code in ("invalid_prompt", "content_filter"):
        failure = "refusal"
    elif status == 408:
        failure = "timeout"
    elif status == 429 and "insufficient_quota" not in (code, error.type):
        failure = "rate_limited"
    elif not 300 <= status < 500:
        failure = "server_error"
    complaint = f"{error.message} {error.metadata or ''}".strip() if error.message else text
    return replace(call, status=status, failure=failure, reply=complaint)
