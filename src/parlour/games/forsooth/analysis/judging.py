"""Each turn of a game, set beside the best that could have been done with it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from parlour.core.events import Event
from parlour.games.forsooth.analysis.belief import Belief
from parlour.games.forsooth.analysis.knowledge import Knowledge, count_placements
from parlour.games.forsooth.analysis.ledger import advice
from parlour.games.forsooth.analysis.strategy import Race
from parlour.games.forsooth.events import Answered, Asked, Disclosed, Guessed
from parlour.games.forsooth.moves import Guess, Question

GRADES = {"Best": 0.1, "Good": 0.3, "Inaccuracy": 0.6, "Mistake": 0.9, "Blunder": float("inf")}
"""Each grade is for a move that costs fewer turns than this."""

TurnEvent = Asked | Answered | Guessed | Disclosed


class Turn(Struct, frozen=True):
    number: int
    """Both players' turns are counted together, from 1."""
    begins: int
    """The length of the log before it."""
    seat: int
    events: tuple[TurnEvent, ...]
    move: Question | Guess
    best: Question | Guess
    cost: float
    """How many turns longer the hunt should take than it would have after `best`."""
    before: Belief
    known: tuple[Knowledge, ...]
    """To each seat, after it."""
    won: bool
    last_chance: bool
    """The rival was about to name the coins, so that only a guess could win."""

    @property
    def left(self) -> Knowledge:
        return self.known[self.seat]

    @property
    def too_slow(self) -> bool:
        return self.last_chance and not isinstance(self.move, Guess)

    @property
    def blame(self) -> float:
        return max(self.cost, GRADES["Inaccuracy"]) if self.too_slow else self.cost

    @property
    def grade(self) -> str:
        return next(grade for grade, limit in GRADES.items() if self.blame < limit)


def judge(log: Iterable[Event]) -> list[Turn]:
    """The turns in `log`, but for a last question that was never answered."""
    turns: list[Turn] = []
    beliefs = [Belief(), Belief()]
    for number, (begins, events) in enumerate(_by_turn(log), 1):
        first = events[0]
        assert isinstance(first, Asked | Guessed)
        if isinstance(events[-1], Asked):
            break
        seat = first.seat
        move = first.question if isinstance(first, Asked) else Guess(first.coins)
        race = Race(beliefs[seat], beliefs[1 - seat], number // 2)
        for event in events:
            beliefs = [belief.after(event, holder) for holder, belief in enumerate(beliefs)]
        best = advice(race)
        turn = Turn(
            number=number,
            begins=begins,
            seat=seat,
            events=events,
            move=move,
            best=best,
            cost=_cost(race.own, move, best),
            before=race.own,
            known=tuple(belief.known for belief in beliefs),
            won=isinstance(first, Guessed) and first.right,
            last_chance=isinstance(best, Guess) and count_placements(race.rival.known) == 1,
        )
        turns.append(turn)
    return turns


def _cost(belief: Belief, move: Question | Guess, best: Question | Guess) -> float:
    par = belief.turns_with(best)
    if isinstance(best, Guess) and not (isinstance(move, Guess) and belief.chance_of(move.coins)):
        # The race may call for a long shot, but that excuses only other long shots.
        par = min(par, belief.turns_needed())
    return min(1.0, max(0.0, belief.turns_with(move) - par))


def _by_turn(log: Iterable[Event]) -> Iterator[tuple[int, tuple[TurnEvent, ...]]]:
    events = list(log)
    starts = [at for at, event in enumerate(events) if isinstance(event, Asked | Guessed)]
    for start, end in pairwise([*starts, len(events)]):
        yield start, tuple(event for event in events[start:end] if isinstance(event, TurnEvent))
