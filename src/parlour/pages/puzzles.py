"""A puzzle a day, and as many more as anyone likes. The server keeps nothing about them."""

import re
import secrets
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any

from msgspec import Meta, Struct

from parlour.core.messages import msg, plural, sentences
from parlour.games import CATALOGUE
from parlour.pages.calls import Call, Reply, Route, as_json, number_in
from parlour.pages.templates import macros, macros_of, page
from parlour.tables.checks import NotFound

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


async def show(call: Call) -> Reply:
    which = _read_name(call.params.get("name") or _today().isoformat())
    drawing = macros_of(call.language, _GAME, "puzzle.html")
    board = drawing.board(_GAME.wording, await _puzzle(call, which))
    values = {"game": _GAME, "which": which, "grades": _PUZZLES.GRADES}
    return page(call, "puzzle.html", board=board, **values)


async def sheet(call: Call) -> Reply:
    number = number_in(call.query, "number") or 1
    made = [await _puzzle(call, _read_name(f"{grade}-{number}")) for grade in _PUZZLES.GRADES]
    puzzles = await call.slowly(lambda: [(puzzle, _PUZZLES.chain(puzzle)) for puzzle in made])
    drawing = macros_of(call.language, _GAME, "puzzle.html")
    return page(call, "sheet.html", game=_GAME, number=number, puzzles=puzzles, drawing=drawing)


async def another(call: Call) -> Reply:
    name = f"{call.params['grade']}-{secrets.randbelow(10**6)}"
    return call.go_to(f"/puzzle/{_read_name(name).name}")


async def hint(call: Call) -> Reply:
    asked = await call.json(Help, LARGEST_ATTEMPT)
    puzzle = await _puzzle(call, _read_name(call.params["name"]))
    step = await call.slowly(lambda: _PUZZLES.hint(puzzle, asked.notes))
    drawing = macros_of(call.language, _GAME, "puzzle.html")
    return as_json({"html": drawing.hint(step, asked.in_full)})


async def answer(call: Call) -> Reply:
    """Only a right answer, or giving up, brings the solution."""
    attempt = await call.json(Attempt, LARGEST_ATTEMPT)
    which = _read_name(call.params["name"])
    puzzle = await _puzzle(call, which)
    solved = attempt.answer is not None
    if solved and not _PUZZLES.is_right(puzzle, attempt.answer):
        return as_json({"html": None})
    chain = await call.slowly(lambda: _PUZZLES.chain(puzzle))
    html = macros(call.language, "puzzle_result.html").result(
        solved,
        _score(attempt),
        sentences(_title(which), _score(attempt)),
        f"{call.place.url}/puzzle/{which.name}",
        macros_of(call.language, _GAME, "puzzle.html").solution(chain),
    )
    return as_json({"html": html})


async def _puzzle(call: Call, which: PuzzleName) -> Any:
    return await call.slowly(lambda: _PUZZLES.make(which.name, which.grade))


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
        raise NotFound.because("no_such_puzzle", "There is no such puzzle, or not yet.")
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
        plural("Solved with {count} {hint|hints}.", hints)
        if hints
        else msg("Solved with no hints."),
        plural("{count} wrong {try|tries}.", misses) if misses else None,
    )


ROUTES = [
    Route("/puzzle", show),
    Route("/puzzle/sheet", sheet),
    Route("/puzzle/new/{grade}", another),
    Route("/puzzle/{name}", show),
    Route("/puzzle/{name}/hint", hint, ("POST",)),
    Route("/puzzle/{name}/answer", answer, ("POST",)),
]
