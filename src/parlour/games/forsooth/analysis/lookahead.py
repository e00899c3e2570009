"""Choosing among questions to someone who cannot be the king, by playing each one out."""

from collections.abc import Collection, Sequence
from operator import mul
from random import Random

from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.belief import FEW, Belief
from parlour.games.forsooth.analysis.knowledge import Knowledge
from parlour.games.forsooth.moves import PLACES, Guess, Place, Question

# Effort is counted in cuts looked at, not timed, so that a seed plays the same on every machine.
_EFFORT = 12_000
# With so few placements left, the evenest cut often leaves a half that no question cuts well.
_ENDGAME = 12


class Lookahead:
    """A move's worth is the sum, over set-ups, of their weight times the prize they end in.

    Nobody at `place` can waver, so a question just cuts what is known into a part and the rest.
    """

    def __init__(self, belief: Belief, place: Place, prizes: Sequence[float]) -> None:
        """`prizes[n]` is the worth of naming the coins `n` turns after this one."""
        self._belief, self._place, self._prizes = belief, place, prizes
        # The king has two possible homes, so set-ups come in two weights.
        one, other = (at for at, elsewhere in enumerate(PLACES) if elsewhere != place)
        self._weight = belief.weights[one]
        self._surplus = belief.weights[other] - self._weight
        self._with_surplus = knowledge.LIVES["king", PLACES[other]]
        self._values: dict[tuple[Knowledge, int], float] = {}
        self._effort = 0

    def best(self, guess: Guess, dice: Random) -> Question | Guess:
        """The best of the evenest questions, or `guess` if that is better still."""
        known = self._belief.known
        questions: dict[Knowledge, Question] = {}
        for question, (yes, no) in knowledge.distinct_questions().items():
            if question.to == self._place and known & yes and known & no:
                questions.setdefault(min(known & yes, known & no), question)
        cuts = self._evenest_first(known, dice.sample(list(questions), len(questions)))
        worth: dict[Question | Guess, float] = {}
        for cut in cuts:
            worth[questions[cut]] = self._after_cut(known, cut, 0, cuts)
            if self._effort > _EFFORT:
                break
        if self._may_guess(knowledge.count_placements(known), 0):
            hit = known & knowledge.PLACED[guess.coins]
            worth[guess] = self._mass(hit) * self._prizes[0] + self._value(known ^ hit, 1, cuts)
        # A tie goes to a question, which discloses nothing.
        return max(worth, key=lambda move: round(worth[move] / self._mass(known), 9))

    def _after_cut(
        self, known: Knowledge, part: Knowledge, turn: int, cuts: Collection[Knowledge]
    ) -> float:
        return self._value(part, turn + 1, cuts) + self._value(known ^ part, turn + 1, cuts)

    def _value(self, known: Knowledge, turn: int, cuts: Collection[Knowledge]) -> float:
        if (known, turn) in self._values:
            return self._values[known, turn]
        left, value = knowledge.count_placements(known), 0.0
        if self._may_guess(left, turn):
            masses = Belief(known, self._belief.weights).masses().values()
            value = sum(map(mul, sorted(masses, reverse=True), self._prizes[turn:]))
            self._effort += 2 * known.bit_count()
        if left > 3 and turn + 2 < len(self._prizes):
            self._effort += len(cuts)
            cuts = {min(part := known & cut, known ^ part) for cut in cuts} - {0}
            for cut in self._evenest_first(known, cuts)[: 2 if left <= _ENDGAME else 1]:
                value = max(value, self._after_cut(known, cut, turn, cuts))
        self._values[known, turn] = value
        return value

    def _may_guess(self, left: int, turn: int) -> bool:
        """A question at best doubles the odds, so among many a guess pays only as time runs out."""
        return left <= FEW or self._prizes[turn] > 1.3 * self._prizes[turn + 1]

    def _evenest_first(self, known: Knowledge, cuts: Collection[Knowledge]) -> list[Knowledge]:
        half = self._mass(known) / 2
        return sorted(cuts, key=lambda cut: abs(self._mass(cut) - half))

    def _mass(self, known: Knowledge) -> float:
        surplus = self._surplus * (known & self._with_surplus).bit_count()
        return self._weight * known.bit_count() + surplus
