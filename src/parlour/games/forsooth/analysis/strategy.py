"""How to play Forsooth well: get away from the king, halve what is left, and mind the race.

Everything here is worked out from public events, so neither a choice of question nor the time
that it takes can betray the player's own region.
"""

from random import Random
from typing import Self

from msgspec import Struct

from parlour.games.forsooth.analysis.belief import Belief, ways_round_the_king
from parlour.games.forsooth.analysis.knowledge import LIVES, count_placements, kingless
from parlour.games.forsooth.analysis.lookahead import Lookahead
from parlour.games.forsooth.moves import Guess, Inhabitant, Place, Question
from parlour.games.forsooth.view import View

# The mean length of a well-played hunt, in turns.
_WHOLE_HUNT = 9.27
# No hunt lasts this long once there is someone to rely on.
_HORIZON = 20
# Finishing sooner is worth a little even when the race seems settled, for rivals slip.
_HASTE = 0.02
# Choices this close, in turns, are left to the dice, so that there is no habit to learn.
_NEARLY = 0.15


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


def discretion(rival: Belief) -> dict[tuple[Inhabitant, Place], tuple[float, int]]:
    """For each disclosure, true or not: how long a hunt it leaves, and then how many set-ups."""
    after = {home: rival.given(known) for home, known in LIVES.items()}
    return {
        home: (round(belief.turns_needed(), 6), belief.known.bit_count())
        for home, belief in after.items()
    }
