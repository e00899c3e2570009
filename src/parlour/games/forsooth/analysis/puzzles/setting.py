"""Sets puzzles: testimony that exactly one placing of the coins fits, with no line to spare."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import and_
from random import Random
from typing import TypeVar

from msgspec import Struct

from parlour.games.forsooth import moves, rules
from parlour.games.forsooth.analysis.knowledge import ANYTHING, LIVES, count_placements
from parlour.games.forsooth.analysis.puzzles import reasoning
from parlour.games.forsooth.analysis.puzzles.reasoning import Exchange, shown_by, solve
from parlour.games.forsooth.moves import INHABITANTS, PLACES, SETUPS, SUMS

T = TypeVar("T")

MOST_LINES = 8
MOST_STEPS = 12
MOST_EFFORT = (6, 12, 18, 25, 34, 50)
"""Of all the steps together, in each grade."""
GRADES = range(1, len(MOST_EFFORT) + 1)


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
    while count_placements(known) > 1:
        is_adrift = all(known & LIVES["king", place] for place in PLACES)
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
        if count_placements(reduce(and_, map(shown_by, rest), ANYTHING)) == 1:
            lines = rest
    return tuple(sorted(lines, key=lambda line: PLACES.index(line.question.to)))


def _any(chance: Random, items: Sequence[T]) -> T:
    """Of all `Random`'s methods, only `random` is promised to be the same in every Python."""
    return items[int(chance.random() * len(items))]
