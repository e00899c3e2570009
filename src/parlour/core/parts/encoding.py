"""What the research adapters need of a game."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, Protocol

from parlour.core.moves import Entry
from parlour.core.own_types import OptionsIn, ViewIn

Array = Any  # NumPy's, which `core` does not import


class Observer(Protocol[ViewIn]):
    def observe(self, view: ViewIn) -> Sequence[float]:
        """Numbers from 0 to 1. Each view's log takes up where the last one's left off."""


class Games(Protocol):
    """Many games at once. All that goes in or out is a NumPy array with a row for each."""

    masks: Array
    """This alone has a row for each menu of moves that the game can offer."""

    def seats(self) -> Array:
        """Who is to move. Seats that may move in either order are asked lowest first."""

    def observations(self) -> Array:
        """What that seat's `Observer` would give."""

    def menus(self) -> Array:
        """That seat's legal actions, as a row of `masks`."""

    def play(self, actions: Array, dice: Any) -> tuple[Array, Array]:
        """Plays legal actions. Gives the seats' rewards, and which games ended and restarted."""


Batch = Callable[[OptionsIn, int], Games]
"""Starts so many games."""


class Encoding(Protocol[ViewIn, OptionsIn]):
    """A game for two as numbers, for the research adapters."""

    LIMIT: str
    """The option that cuts a game short, which is also the `reason` of such an outcome."""
    SIZE: int
    """The length of an observation."""

    @property
    def Observer(self) -> type[Observer[ViewIn]]: ...  # noqa: N802

    def longest(self, options: OptionsIn) -> int:
        """The most moves that the seats can make, when the option `LIMIT` is set."""

    def imagine(self, view: ViewIn, dice: Random) -> Iterator[Entry]:
        """The moves of some game that would have given this view."""
