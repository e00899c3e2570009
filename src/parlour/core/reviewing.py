"""What the games' reviews and advice have in common."""

from typing import Generic, NamedTuple

from typing_extensions import TypeVar

from parlour.core.messages import msg
from parlour.core.moves import Move

OwnMove = TypeVar("OwnMove", bound=Move, covariant=True, default=Move)


class Reasoned(NamedTuple, Generic[OwnMove]):
    move: OwnMove
    reason: str


class Verdict(NamedTuple, Generic[OwnMove]):
    """A move, judged by what its player could know."""

    lesson: str
    """A few words, for a title."""
    played: Reasoned[OwnMove]
    better: Reasoned[OwnMove] | None = None
    cost: float = 0
    """How much better, by the game's own measure."""


def percent(chance: float) -> str:
    """A chance that rounding never turns into a certainty or an impossibility."""
    if 0 < chance < 0.01:
        return msg("under {chance:.0%}", chance=0.01)
    if 0.99 < chance < 1:
        return msg("over {chance:.0%}", chance=0.99)
    return msg("{chance:.0%}", chance=chance)
