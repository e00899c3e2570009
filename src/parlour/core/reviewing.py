"""What the games' reviews and advice have in common."""

from typing import Generic, NamedTuple

from msgspec import Struct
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
    """The rule of thumb that the move kept or broke, for a title."""
    played: Reasoned[OwnMove]
    better: Reasoned[OwnMove] | None = None
    cost: float = 0
    """How much better, by the game's own measure. At 0, it is only a refinement."""


def percent(chance: float) -> str:
    """A chance that rounding never turns into a certainty or an impossibility."""
    if 0 < chance < 0.01:
        return msg("under {chance:.0%}", chance=0.01)
    if 0.99 < chance < 1:
        return msg("over {chance:.0%}", chance=0.99)
    return msg("{chance:.0%}", chance=chance)


class Annotations(Struct, frozen=True, omit_defaults=True):
    """It is stored with a replay, so a new field needs a default."""

    by_house: frozenset[int] = frozenset()
    """Where in the log the house moved for someone."""
    advised: frozenset[tuple[int, int]] = frozenset()
    """A seat and the log's length, for each time that the seat took advice."""
    called_off: bool = False
    dictated: frozenset[int] = frozenset()
    """The seats whose speech the scribe took down."""
    overheard: tuple[tuple[int, str], ...] = ()
    """Each is a seat, and words of theirs that came too late to be a move."""
    bots: frozenset[int] = frozenset()
    """The seats that were known to be bots'."""
    best_lines: tuple[tuple[int, str], ...] = ()
    """Each is a seat, and a line of its tale that someone noted."""
    began: float | None = None


NONE = Annotations()
