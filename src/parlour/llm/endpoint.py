"""Sends one request by the chat-completions protocol."""

import time
from functools import cached_property

import httpx
import msgspec
from msgspec.structs import replace

from parlour.llm import completions
from parlour.llm.calls import BAD_REPLIES, Call, Prompt
from parlour.llm.schemas import Schema
from parlour.llm.settings import Settings
from parlour.outbound import connect, retry_after

LARGEST_RESPONSE = 2**20
LONGEST_COMPLAINT = 2_000
# Local servers take any word for a key, and blanking that word would mangle their replies.
SHORTEST_REAL_KEY = 8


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

    def send(self, prompt: Prompt, schema: Schema | None) -> Call:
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

    def _exchange(self, call: Call, schema: Schema | None, deadline: float) -> Call:
        key, body = self._settings.key, b""
        headers = httpx.Headers({"Content-Type": "application/json"})
        headers.update({"Authorization": f"Bearer {key}"} if key else {})
        headers.update(self._settings.headers)
        request = self._request(call.prompt, schema)
        with self._client.stream("POST", self._url, content=request, headers=headers) as response:
            call = replace(call, status=response.status_code)
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:  # a trickle never trips httpx's own time-out
                    return replace(call, failure="timeout")
                if len(body) > LARGEST_RESPONSE:
                    return replace(call, failure="server_error")
        call = completions.read(call, response.status_code, body.decode(errors="replace"))
        keys = [key]
        if complained := call.failure and call.failure not in BAD_REPLIES:
            self._resting_until = time.monotonic() + max(self.rest, retry_after(response))
            # A header may be a key too, or just a word that a move could hold.
            keys += [word for value in self._settings.headers.values() for word in value.split()]
        reply = _without(keys, call.reply)[: LONGEST_COMPLAINT if complained else None]
        return replace(call, reply=reply, reasoning=_without(keys, call.reasoning))

    def _request(self, prompt: Prompt, schema: Schema | None) -> bytes:
        settings = self._settings
        shape = {"name": "reply", "strict": True, "schema": schema}
        request = {
            "model": settings.model,
            "messages": prompt,
            "temperature": settings.temperature,
            "max_tokens": settings.max_tokens,
            "max_completion_tokens": settings.max_completion_tokens,
            "response_format": schema and {"type": "json_schema", "json_schema": shape},
            **settings.extra,
        }
        return msgspec.json.encode({k: v for k, v in request.items() if v is not None})


def _without(keys: list[str], text: str) -> str:
    """Some servers quote the key that they were sent, as it is or as JSON."""
    for key in keys:
        if len(key) >= SHORTEST_REAL_KEY:
            text = text.replace(key, "[key]").replace(key.replace("/", r"\/"), "[key]")
    return text
