"""A named model: its endpoint, and the limits that all its seats share."""

import logging
import time
from collections import Counter
from concurrent.futures import CancelledError
from pathlib import Path
from threading import Event, Lock, Semaphore

import httpx
from msgspec.structs import replace

from parlour.core.data import one_line
from parlour.llm import calls
from parlour.llm.calls import BAD_REPLIES, Call, Failure, Prompt
from parlour.llm.schemas import Schema
from parlour.llm.settings import Settings, read_settings
from parlour.outbound import connect, retry_after

log = logging.getLogger("parlour.llm")

LARGEST_RESPONSE = 2**20
LONGEST_COMPLAINT = 2_000
LONGEST_REASON = 300  # characters, in the log
# Local servers take any word for a key, and blanking that word would mangle their replies.
SHORTEST_REAL_KEY = 8
_ECHO = 16  # characters that a reason must not share with the prompt


class Model:
    """Safe to share between threads."""

    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self.settings = settings
        self.calls = 0
        self.failures: Counter[Failure] = Counter()
        self.takes_schema = True  # until its server shows otherwise
        url = httpx.URL(settings.url)
        path = url.path.rstrip("/").removesuffix("/chat/completions")
        self._url = url.copy_with(path=f"{path}/chat/completions")
        self._client = connect(url, settings.timeout)
        self._slots = Semaphore(settings.concurrency)
        self._counting = Lock()
        self._resting_until = 0.0

    @property
    def rest(self) -> float:
        """The seconds for which its server has asked to be left alone."""
        return max(0.0, self._resting_until - time.monotonic())

    def call(self, prompt: Prompt, schema: Schema | None, stop: Event | None) -> Call | Failure:
        """Sends one request, or says why not. With `stop`, it waits any time for its turn."""
        patience = self.settings.timeout
        if not self._slots.acquire(timeout=None if stop else patience):
            return "busy"
        try:
            if (rest := self.rest) > patience:
                return "rate_limited"
            time.sleep(rest)
            if stop and stop.is_set():
                raise CancelledError
            with self._counting:
                if (cap := self.settings.max_calls) is not None and self.calls >= cap:
                    return "capped"
                self.calls += 1
            return self._send(prompt, schema)
        finally:
            self._slots.release()

    def count(self, call: Call) -> None:
        """Counts and logs a failure. The model's own words can hold a secret, and stay out."""
        if not (failure := call.failure):
            return
        with self._counting:
            self.failures[failure] += 1
            times = self.failures[failure]
        if failure != "capped" or times == 1:
            http = f", HTTP {call.status}" if call.status not in (None, 200) else ""
            log.warning(
                "The model %s failed: %s%s (%d so far).%s",
                *(self.name, failure, http, times, _reason(call)),
            )

    def _send(self, prompt: Prompt, schema: Schema | None) -> Call:
        call, started = Call(prompt), time.monotonic()
        try:
            call = self._exchange(call, schema, started + self.settings.timeout)
        except httpx.TimeoutException:
            call = replace(call, failure="timeout")
        except httpx.HTTPError:  # its text is dropped, since it can quote a header
            call = replace(call, failure="unreachable")
        return replace(call, seconds=time.monotonic() - started)

    def _exchange(self, call: Call, schema: Schema | None, deadline: float) -> Call:
        key, body = self.settings.key, b""
        headers = httpx.Headers({"Content-Type": "application/json"})
        headers.update({"Authorization": f"Bearer {key}"} if key else {})
        headers.update(self.settings.headers)
        request = calls.request(self.settings, call.prompt, schema)
        with self._client.stream("POST", self._url, content=request, headers=headers) as response:
            call = replace(call, status=response.status_code)
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:  # a trickle never trips httpx's own time-out
                    return replace(call, failure="timeout")
                if len(body) > LARGEST_RESPONSE:
                    return replace(call, failure="server_error")
        text, keys = body.decode(errors="replace"), [key]
        call = calls.read(call, response.status_code, text)
        if complained := call.failure not in (None, *BAD_REPLIES) or response.is_error:
            rest = max(self.rest, retry_after(response), calls.retry_delay(text))
            self._resting_until = time.monotonic() + rest
            # A header may be a key too, or just a word that a move could hold.
            keys += [word for value in self.settings.headers.values() for word in value.split()]
        reply = _without(keys, call.reply)[: LONGEST_COMPLAINT if complained else None]
        return replace(call, reply=reply, reasoning=_without(keys, call.reasoning))


def _without(keys: list[str], text: str) -> str:
    """Some servers quote the key that they were sent, as it is or as JSON."""
    for key in keys:
        if len(key) >= SHORTEST_REAL_KEY:
            text = text.replace(key, "[key]").replace(key.replace("/", r"\/"), "[key]")
    return text


def _reason(call: Call) -> str:
    """Why the server rejected a call, unless it quotes the seat's part of the prompt."""
    reason = one_line(call.reply[:LONGEST_REASON])
    private = one_line(" ".join(message.content for message in call.prompt[1:]))
    echoes = any(reason[at : at + _ECHO] in private for at in range(len(reason) - _ECHO + 1))
    return f" {reason}" if call.failure == "rejected" and reason and not echoes else ""


def read_models(path: Path) -> dict[str, Model]:
    """The models that a TOML file names. Raises `InvalidInput`, and contacts nobody."""
    return {name: Model(name, settings) for name, settings in read_settings(path).items()}
