"""Forsooth's puzzles: questions and answers about one region, from which its coins follow."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from parlour.core.messages import msg
from parlour.core.reading import read
from parlour.games.forsooth.analysis.knowledge import ANYTHING, PIECES, Marks, marks_of
from parlour.games.forsooth.analysis.puzzles import explaining, reasoning
from parlour.games.forsooth.analysis.puzzles.setting import GRADES, Puzzle, make
from parlour.games.forsooth.moves import CENTS, PLACES, Coins, Place
from parlour.games.forsooth.text import wording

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
