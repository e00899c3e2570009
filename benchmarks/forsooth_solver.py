"""The exact worst case: whether the coins can surely be named within so many turns."""

from collections.abc import Iterator, Sequence

from parlour.games.forsooth.analysis.knowledge import (
    PLACED,
    Knowledge,
    count_placements,
    distinct_questions,
    placements,
)
from parlour.games.forsooth.moves import Guess, Question

_Option = tuple[Question, Knowledge, Knowledge]
"""A question, and what is left after each of its answers."""


class Solver:
    """An exhaustive search against the worst set-up and the worst king. Turns include the guess."""

    def __init__(self) -> None:
        self._plans: dict[tuple[Knowledge, int], Question | Guess | None] = {}
        self._questions = [(question, *shown) for question, shown in distinct_questions().items()]

    @property
    def positions(self) -> int:
        """How many have been searched."""
        return len(self._plans)

    def fewest_turns(self, known: Knowledge) -> int:
        turns = 1
        while not self.plan(known, turns):
            turns += 1
        return turns

    def plan(self, known: Knowledge, turns: int) -> Question | Guess | None:
        """A move that begins a sure way to name the coins within `turns`, if there is one."""
        return self._plan(known, turns, self._questions)

    def _plan(
        self, known: Knowledge, turns: int, options: Sequence[_Option]
    ) -> Question | Guess | None:
        if not _may_fit(known, turns):
            return None
        if count_placements(known) <= turns:
            return Guess(placements(known)[0])
        if (known, turns) not in self._plans:
            self._plans[known, turns] = next(self._sure_moves(known, turns, options), None)
        return self._plans[known, turns]

    def _sure_moves(
        self, known: Knowledge, turns: int, options: Sequence[_Option]
    ) -> Iterator[Question | Guess]:
        options = _useful(known, options)
        hopeful = [o for o in options if _may_fit(o[1], turns - 1) and _may_fit(o[2], turns - 1)]
        # The evenest question is the likeliest to succeed, and its larger half to fail.
        hopeful.sort(key=lambda option: option[1].bit_count())
        for question, larger, smaller in hopeful:
            if self._plan(larger, turns - 1, options) and self._plan(smaller, turns - 1, options):
                yield question
        for coins in placements(known):
            if self._plan(known & ~PLACED[coins], turns - 1, options):
                yield Guess(coins)


def _may_fit(known: Knowledge, turns: int) -> bool:
    """One turn settles one placement, and each further turn at most doubles that."""
    return turns > 0 and count_placements(known) <= 1 << (turns - 1)


def _useful(known: Knowledge, options: Sequence[_Option]) -> list[_Option]:
    """The options that differ here and cannot leave us where we are, larger half first.

    One that is no use here is no use later either, so the search hands the shorter list down.
    """
    useful: dict[tuple[Knowledge, Knowledge], Question] = {}
    for question, one, other in options:
        larger, smaller = known & one, known & other
        if larger != known != smaller:
            if (larger.bit_count(), larger) < (smaller.bit_count(), smaller):
                larger, smaller = smaller, larger
            useful.setdefault((larger, smaller), question)
    return [(question, *halves) for halves, question in useful.items()]
