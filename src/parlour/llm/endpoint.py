"""Speaks the chat-completions protocol, and tells its failures apart."""

import time
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any

import httpx
import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from parlour.llm.calls import Call, Failure, Message
from parlour.llm.settings import Settings
from parlour.outbound import connect, retry_after

LARGEST_RESPONSE = 2**20
LONGEST_COMPLAINT = 2_000
# Local servers take any word for a key, and blanking that word would mangle their replies.
SHORTEST_REAL_KEY = 8


class _Said(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Said
    finish_reason: str | None = None


class _Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]
    usage: _Usage | None = None


class Endpoint:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        url = httpx.URL(settings.url)
        path = url.path.rstrip("/").removesuffix("/chat/completions")
        self._url = url.copy_with(path=f"{path}/chat/completions")
        self._resting_until = 0.0

    @property
    def rest(self) -> float:
        """The seconds for which the server's last Retry-After still holds."""
        return max(0.0, self._resting_until - time.monotonic())

    def send(self, prompt: tuple[Message, ...], schema: dict[str, Any] | None) -> Call:
        call, started = Call(prompt), time.monotonic()
        try:
            call = self._exchange(call, schema, started + self._settings.timeout)
        except httpx.TimeoutException:
            call = replace(call, failure="timeout")
        except httpx.HTTPError:  # its text is dropped, since it can quote a header
            call = replace(call, failure="unreachable")
        return replace(call, seconds=time.monotonic() - started)

    @cached_property
    def _client(self) -> httpx.Client:
        return connect(self._url, self._settings.timeout)

    def _exchange(self, call: Call, schema: dict[str, Any] | None, deadline: float) -> Call:
        key, body = self._settings.key, b""
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        request = self._request(call.prompt, schema)
        with self._client.stream("POST", self._url, json=request, headers=headers) as response:
            call = replace(call, status=response.status_code)
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:  # a trickle never trips httpx's own time-out
                    return replace(call, failure="timeout")
                if len(body) > LARGEST_RESPONSE:
                    return replace(call, failure="server_error")
        failure: Failure = "rejected"
        if response.status_code == 429:
            failure = "rate_limited"
            self._resting_until = time.monotonic() + retry_after(response)
        elif response.is_success or response.is_server_error:
            failure = "server_error"
        if response.is_success:
            with suppress(msgspec.MsgspecError, UnicodeError, RecursionError):
                return self._completed(call, msgspec.json.decode(body, type=_Completion))
        complaint = self._without_key(body.decode(errors="replace"))
        return replace(call, reply=complaint[:LONGEST_COMPLAINT], failure=failure)

    def _request(self, prompt: tuple[Message, ...], schema: object) -> dict[str, Any]:
        settings = self._settings
        shape = {"name": "reply", "strict": True, "schema": schema}
        request = {
            "model": settings.model,
            "messages": msgspec.to_builtins(prompt),
            "temperature": settings.temperature,
            "max_tokens": settings.max_tokens,
            "response_format": schema and {"type": "json_schema", "json_schema": shape},
        }
        return {name: value for name, value in request.items() if value is not None}

    def _completed(self, call: Call, completion: _Completion) -> Call:
        choice, usage = completion.choices[0], completion.usage or _Usage()
        failure: Failure | None = None
        if choice.message.refusal or choice.finish_reason == "content_filter":
            failure = "refusal"
        elif choice.finish_reason == "length":
            failure = "cut_off"
        return replace(
            call,
            reply=self._without_key(choice.message.refusal or choice.message.content or ""),
            prompt_tokens=usage.prompt_tokens or 0,
            reply_tokens=usage.completion_tokens or 0,
            failure=failure,
        )

    def _without_key(self, text: str) -> str:
        """Some servers quote the key that they were sent, as it is or as JSON."""
        key = self._settings.key
        if len(key) < SHORTEST_REAL_KEY:
            return text
        return text.replace(key, "[key]").replace(key.replace("/", r"\/"), "[key]")
