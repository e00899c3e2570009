"""Refusals as RFC 9457 problem documents."""

from http import HTTPStatus
from typing import Annotated

from msgspec import Meta, Struct

from parlour.core.errors import ParlourError
from parlour.core.reading import for_a_player
from parlour.pages.routes import status_of
from parlour.web.calls import WebCall

HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "5"},
    503: {"Retry-After": "2"},
}
_ABOUT_CODES = "No release changes a code, but one may add codes: go by `status` if it is new."


class Problem(Struct):
    """A refusal. `detail` is fit to show to a player, and `code` names the cause for a program."""

    type: str
    title: str
    status: int
    detail: str
    code: Annotated[str, Meta(description=_ABOUT_CODES, examples=["not_your_turn"])]


def problem(call: WebCall, status: int, detail: str, code: str) -> Problem:
    """In English for a program, and in a player's own words and language for a page."""
    if not is_api(call):
        detail = call.language.word(for_a_player(detail))
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail, code)


def problem_for(call: WebCall, error: ParlourError) -> Problem:
    # Its frames may hold a whole upload, in a cycle with the task that raised it.
    error.__traceback__ = error.__context__ = None
    return problem(call, status_of(error), error.message, error.code)


def is_api(call: WebCall) -> bool:
    return call.path.startswith("/api/")
