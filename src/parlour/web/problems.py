"""Refusals as RFC 9457 problem documents."""

from http import HTTPStatus
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import HTTPConnection

from parlour.core.errors import IllegalMove, InvalidInput, ParlourError
from parlour.core.reading import for_a_player
from parlour.storage.errors import Unavailable
from parlour.tables import errors
from parlour.web.pages.viewer import language_of
from parlour.web.slow import Busy

_STATUS: dict[type, int] = {
    errors.NoSeat: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.NotNow: 409,
    IllegalMove: 409,
    errors.TooLarge: 413,
    InvalidInput: 422,
    errors.TooMany: 429,
    errors.Damaged: 503,
    Unavailable: 503,
    Busy: 503,
}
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


def problem(caller: HTTPConnection, status: int, detail: str, code: str) -> Problem:
    """In English for a program, and in a player's own words and language for a page."""
    if not is_api(caller):
        detail = language_of(caller).word(for_a_player(detail))
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail, code)


def problem_for(caller: HTTPConnection, error: ParlourError) -> Problem:
    # Its frames may hold a whole upload, in a cycle with the task that raised it.
    error.__traceback__ = error.__context__ = None
    status = next((_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), 400)
    return problem(caller, status, error.message, error.code)


def is_api(caller: HTTPConnection) -> bool:
    return bool(caller.scope["path"].startswith("/api/"))
