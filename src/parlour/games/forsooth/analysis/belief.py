"""How likely each possible set-up is, and roughly how many turns the hunt will still take."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from math import inf, log2
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from parlour.core.events import Event
from parlour.games.forsooth import moves
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.knowledge import LIVES, ROW, ROW_STARTS, Knowledge, kingless
from parlour.games.forsooth.events import Answered
from parlour.games.forsooth.moves import PLACES, SETUPS, AskHome, Guess, Place, Question

# Among this many placements or fewer, guessing through them rivals asking.
FEW = 6
# Turns beyond one for each bit unknown: three placements are 1.58 bits, and take 2 turns.
_FINISH = 0.47
# A possible set-up never weighs nothing, however long the game.
_LIGHTEST = 2.0**-20

_KINGS = tuple(LIVES["king", place] for place in PLACES)
_KING_IN_ROW = tuple(PLACES.index(SETUPS[start].homes.of("king")) for start in ROW_STARTS)
_ROWS_BY_PERSON = {
    place: [
        [row for row, start in enumerate(ROW_STARTS) if SETUPS[start].homes.at(place) == who]
        for who in moves.INHABITANTS
    ]
    for place in PLACES
}


class Belief(Struct, frozen=True):
    """Knowledge, with odds. The odds suppose that the king tosses a coin; `known` does not."""

    known: Knowledge = knowledge.ANYTHING
    weights: tuple[float, ...] = (1.0, 1.0, 1.0)
    """For each place, the weight of a set-up whose king lives there."""

    @classmethod
    def of(cls, seat: int, log: Iterable[Event]) -> Self:
        """What `seat` should believe about the other region."""
        belief = cls()
        for event in log:
            belief = belief.after(event, seat)
        return belief

    def after(self, event: Event, seat: int) -> Self:
        if isinstance(event, Answered) and event.seat != seat:
            return self.hearing(event.question, event.yes)
        return self.given(knowledge.shown_by(event, seat))

    def given(self, known: Knowledge) -> Self:
        return replace(self, known=self.known & known)

    def hearing(self, question: Question, yes: bool) -> Self:
        # The others were bound to answer so; a king had only an even chance of it.
        weights, asked = list(self.weights), PLACES.index(question.to)
        weights[asked] = max(weights[asked] / 2, _LIGHTEST)
        return type(self)(self.known & knowledge.if_answered(question, yes), tuple(weights))

    def mass(self) -> float:
        pairs = zip(self.weights, _KINGS, strict=True)
        return sum(weight * (self.known & kings).bit_count() for weight, kings in pairs)

    def masses(self) -> dict[int, float]:
        """The mass of each possible placement, by its index in `PLACEMENTS`."""
        masses: dict[int, float] = defaultdict(float)
        for bit in knowledge.bits(self.known):
            row, placement = divmod(bit, knowledge.ROW_LENGTH)
            masses[placement] += self.weights[_KING_IN_ROW[row]]
        return masses

    def likeliest(self) -> list[moves.Coins]:
        masses = self.masses()
        most = max(masses.values())
        return [moves.PLACEMENTS[at] for at in sorted(masses) if masses[at] == most]

    def chance_of(self, coins: moves.Coins) -> float:
        return self.given(knowledge.PLACED[coins]).mass() / self.mass()

    def turns_needed(self) -> float:
        """An estimate for a good player, the winning guess included."""
        return _turns_needed(self)

    def turns_with(self, move: Question | Guess) -> float:
        """`turns_needed`, if the first of those turns is spent on `move`."""
        if isinstance(move, Guess):
            missed = self.given(~knowledge.PLACED[move.coins])
            return 1 + missed.turns_needed() * missed.mass() / self.mass()
        heard = self.hearing(move, True), self.hearing(move, False)
        total = sum(belief.mass() for belief in heard)
        return 1 + sum(belief.turns_needed() * belief.mass() for belief in heard) / total

    def doubt(self, place: Place) -> float:
        """The entropy of the coins and of who lives at `place`: nothing else need be learnt."""
        rows = [self.known >> start & ROW for start in ROW_STARTS]
        total = weighted_logs = 0.0
        for first, second in _ROWS_BY_PERSON[place]:
            one, other = self.weights[_KING_IN_ROW[first]], self.weights[_KING_IN_ROW[second]]
            both = rows[first] & rows[second]
            cells = (both, one + other), (rows[first] ^ both, one), (rows[second] ^ both, other)
            for placements, weight in cells:
                mass = placements.bit_count() * weight
                total += mass
                weighted_logs += mass * log2(weight)
        return log2(total) - weighted_logs / total


@lru_cache(maxsize=1024)
def _turns_needed(belief: Belief) -> float:
    left = knowledge.count_placements(belief.known)
    by_guessing = inf
    if left <= FEW:
        masses = sorted(belief.masses().values(), reverse=True)
        by_guessing = sum(turn * mass for turn, mass in enumerate(masses, 1)) / (sum(masses) or 1)
    if left <= 2:
        return by_guessing
    if safe := kingless(belief.known):
        return min(by_guessing, max(2.0, min(map(belief.doubt, safe)) + _FINISH))
    return min(by_guessing, *map(belief.turns_with, ways_round_the_king(belief.known)))


def ways_round_the_king(known: Knowledge) -> tuple[AskHome, ...]:
    """The questions that lead soonest to a place without the king. Two always suffice."""
    return _ways_round(sum(ROW << start for start in ROW_STARTS if known >> start & ROW))


@cache
def _ways_round(homes: Knowledge) -> tuple[AskHome, ...]:
    def one_from_safety(homes: Knowledge) -> bool:
        return bool(kingless(homes) or _leading(homes, kingless))

    return _leading(homes, kingless) or _leading(homes, one_from_safety)


def _leading(homes: Knowledge, goal: Callable[[Knowledge], object]) -> tuple[AskHome, ...]:
    """The questions about homes that reach `goal` whatever the answer."""
    return tuple(
        question
        for question, (yes, no) in knowledge.distinct_questions().items()
        if isinstance(question, AskHome) and goal(homes & yes) and goal(homes & no)
    )
