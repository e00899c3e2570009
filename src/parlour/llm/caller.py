"""Puts a prompt to a model until it has an answer, or knows whose fault it is that it has none."""

import re
import threading
from concurrent.futures import CancelledError
from typing import TypeVar

import tenacity
from msgspec.structs import replace

from parlour.core.data import one_line
from parlour.core.errors import ParlourError
from parlour.llm.calls import BAD_REPLIES, OUTAGES, Call, Prompt
from parlour.llm.model import Model
from parlour.llm.questions import Question, failure_of
from parlour.llm.schemas import Schema

T = TypeVar("T")

BACKOFF = tenacity.wait_exponential(multiplier=0.5, max=60) + tenacity.wait_random(0, 0.25)
LONGEST_WAIT = 300  # seconds; a longer Retry-After is not waited out
CONTEXT_STEP = 1_024  # tokens; a server's context is as a rule a multiple of this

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
            "truncated": f"was given only {call.prompt_tokens} tokens of its prompt. Raise its "
            "server's context, or lower `history`.",
            "unreachable": f"cannot be reached at {model.settings.public_url}.",
        }.get(str(call.failure), f"failed: {call.failure}, HTTP {call.status or 429}.")
        has_words = call.reply and call.failure != "truncated"
        words = f" Its server says: {one_line(call.reply)}" if has_words else ""
        super().__init__(f"The model {model.name} {what}{words}")


class Caller:
    """For one thread. With `stop` it waits out outages, until that is set."""

    def __init__(self, model: Model, stop: threading.Event | None = None) -> None:
        self.model = model
        self.calls: list[Call] = []
        """The requests that it has sent, oldest first."""
        self._stop = stop
        self._retrying = tenacity.Retrying(
            retry=tenacity.retry_if_result(
                lambda call: call.failure in OUTAGES and model.rest <= LONGEST_WAIT
            ),
            stop=tenacity.stop_after_attempt(1 + model.settings.retries * bool(stop)),
            wait=lambda attempt: max(BACKOFF(attempt), model.rest),
            sleep=self._sleep,
            retry_error_callback=lambda attempt: attempt.outcome and attempt.outcome.result(),
        )

    def ask(self, question: Question[T], *, once: bool = False) -> T:
        """The answer. Raises `BadReply` or `Unavailable`.

        A model whose reply cannot be used is told why and has a second try, unless `once`.
        """
        for _ in range(1 if once else 2):
            call = self._reply(question.prompt, question.schema, once)
            if _may_be_truncated(call):  # a longer prompt's count will settle it
                call = self._reply(question.lengthened().prompt, question.schema, once)
            if call.failure in BAD_REPLIES:
                break
            if call.failure == "capped" and self.calls and self.calls[-1].failure in OUTAGES:
                call = self.calls[-1]  # the outage used up the calls, and is the thing to mend
            if call.failure:
                raise Unavailable(self.model, call)
            try:
                return question.read(call.reply)
            except ParlourError as error:
                self.calls[-1] = replace(call, failure=failure_of(error))
                self.model.count(self.calls[-1])
                question = question.again(call.reply, error)
        raise BadReply

    def _reply(self, prompt: Prompt, schema: Schema, once: bool) -> Call:
        """Goes without the schema only where that is what the server refuses."""
        call = self._send(prompt, schema)
        if once or not self.model.takes_schema:
            return call
        if _is_bad_request(call) and not _blames_schema(call):
            call = self._send(prompt, schema)  # a refusal with no reason may be a passing one
        unexplained = _is_bad_request(call) and not _ABOUT_LENGTH.search(call.reply)
        if _blames_schema(call) or unexplained:
            call = self._send(prompt, None)
            if call.failure in (None, *BAD_REPLIES):
                self.model.takes_schema = False
        return call

    def _send(self, prompt: Prompt, schema: Schema | None) -> Call:
        return self._retrying(self._try, prompt, schema if self.model.takes_schema else None)

    def _try(self, prompt: Prompt, schema: Schema | None) -> Call:
        call = self.model.call(prompt, schema, self._stop)
        if isinstance(call, Call):
            if schema and _blames_schema(call):  # even as a 500, no wait will mend it
                call = replace(call, failure="rejected")
            if any(_shows_truncation(earlier, call) for earlier in self.calls):
                call = replace(call, failure="truncated")
            self.calls.append(call)
        else:
            call = Call(prompt, failure=call)
        self.model.count(call)
        return call

    def _sleep(self, seconds: float) -> None:
        if self._stop and self._stop.wait(seconds):
            raise CancelledError


def _may_be_truncated(call: Call) -> bool:
    """Ollama cuts a prompt to its context, or to just over half of that, and says nothing."""
    tokens = call.prompt_tokens
    at_a_limit = (tokens + 1) % CONTEXT_STEP <= 5
    too_few = call.characters > 5 * tokens  # a token is about four
    return call.failure != "truncated" and tokens >= CONTEXT_STEP and (at_a_limit or too_few)


def _shows_truncation(earlier: Call, call: Call) -> bool:
    """Whether a longer prompt was counted as no longer."""
    counted = earlier.prompt_tokens >= CONTEXT_STEP and call.prompt_tokens > 0
    longer = call.characters > earlier.characters
    return counted and longer and call.prompt_tokens <= earlier.prompt_tokens


def _is_bad_request(call: Call) -> bool:
    return call.status in (400, 422) and call.failure == "rejected"


def _blames_schema(call: Call) -> bool:
    return call.status in (400, 422, 500, 501) and bool(_ABOUT_SCHEMA.search(call.reply))
