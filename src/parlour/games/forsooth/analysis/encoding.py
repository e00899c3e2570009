"""Forsooth as numbers, for the research adapters. All of it is made from one seat's view."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from random import Random

from parlour.core.moves import Entry
from parlour.games.forsooth import moves
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.belief import Belief
from parlour.games.forsooth.events import Answered, Asked, Disclosed, Guessed, SetUp
from parlour.games.forsooth.moves import CENTS, INHABITANTS, PLACES, SETUPS, Question
from parlour.games.forsooth.state import Options
from parlour.games.forsooth.view import View

LIMIT = "turn_limit"
SIZE = 2 + 5 + 2 + 21 + 13 + 2 * (3 + len(SETUPS))

PHASES = ("setup", "turn", "answer", "disclose", "over")


class Observer:
    def __init__(self) -> None:
        self._known = [knowledge.ANYTHING] * 2

    def observe(self, view: View) -> Sequence[float]:
        for event in view.log:
            self._known = [self._known[seat] & knowledge.shown_by(event, seat) for seat in (0, 1)]
        own, limit = view.seat or 0, view.options.turn_limit
        # An array, which NumPy takes whole where it would read a list's numbers one by one.
        numbers = array("f", [own == 0, own == 1, *(view.phase == phase for phase in PHASES)])
        numbers.extend([own in view.waiting_on, view.turns / limit if limit else 0])
        numbers.extend(of_region(view.regions[own]) + of_question(view.question))
        for seat in (own, 1 - own):
            numbers.extend(who in view.disclosed[seat] for who in INHABITANTS)
            numbers.extend(_flags(self._known[seat]))
        return numbers


@cache
def of_region(region: moves.Setup | None) -> list[float]:
    if region is None:
        return [False] * 21
    places = [*map(region.homes.of, INHABITANTS), *(getattr(region.coins, coin) for coin in CENTS)]
    return [where == place for where in places for place in PLACES]


@cache
def of_question(question: Question | None) -> list[float]:
    fields = {"to": PLACES, "place": PLACES, "who": INHABITANTS, "comparison": moves.COMPARISONS}
    flags = [getattr(question, name, None) == word for name in fields for word in fields[name]]
    return [*flags, getattr(question, "cents", 0) / moves.MOST_CENTS]


@lru_cache(maxsize=64)  # most turns leave one side's knowledge as it was
def _flags(known: knowledge.Knowledge) -> Sequence[float]:
    flags = array("f", [0]) * len(SETUPS)
    for at in knowledge.bits(known):
        flags[at] = 1
    return flags


def longest(options: Options) -> int:
    return 2 + 2 * (options.turn_limit or 0)


def imagine(view: View, dice: Random) -> Iterator[Entry]:
    """The other region is drawn by its odds, given a king who answers at random."""
    for event in view.log:
        match event:
            case SetUp(seat):
                yield seat, view.regions[seat] or _region_of(seat, view, dice)
            case Asked(seat, question):
                yield seat, question
            case Answered(seat, yes=yes):
                yield seat, moves.Answer(yes)
            case Guessed(seat, coins):
                yield seat, moves.Guess(coins)
            case Disclosed(seat, who):
                yield seat, moves.Disclose(who)


def _region_of(seat: int, view: View, dice: Random) -> moves.Setup:
    belief = Belief.of(1 - seat, view.log)
    by_king = [belief.given(knowledge.LIVES["king", place]) for place in PLACES]
    (likely,) = dice.choices(by_king, [each.mass() for each in by_king])
    return dice.choice(knowledge.setups(likely.known))
