"""A puzzle a day, and as many more as anyone likes. The server keeps nothing about them."""

import re
import secrets
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.core.messages import msg, plural, refusal, sentences
from parlour.games import CATALOGUE
from parlour.tables.errors import NotFound
from parlour.web.bodies import as_json, json_of
from parlour.web.pages.templates import go_to, macros, macros_of, own_url, page, shared_url
from parlour.web.pages.viewer import language_of
from parlour.web.site import address_of, site_of

LARGEST_ATTEMPT = 2**11
WEEK = (1, 2, 3, 4, 5, 6, 3)
"""Each day's grade, from Monday."""

_GAME, _PUZZLES = next(
    (game, part) for game in CATALOGUE.values() if (part := game.parts.puzzles())
)
_NUMBERED = re.compile(r"([0-9])-[0-9]{1,9}")
_DATED = re.compile(r"2[0-9]{3}-[0-9]{2}-[0-9]{2}")
_Count = Annotated[int, Meta(ge=0, le=10**5)]


class PuzzleName(Struct, frozen=True):
    """Which puzzle. Its name is its address and its seed."""

    name: str
    grade: int
    day: date | None = None


class Help(Struct, forbid_unknown_fields=True):
    notes: Any
    in_full: bool = False


class Attempt(Struct, forbid_unknown_fields=True):
    answer: Any = None
    """None to give up."""
    hints: _Count = 0
    misses: _Count = 0


async def show(request: Request) -> Response:
    which = _read_name(request.path_params.get("name") or _today().isoformat())
    drawing = macros_of(language_of(request), _GAME, "puzzle.html")
    board = drawing.board(_GAME.wording, await _puzzle(request, which))
    values = {"game": _GAME, "which": which, "grades": _PUZZLES.GRADES}
    return page(request, "puzzle.html", board=board, **values)


async def another(request: Request) -> Response:
    name = f"{request.path_params['grade']}-{secrets.randbelow(10**6)}"
    return go_to(request, f"/puzzle/{_read_name(name).name}")


async def hint(request: Request) -> Response:
    asked = await json_of(request, Help, LARGEST_ATTEMPT)
    puzzle = await _puzzle(request, _read_name(request.path_params["name"]))
    step = await site_of(request).slow.run(address_of(request), _PUZZLES.hint, puzzle, asked.notes)
    drawing = macros_of(language_of(request), _GAME, "puzzle.html")
    return as_json({"html": drawing.hint(step, asked.in_full)})


async def answer(request: Request) -> Response:
    """Only a right answer, or giving up, brings the solution."""
    attempt = await json_of(request, Attempt, LARGEST_ATTEMPT)
    which = _read_name(request.path_params["name"])
    puzzle = await _puzzle(request, which)
    solved = attempt.answer is not None
    if solved and not _PUZZLES.is_right(puzzle, attempt.answer):
        return as_json({"html": None})
    chain = await site_of(request).slow.run(address_of(request), _PUZZLES.chain, puzzle)
    language, url = language_of(request), shared_url(request) or own_url(request)
    html = macros(language, "puzzle_result.html").result(
        solved,
        _score(attempt),
        sentences(_title(which), _score(attempt)),
        f"{url}/puzzle/{which.name}",
        macros_of(language, _GAME, "puzzle.html").solution(chain),
    )
    return as_json({"html": html})


async def _puzzle(request: Request, which: PuzzleName) -> Any:
    site, address = site_of(request), address_of(request)
    site.throttle.requests.spend(address)
    return await site.slow.run(address, _PUZZLES.make, which.name, which.grade)


def _today() -> date:
    return datetime.now(UTC).date()


def _read_name(name: str) -> PuzzleName:
    if (numbered := _NUMBERED.fullmatch(name)) and int(numbered[1]) in _PUZZLES.GRADES:
        return PuzzleName(name, int(numbered[1]))
    try:
        day = date.fromisoformat(name) if _DATED.fullmatch(name) else None
    except ValueError:
        day = None
    if day is None or day > _today() + timedelta(days=1):  # it is tomorrow somewhere
        raise NotFound(refusal("no_such_puzzle", "There is no such puzzle, or not yet."))
    return PuzzleName(name, WEEK[day.weekday()], day)


def _title(which: PuzzleName) -> str:
    values = {"game": _GAME.title, "grade": which.grade}
    if which.day:
        return msg("The {game} puzzle of {day}, grade {grade}.", day=which.day, **values)
    return msg("A {game} puzzle, grade {grade}.", **values)


def _score(attempt: Attempt) -> str:
    if attempt.answer is None:
        return msg("It beat me.")
    hints, misses = attempt.hints, attempt.misses
    return sentences(
        plural("Solved with {count} hint.", "Solved with {count} hints.", hints)
        if hints
        else msg("Solved with no hints."),
        plural("{count} wrong try.", "{count} wrong tries.", misses) if misses else None,
    )


ROUTES = [
    Route("/puzzle", show),
    Route("/puzzle/new/{grade}", another),
    Route("/puzzle/{name}", show),
    Route("/puzzle/{name}/hint", hint, methods=["POST"]),
    Route("/puzzle/{name}/answer", answer, methods=["POST"]),
]
