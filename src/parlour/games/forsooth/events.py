"""What a seat can see happen in Forsooth."""

from parlour.core.events import Ended, Event, Resigned
from parlour.games.forsooth.moves import Coins, Inhabitant, Place, Question, Setup


class SetUp(Event, frozen=True, tag="set_up"):
    """Only its owner sees the `region`."""

    seat: int
    region: Setup | None = None


class Asked(Event, frozen=True, tag="asked"):
    seat: int
    question: Question


class Answered(Event, frozen=True, tag="answered"):
    """`seat` answered on `turn`, which counts both players' turns from 1."""

    seat: int
    turn: int
    question: Question
    yes: bool


class Guessed(Event, frozen=True, tag="guessed"):
    seat: int
    coins: Coins
    right: bool


class Disclosed(Event, frozen=True, tag="disclosed"):
    seat: int
    who: Inhabitant
    place: Place


class Revealed(Event, frozen=True, tag="revealed"):
    """At the end: both regions, and the turns whose answers were lies."""

    regions: tuple[Setup | None, ...]
    lies: tuple[int, ...]


AnyEvent = SetUp | Asked | Answered | Guessed | Disclosed | Revealed | Resigned | Ended
