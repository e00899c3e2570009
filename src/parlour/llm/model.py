"""A named model, and the limits that all its seats share."""

import logging
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any

from parlour.llm.calls import Call, Failure, Message
from parlour.llm.endpoint import Endpoint
from parlour.llm.settings import Settings, read_settings

log = logging.getLogger("parlour.llm")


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

    def call(self, prompt: tuple[Message, ...], schema: dict[str, Any] | None) -> Call | Failure:
        """Sends one request, or says why it may not be sent."""
        patience = self.settings.timeout
        if not self._lines.acquire(timeout=patience):
            return "busy"
        try:
            if (rest := self._endpoint.rest) > patience:
                return "rate_limited"
            time.sleep(rest)
            with self._counting:
                if self.calls == self.settings.max_calls:
                    return "capped"
                self.calls += 1
            return self._endpoint.send(prompt, schema)
        finally:
            self._lines.release()

    def count(self, failure: Failure, status: int | None = None) -> None:
        """Logs the kind alone: a reply, or the reason for refusing it, can hold a seat's secret."""
        with self._counting:
            self.failures[failure] += 1
            times = self.failures[failure]
        if failure != "capped" or times == 1:
            http = f", HTTP {status}" if status not in (None, 200) else ""
            log.warning("The model %s failed: %s%s (%d so far).", self.name, failure, http, times)

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.name, self.settings)


def read_models(path: Path) -> dict[str, Model]:
    """The models that a TOML file names. Raises `InvalidInput`, and contacts nobody."""
    return {name: Model(name, settings) for name, settings in read_settings(path).items()}
