"""Forsooth's puzzles: testimony that just one placing of the coins fits, with no line to spare."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import and_
from random import Random
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from parlour.core.data import read
from parlour.core.messages import msg
from parlour.games.forsooth import moves, rules
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.knowledge import ANYTHING, PIECES, Marks, marks_of
from parlour.games.forsooth.analysis.puzzles import explaining, reasoning
from parlour.games.forsooth.analysis.puzzles.reasoning import Exchange, shown_by, solve
from parlour.games.forsooth.moves import CENTS, INHABITANTS, PLACES, SETUPS, SUMS, Coins, Place
from parlour.games.forsooth.text import wording

T = TypeVar("T")

MOST_LINES = 8
MOST_STEPS = 12
MOST_EFFORT = (6, 12, 18, 25, 34, 50)
"""Of all the steps together, in each grade."""
GRADES = range(1, len(MOST_EFFORT) + 1)

__all__ = ["ANSWER_SCHEMA", "GRADES", "PIECES", "chain", "hint", "is_right", "make", "prompt"]

ANSWER_SCHEMA: dict[str, object] = {
    "type": "object",
    "properties": {coin: {"type": "string", "enum": list(PLACES)} for coin in CENTS},
    "required": list(CENTS),
    "additionalProperties": False,
}

_Piece = Literal["king", "queen", "tax_collector", "quarter", "dime", "nickel", "penny"]
_MARKS = dict[_Piece, Annotated[list[Place], Meta(max_length=len(PLACES))]]
_RULES = """\
A region has three places: mountain, valley and river. A king, a queen and a tax collector live \
there, one to a place. Four coins lie there: a quarter (25 cents), a dime (10), a nickel (5) and \
a penny (1). A place may hold any number of them, and its wealth is their sum. The queen always \
answers truly, the tax collector always falsely, and the king as he pleases each time. You are \
not told who lives where. Exactly one placing of the coins fits these answers. Find it."""


class Puzzle(Struct, frozen=True):
    grade: int
    testimony: tuple[Exchange, ...]
    coins: moves.Coins


@lru_cache(256)
def make(seed: str, grade: int) -> Puzzle:
    """Everyone's daily puzzle comes from here, so a change to what it gives changes theirs."""
    chance = Random(f"{seed}/{grade}")
    while True:
        region = _any(chance, SETUPS)
        testimony = _pared(_heard(chance, region, grade))
        steps = len(testimony) <= MOST_LINES and solve(
            testimony, min(grade, reasoning.MOST_AT_ONCE)
        )
        if steps and len(steps) <= MOST_STEPS and _grade_of(steps, testimony) == grade:
            return Puzzle(grade, testimony, region.coins)


def _grade_of(steps: Sequence[reasoning.Step], testimony: Sequence[Exchange]) -> int:
    return 1 + bisect_left(MOST_EFFORT, sum(reasoning.effort(step, testimony) for step in steps))


def _heard(chance: Random, region: moves.Setup, grade: int) -> list[Exchange]:
    """Questions until the coins follow. The easier the grade, the more directly they are put."""
    lines, known = [], ANYTHING
    while knowledge.count_placements(known) > 1:
        is_adrift = all(known & knowledge.LIVES["king", place] for place in PLACES)
        question: moves.Question
        if chance.random() < (1.15 - 0.1 * grade if is_adrift else 0.25):
            question = moves.AskHome(
                _any(chance, PLACES), _any(chance, INHABITANTS), _any(chance, PLACES)
            )
        else:
            question = _about_wealth(chance, region, grade)
        line = Exchange(question, _any(chance, rules.answers(region, question)))
        if known & shown_by(line) != known:
            lines.append(line)
            known &= shown_by(line)
    return lines


def _about_wealth(chance: Random, region: moves.Setup, grade: int) -> moves.AskWealth:
    to, place = _any(chance, PLACES), _any(chance, PLACES)
    wealth = region.coins.wealth(place)
    if wealth in SUMS and chance.random() < 0.8 / grade:
        return moves.AskWealth(to, place, "equal", wealth)
    near = [cents for cents in SUMS if abs(cents - wealth) <= 10]
    return moves.AskWealth(to, place, _any(chance, moves.COMPARISONS), _any(chance, near))


def _pared(lines: list[Exchange]) -> tuple[Exchange, ...]:
    for line in list(lines):
        rest = [other for other in lines if other is not line]
        if knowledge.count_placements(reduce(and_, map(shown_by, rest), ANYTHING)) == 1:
            lines = rest
    return tuple(sorted(lines, key=lambda line: PLACES.index(line.question.to)))


def _any(chance: Random, items: Sequence[T]) -> T:
    """Of all `Random`'s methods, only `random` is promised to be the same in every Python."""
    return items[int(chance.random() * len(items))]


class Hint(Struct, frozen=True):
    nudge: str
    argument: str
    conclusion: str
    lines: tuple[int, ...] = ()
    marks: Marks = {}
    """As they should be afterwards."""


def chain(puzzle: Puzzle) -> list[Hint]:
    return [
        Hint(
            explaining.nudge(step),
            explaining.argument(step, puzzle.testimony),
            explaining.conclusion(step),
            step.lines,
            marks_of(step.after),
        )
        for step in reasoning.solve(puzzle.testimony) or ()
    ]


def hint(puzzle: Puzzle, notes: object) -> Hint:
    """A wrong mark if there is one, or else the first step that the marks do not show yet."""
    marks: Marks = dict.fromkeys(PIECES, PLACES) | read(notes, _MARKS, "The marks")
    truth = ANYTHING
    for line in puzzle.testimony:
        truth &= reasoning.shown_by(line)
    for piece, places in marks_of(truth).items():
        if not set(places) <= set(marks[piece]):
            what = explaining.PIECE[piece]
            doubt = msg("Are you sure where {what} can be?", what=what)
            cleared = msg("Those marks don’t follow from the answers, so they are rubbed out.")
            return Hint(doubt, doubt, cleared, marks={piece: PLACES})
    known = reasoning.known_from(marks)
    for step in chain(puzzle):
        if known & ~reasoning.known_from(step.marks):
            return replace(step, marks=marks_of(known & reasoning.known_from(step.marks)))
    done = msg("Your marks place all four coins. Check your answer.")
    return Hint(done, "", done)


def is_right(puzzle: Puzzle, answer: object) -> bool:
    return read(answer, Coins, "The answer") == puzzle.coins


def prompt(puzzle: Puzzle) -> str:
    lines = (
        f"{number}. The person {wording.AT[line.question.to]} was asked: "
        f"{wording.question(line.question)} Answer: {wording.ANSWER[line.yes]}."
        for number, line in enumerate(puzzle.testimony, 1)
    )
    return "\n".join([_RULES, "", *lines])
