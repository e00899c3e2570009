"""Puts a prompt to a model until it has an answer, or knows whose fault it is that it has none."""

import re
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, TypeVar

import tenacity
from msgspec.structs import replace

from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.reading import one_line
from parlour.llm import prompts, replies
from parlour.llm.calls import BAD_REPLIES, OUTAGES, Call, Failure, Prompt
from parlour.llm.model import Model
from parlour.llm.schemas import Schema

T = TypeVar("T")

BACKOFF = tenacity.wait_exponential(multiplier=0.5, max=60) + tenacity.wait_random(0, 0.25)
LONGEST_WAIT = 300  # seconds; a longer Retry-After is not waited out

# Servers agree on no one way to say either.
_ABOUT_SCHEMA = re.compile("response.?format|schema|grammar|structured.output", re.IGNORECASE)
_ABOUT_LENGTH = re.compile("context|token|too long", re.IGNORECASE)


class BadReply(Exception):
    """The model replied, but with nothing that can be used."""


class Unavailable(ParlourError):
    """No reply could be had, through no fault of the model's. Only the operator may read why."""

    def __init__(self, model: Model, call: Call) -> None:
        self.capped = call.failure == "capped"
        what = {
            "capped": f"has used its max_calls of {model.settings.max_calls}.",
            "timeout": f"gave no reply within its timeout of {model.settings.timeout:g} s.",
            "unreachable": f"cannot be reached at {model.settings.public_url}.",
        }.get(str(call.failure), f"failed: {call.failure}, HTTP {call.status or 429}.")
        words = f" Its server says: {one_line(call.reply)}" if call.reply else ""
        super().__init__(f"The model {model.name} {what}{words}")


class Caller:
    """For one thread. A `patient` caller waits out outages, until `hang_up` is set."""

    def __init__(
        self, model: Model, *, patient: bool = False, hang_up: threading.Event | None = None
    ) -> None:
        self.model = model
        self.calls: list[Call] = []
        """The requests of the latest `ask`, oldest first."""
        self._hang_up = hang_up or threading.Event()
        self._retrying = tenacity.Retrying(
            retry=tenacity.retry_if_result(
                lambda call: call.failure in OUTAGES and model.rest <= LONGEST_WAIT
            ),
            stop=tenacity.stop_after_attempt(1 + model.settings.retries * patient),
            wait=lambda attempt: max(BACKOFF(attempt), model.rest),
            sleep=self._sleep,
            retry_error_callback=lambda attempt: attempt.outcome and attempt.outcome.result(),
        )

    def ask(
        self,
        prompt: Prompt,
        schema: Schema,
        read: Callable[[dict[str, Any]], T],
        *,
        once: bool = False,
    ) -> T:
        """What `read` makes of the reply's object. Raises `BadReply` or `Unavailable`.

        The schema's last property is the answer. If `read` raises a `ParlourError`, the model is
        told why and has a second try, unless it may be asked only `once`.
        """
        self.calls = []
        for _ in range(1 if once else 2):
            call = self._reply(prompt, schema, once)
            if call.failure in BAD_REPLIES:
                break
            if call.failure == "capped" and self.calls and self.calls[-1].failure in OUTAGES:
                call = self.calls[-1]  # the outage used up the calls, and is the thing to mend
            if call.failure:
                raise Unavailable(self.model, call)
            try:
                return read(replies.find_object(call.reply, [*schema["properties"]][-1]))
            except ParlourError as error:
                failure: Failure = "illegal" if isinstance(error, IllegalMove) else "malformed"
                self.calls[-1] = replace(call, failure=failure)
                self.model.count(self.calls[-1])
                prompt = prompts.again(call, str(error))
        raise BadReply

    def _reply(self, prompt: Prompt, schema: Schema, once: bool) -> Call:
        """Goes without the schema only where that is what the server refuses."""
        call = self._send(prompt, schema)
        if once or not self.model.takes_schema:
            return call
        if call.status in (400, 422) and not _blames_schema(call):
            call = self._send(prompt, schema)  # a refusal with no reason may be a passing one
        unexplained = call.status in (400, 422) and not _ABOUT_LENGTH.search(call.reply)
        if _blames_schema(call) or unexplained:
            call = self._send(prompt, None)
            if call.failure in (None, *BAD_REPLIES):
                self.model.takes_schema = False
        return call

    def _send(self, prompt: Prompt, schema: Schema | None) -> Call:
        return self._retrying(self._try, prompt, schema if self.model.takes_schema else None)

    def _try(self, prompt: Prompt, schema: Schema | None) -> Call:
        call = self.model.call(prompt, schema)
        if isinstance(call, Call):
            if schema and _blames_schema(call):  # even as a 500, no wait will mend it
                call = replace(call, failure="rejected")
            self.calls.append(call)
        else:
            call = Call(prompt, failure=call)
        self.model.count(call)
        return call

    def _sleep(self, seconds: float) -> None:
        if self._hang_up.wait(seconds):
            raise CancelledError


def _blames_schema(call: Call) -> bool:
    return call.status in (400, 422, 500, 501) and bool(_ABOUT_SCHEMA.search(call.reply))
