"""What the research adapters need of a game."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from parlour.core.referee import Entry


class Observer(Protocol):
    def observe(self, view: Any) -> Sequence[float]:
        """Numbers from 0 to 1. Each view's log takes up where the last one's left off."""


class Games(Protocol):
    """Many games at once. All that goes in or out is a NumPy array with a row for each."""

    masks: Any
    """This alone has a row for each menu of moves that the game can offer."""

    def seats(self) -> Any:
        """Who is to move. Seats that may move in either order are asked lowest first."""

    def observations(self) -> Any:
        """What that seat's `Observer` would give."""

    def menus(self) -> Any:
        """That seat's legal actions, as a row of `masks`."""

    def play(self, actions: Any, dice: Any) -> tuple[Any, Any]:
        """Plays legal actions. Gives the seats' rewards, and which games ended and restarted."""


class Encoding(Protocol):
    """A game for two as numbers, for the research adapters."""

    LIMIT: str
    """The option that cuts a game short, which is also the `reason` of such an outcome."""
    SIZE: int
    """The length of an observation."""

    @property
    def Observer(self) -> type[Observer]: ...  # noqa: N802

    def batch(self, options: Any, size: int) -> Games:
        """So many new games. Only this needs NumPy."""

    def longest(self, options: Any) -> int:
        """The most moves that the seats can make, when the option `LIMIT` is set."""

    def mark(self, view: Any) -> float | None:
        """What the pair has earned so far, from 0 to 1. None if they are rivals."""

    def imagine(self, view: Any, dice: Random) -> Iterator[Entry]:
        """The moves of some game that would have given this view."""
