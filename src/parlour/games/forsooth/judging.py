"""Each turn of a game, set beside the best that could have been done with it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from parlour.core.events import Event
from parlour.games.forsooth.belief import Belief
from parlour.games.forsooth.events import Answered, Asked, Disclosed, Guessed
from parlour.games.forsooth.knowledge import Knowledge
from parlour.games.forsooth.ledger import advice
from parlour.games.forsooth.moves import Guess, Question
from parlour.games.forsooth.strategy import Race

GRADES = {"Best": 0.1, "Good": 0.3, "Inaccuracy": 0.6, "Mistake": 0.9, "Blunder": float("inf")}
"""Each grade is for a move that costs fewer turns than this."""

TurnEvent = Asked | Answered | Guessed | Disclosed


class Turn(Struct, frozen=True):
    number: int
    """Both players' turns are counted together, from 1."""
    seat: int
    events: tuple[TurnEvent, ...]
    move: Question | Guess
    best: Question | Guess
    cost: float
    """How many turns longer the hunt should take than it would have after `best`."""
    before: Belief
    left: Knowledge
    won: bool

    @property
    def grade(self) -> str:
        return next(grade for grade, limit in GRADES.items() if self.cost < limit)


def judge(log: Iterable[Event]) -> list[Turn]:
    """The turns in `log`, but for a last question that was never answered."""
    turns: list[Turn] = []
    beliefs = [Belief(), Belief()]
    for number, events in enumerate(_by_turn(log), 1):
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
        won = isinstance(first, Guessed) and first.right
        cost = _cost(race, move, best)
        turns.append(
            Turn(number, seat, events, move, best, cost, race.own, beliefs[seat].known, won)
        )
    return turns


def _cost(race: Race, move: Question | Guess, best: Question | Guess) -> float:
    cost = race.own.turns_with(move) - race.own.turns_with(best)
    return min(1.0, max(0.0, cost))


def _by_turn(log: Iterable[Event]) -> Iterator[tuple[TurnEvent, ...]]:
    events: list[TurnEvent] = []
    for event in log:
        if events and isinstance(event, Asked | Guessed):
            yield tuple(events)
            events = []
        if isinstance(event, TurnEvent):
            events.append(event)
    if events:
        yield tuple(events)
