"""How to play Forsooth well: get away from the king, halve what is left, and mind the race.

Everything here is worked out from public events, so neither a choice of question nor the time
that it takes can betray the player's own region.
"""

from collections.abc import Collection, Sequence
from operator import mul
from random import Random
from typing import Self

from msgspec import Struct

from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.belief import FEW, Belief, ways_round_the_king
from parlour.games.forsooth.analysis.knowledge import LIVES, Knowledge, count_placements, kingless
from parlour.games.forsooth.moves import PLACES, Guess, Homes, Inhabitant, Place, Question
from parlour.games.forsooth.view import View

# The mean length of a well-played hunt, in turns.
_WHOLE_HUNT = 9.27
# No hunt lasts this long once there is someone to rely on.
_HORIZON = 20
# Finishing sooner is worth a little even when the race seems settled, for rivals slip.
_HASTE = 0.02
# Choices this close, in turns, are left to the dice, so that there is no habit to learn.
_NEARLY = 0.15
# Effort is counted in cuts looked at, not timed, so that a seed plays the same on every machine.
_EFFORT = 12_000
# With so few placements left, the evenest cut often leaves a half that no question cuts well.
_ENDGAME = 12


class Race(Struct, frozen=True):
    """Both hunts, as they stand on one player's turn."""

    own: Belief
    rival: Belief
    rival_turns: int
    """How many the rival has had."""

    @classmethod
    def of(cls, view: View) -> Self:
        """The race, for the seat whose turn it is."""
        (seat,), log = view.waiting_on, view.log
        return cls(Belief.of(seat, log), Belief.of(1 - seat, log), (view.turns + 1) // 2)

    def best_move(self, dice: Random) -> Question | Guess:
        guess = Guess(dice.choice(self.own.likeliest()))
        if count_placements(self.own.known) <= 2 or self.chance_of_more(2) == 0:
            return guess
        if safe := kingless(self.own.known):
            prizes = [self.chance_of_more(n) + _HASTE * (_HORIZON - n) for n in range(_HORIZON)]
            return Lookahead(self.own, dice.choice(safe), prizes).best(guess, dice)
        moves: list[Question | Guess] = [*ways_round_the_king(self.own.known), guess]
        return min(moves, key=lambda move: self.own.turns_with(move) + _NEARLY * dice.random())

    def chance_of_more(self, turns: int) -> float:
        """The chance that the rival needs more than `turns` more, and so leaves us as many."""
        needed = self.rival.turns_needed()
        # A rival who has dawdled is likely to go on so. One turn's delay may be just bad luck.
        progress = _WHOLE_HUNT - needed
        needed *= max(1.0, self.rival_turns / max(1.0, progress + 1))
        # A good hunt ends by guessing through up to three placements, each as likely as the next.
        spread = min(3.0, 2 * needed - 1)
        return min(1.0, max(0.0, 0.5 + (needed - 0.5 - turns) / spread))


def kings_answer(rival: Belief, question: Question, dice: Random) -> bool:
    """What a king should say to leave the rival the longest hunt."""
    return max(
        (True, False),
        key=lambda yes: rival.hearing(question, yes).turns_needed() + _NEARLY * dice.random(),
    )


def least_telling(rival: Belief, homes: Homes, hidden: Sequence[Inhabitant]) -> Inhabitant:
    """Whose disclosure leaves the rival the longest hunt, and then the most set-ups."""
    # Every home is weighed, true or not, so that the time taken tells nothing.
    after = {home: rival.given(known) for home, known in LIVES.items()}
    left = {home: (round(b.turns_needed(), 6), b.known.bit_count()) for home, b in after.items()}
    home_of = {homes.at(place): place for place in PLACES}
    return max(hidden, key=lambda who: left[who, home_of[who]])


class Lookahead:
    """Chooses among questions to someone who cannot be the king, by playing each one out.

    A move's worth is the sum, over set-ups, of their weight times the prize they end in.
    Nobody at `place` can waver, so a question just cuts what is known into a part and the rest.
    """

    def __init__(self, belief: Belief, place: Place, prizes: Sequence[float]) -> None:
        """`prizes[n]` is the worth of naming the coins `n` turns after this one."""
        self._belief, self._place, self._prizes = belief, place, prizes
        # The king has two possible homes, so set-ups come in two weights.
        one, other = (at for at, elsewhere in enumerate(PLACES) if elsewhere != place)
        self._weight = belief.weights[one]
        self._surplus = belief.weights[other] - self._weight
        self._with_surplus = LIVES["king", PLACES[other]]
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
        if self._may_guess(count_placements(known), 0):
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
        left, value = count_placements(known), 0.0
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
