"""Refusals as RFC 9457 problem documents."""

from http import HTTPStatus
from typing import Annotated

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException

from parlour.core.errors import ParlourError
from parlour.core.messages import msg
from parlour.core.reading import for_a_player
from parlour.pages.calls import NOTHING_HERE
from parlour.pages.routes import explain
from parlour.web.calls import WebCall

_NOT_HERE = {404: NOTHING_HERE, 405: msg("That method does not apply here.")}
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
    if isinstance(error, HTTPException):
        status, detail = error.status_code, _NOT_HERE.get(error.status_code, error.detail)
    else:
        status, detail = explain(error)
        # Its frames may hold a whole upload, in a cycle with the task that raised it.
        error.__traceback__ = error.__context__ = None
    code = error.code if isinstance(error, ParlourError) else HTTPStatus(status).name.lower()
    if not is_api(call):
        detail = call.language.word(for_a_player(detail))
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail, code)


def is_api(call: WebCall) -> bool:
    return call.path.startswith("/api/")
