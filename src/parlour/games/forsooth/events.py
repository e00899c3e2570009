"""What a seat can see happen in Forsooth."""

from parlour.core.events import Act, Ended, Event, Resigned
from parlour.games.forsooth.moves import Coins, Inhabitant, Place, Question, Setup


class SetUp(Act, frozen=True, tag="set_up"):
    """Only its owner sees the `region`."""

    region: Setup | None = None


class Asked(Act, frozen=True, tag="asked"):
    question: Question


class Answered(Act, frozen=True, tag="answered"):
    """`seat` answered on `turn`, which counts both players' turns from 1."""

    turn: int
    question: Question
    yes: bool


class Guessed(Act, frozen=True, tag="guessed"):
    coins: Coins
    right: bool


class Disclosed(Act, frozen=True, tag="disclosed"):
    who: Inhabitant
    place: Place


class Revealed(Event, frozen=True, tag="revealed"):
    """At the end: both regions, and the turns whose answers were lies."""

    regions: tuple[Setup | None, ...]
    lies: tuple[int, ...]


AnyEvent = SetUp | Asked | Answered | Guessed | Disclosed | Revealed | Resigned | Ended
