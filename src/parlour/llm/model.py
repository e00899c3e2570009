"""A named model, and the limits that all its seats share."""

import logging
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any

from parlour.core.reading import one_line
from parlour.llm.calls import Call, Failure, Prompt
from parlour.llm.endpoint import Endpoint
from parlour.llm.schemas import Schema
from parlour.llm.settings import Settings, read_settings

log = logging.getLogger("parlour.llm")

LONGEST_REASON = 300  # characters, in the log
_ECHO = 16  # characters that a reason must not share with the prompt


class Model:
    """Safe to share between threads. A pickled copy counts its own calls from nought."""

    def __init__(self, name: str, settings: Settings) -> None:
        self.name = name
        self.settings = settings
        self.calls = 0
        self.failures: Counter[Failure] = Counter()
        self.takes_schema = True  # until its server shows otherwise
        self._endpoint = Endpoint(settings)
        self._lines = threading.Semaphore(settings.concurrency)
        self._counting = threading.Lock()

    @property
    def rest(self) -> float:
        """The seconds for which its server has asked to be left alone."""
        return self._endpoint.rest

    def call(self, prompt: Prompt, schema: Schema | None) -> Call | Failure:
        """Sends one request, or says why it may not be sent."""
        patience = self.settings.timeout
        if not self._lines.acquire(timeout=patience):
            return "busy"
        try:
            if (rest := self.rest) > patience:
                return "rate_limited"
            time.sleep(rest)
            with self._counting:
                if self.calls == self.settings.max_calls:
                    return "capped"
                self.calls += 1
            return self._endpoint.send(prompt, schema)
        finally:
            self._lines.release()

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

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.name, self.settings)


def _reason(call: Call) -> str:
    """Why the server rejected a call, unless it quotes the seat's part of the prompt."""
    reason = one_line(call.reply[:LONGEST_REASON])
    private = one_line(" ".join(message.content for message in call.prompt[1:]))
    echoes = any(reason[at : at + _ECHO] in private for at in range(len(reason) - _ECHO + 1))
    return f" {reason}" if call.failure == "rejected" and reason and not echoes else ""


def read_models(path: Path) -> dict[str, Model]:
    """The models that a TOML file names. Raises `InvalidInput`, and contacts nobody."""
    return {name: Model(name, settings) for name, settings in read_settings(path).items()}
