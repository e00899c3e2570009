"""Refusals as RFC 9457 problem documents."""

import logging
from http import HTTPStatus
from typing import Annotated

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException

from parlour.core.errors import ParlourError
from parlour.core.messages import msg
from parlour.core.reading import for_a_player
from parlour.pages.calls import NOTHING_HERE
from parlour.pages.routes import status_of
from parlour.web.calls import WebCall

logger = logging.getLogger(__name__)

_NOT_HERE = {404: NOTHING_HERE, 405: msg("That method does not apply here.")}
_FAULT = msg("Something went wrong in the parlour. The game is safe.")
_ABOUT_CODES = "No release changes a code, but one may add codes: go by `status` if it is new."


class Problem(Struct):
    """A refusal. `detail` is fit to show to a player, and `code` names the cause for a program."""

    type: str
    title: str
    status: int
    detail: str
    code: Annotated[str, Meta(description=_ABOUT_CODES, examples=["not_your_turn"])]


def problem_for(call: WebCall, error: Exception) -> Problem:
    """In English for a program, and in a player's own words and language for a page."""
    match error:
        case ParlourError(message=detail, code=code):
            status = status_of(error)
            # Its frames may hold a whole upload, in a cycle with the task that raised it.
            error.__traceback__ = error.__context__ = None
        case HTTPException(status_code=status):
            detail, code = _NOT_HERE.get(status, error.detail), HTTPStatus(status).name.lower()
        case _:
            # Not its path, which may hold a private link.
            logger.error("A request failed.", exc_info=error)
            status, detail, code = 500, _FAULT, "internal_server_error"
    if not is_api(call):
        detail = call.language.word(for_a_player(detail))
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail, code)


def is_api(call: WebCall) -> bool:
    return call.path.startswith("/api/")
