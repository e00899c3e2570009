"""Refusals as RFC 9457 problem documents."""

from http import HTTPStatus

from msgspec import Struct

from parlour.core.errors import IllegalMove, InvalidInput, ParlourError
from parlour.storage.errors import Unavailable
from parlour.tables import errors
from parlour.web.slow import Busy

_STATUS: dict[type[ParlourError], int] = {
    errors.NoSeat: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.NotNow: 409,
    IllegalMove: 409,
    errors.TooLarge: 413,
    InvalidInput: 422,
    errors.TooMany: 429,
    errors.Damaged: 503,
    errors.TooNew: 503,
    Unavailable: 503,
    Busy: 503,
}
HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "5"},
    503: {"Retry-After": "2"},
}


class Problem(Struct):
    """A refusal. `detail` is fit to show to a player, and `code` names the cause for a program."""

    type: str
    title: str
    status: int
    detail: str
    code: str


def problem(status: int, detail: str, code: str | None = None) -> Problem:
    kind = HTTPStatus(status)
    return Problem("about:blank", kind.phrase, status, detail, code or kind.name.lower())


def problem_of(error: ParlourError) -> Problem:
    return problem(_STATUS.get(type(error), 400), error.message, error.code)
