"""Choosing among questions to someone who cannot be the king, by playing each one out."""

from collections.abc import Collection, Sequence
from operator import mul
from random import Random

from parlour.games.forsooth.belief import FEW, Belief
from parlour.games.forsooth.knowledge import (
    LIVES,
    PLACED,
    Knowledge,
    count_placements,
    distinct_questions,
)
from parlour.games.forsooth.moves import PLACES, Guess, Place, Question

# The effort is counted, not timed, so that a seed plays the same on every machine.
_EFFORT = 600
_ENDGAME = 12


class Lookahead:
    """A move's worth is the sum, over set-ups, of their weight times the prize they end in.

    Nobody at `place` can waver, so a question just cuts what is known into a part and the rest.
    """

    def __init__(self, belief: Belief, place: Place, prizes: Sequence[float]) -> None:
        """`prizes[n]` is the worth of naming the coins `n` turns after this one."""
        self._belief, self._place, self._prizes = belief, place, prizes
        one, other = (at for at, elsewhere in enumerate(PLACES) if elsewhere != place)
        self._weight = belief.weights[one]
        self._surplus = belief.weights[other] - self._weight
        self._with_surplus = LIVES["king", PLACES[other]]
        self._values: dict[tuple[Knowledge, int], float] = {}

    def best(self, guess: Guess, dice: Random) -> Question | Guess:
        """The best of the most even questions, or `guess` if that is better still."""
        known = self._belief.known
        cuts = {
            min(known & yes, known & no): question
            for question, (yes, no) in distinct_questions().items()
            if question.to == self._place and known & yes and known & no
        }
        parts = self._evenest_first(known, dice.sample(list(cuts), len(cuts)))
        worth: dict[Question | Guess, float] = {
            cuts[part]: self._after_cut(known, part, 0, parts)
            for part in parts[: _EFFORT // self._leads(known)]
        }
        hit = known & PLACED[guess.coins]
        worth[guess] = self._mass(hit) * self._prizes[0] + self._value(known ^ hit, 1, parts)
        return max(worth, key=lambda move: round(worth[move], 9))

    def _after_cut(
        self, known: Knowledge, part: Knowledge, turn: int, cuts: Collection[Knowledge]
    ) -> float:
        return self._value(part, turn + 1, cuts) + self._value(known ^ part, turn + 1, cuts)

    def _value(self, known: Knowledge, turn: int, cuts: Collection[Knowledge]) -> float:
        if (known, turn) in self._values:
            return self._values[known, turn]
        left, prizes, value = count_placements(known), self._prizes, 0.0
        if left <= FEW or prizes[turn] > 2 * prizes[turn + 1]:
            masses = Belief(known, self._belief.weights).masses().values()
            value = sum(map(mul, sorted(masses, reverse=True), prizes[turn:]))
        if left > 3 and turn + 2 < len(prizes):
            parts = {min(part := known & cut, known ^ part) for cut in cuts} - {0}
            for part in self._evenest_first(known, parts)[: 2 if left <= _ENDGAME else 1]:
                value = max(value, self._after_cut(known, part, turn, parts))
        self._values[known, turn] = value
        return value

    def _evenest_first(self, known: Knowledge, parts: Collection[Knowledge]) -> list[Knowledge]:
        half = self._mass(known) / 2
        return sorted(parts, key=lambda part: abs(self._mass(part) - half))

    def _leads(self, known: Knowledge) -> int:
        """The size of the search: a placement counts twice while the speaker may be either."""
        honest = known & LIVES["queen", self._place]
        return count_placements(honest) + count_placements(known ^ honest)

    def _mass(self, known: Knowledge) -> float:
        surplus = self._surplus * (known & self._with_surplus).bit_count()
        return self._weight * known.bit_count() + surplus
