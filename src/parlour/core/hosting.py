"""How a game is hosted at a table, as distinct from how it is played."""

from collections.abc import Container, Mapping
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from parlour.core.events import Outcome
from parlour.core.moves import Move, Resign
from parlour.core.own_types import OptionsIn, StateIn, ViewIn

OptionValues = Mapping[str, object]


class Mark(str):
    """What partners have earned together, out of the most that they could, as in 7/10."""

    @property
    def share(self) -> float:
        earned, most = map(int, self.split("/"))
        return earned / most


class Variant(NamedTuple):
    """A way to play that is worth choosing before there is a table."""

    title: str
    options: OptionValues


class Clock(NamedTuple):
    """The time that is being kept on a seat."""

    seat: int
    seconds: float | None
    is_paused: bool
    """While it is kept waiting by business that is no part of its turn."""
    listeners: Container[int]
    """Those who have a say when it has run out."""


class Hosting(Generic[StateIn, ViewIn, OptionsIn]):
    """Right for a plain game. Another gives a subclass as its part `hosting`."""

    quick_options: ClassVar[OptionValues] = {}
    """The options of a lone visitor's one-tap game."""
    quick_phase: str | None = None
    """The first phase, which the house plays for that visitor."""
    variants: ClassVar[Mapping[str, Variant]] = {}
    """What the home page offers, by name. The first is the usual game."""
    longest_review = 50_000
    """The most moves that a server will review, which is to be a few seconds' work."""

    def on_pages(self, chosen: OptionValues) -> OptionValues:
        """The options of a table that is set on the pages, given those that were chosen."""
        return chosen

    def entrance(self, dice: Random, number: int) -> Move | None:
        """A first move that is dealt in the lobby to the `number`th to sit, and played at Start."""
        return None

    def formality(self, state: StateIn) -> Move | None:
        """A move that needs no tap of its own: the pages play it for the person who is awaited."""
        return None

    def first_opener(self, dice: Random) -> OptionValues:
        """The options that say who opens a table's first game, when nobody has said."""
        return {}

    def next_opener(self, options: OptionsIn, outcome: Outcome) -> OptionValues:
        """The options that say who opens a rematch."""
        return {}

    def mark(self, options: OptionsIn, scored: Outcome | ViewIn) -> Mark | None:
        """The partners' mark so far, which counts in place of wins. None for rivals."""
        return None

    def pause(self, view: ViewIn) -> float:
        """The seconds that a bot waits. It gets a watcher's view, so no secret can tell."""
        return 1.0

    def lull(self, view: ViewIn, move: Move) -> float:
        """The seconds for which a bot lets a person speak, before it breaks in with this move."""
        return 0

    def timing_tells(self, view: ViewIn) -> bool:
        """Whether a quick move from this seat would give away that it had no choice."""
        return False

    def clock(self, state: StateIn) -> Clock | None:
        return None

    def is_aloud(self, options: OptionsIn) -> bool:
        """Whether there is speech for a scribe to take down."""
        return False

    def speaker(self, state: StateIn) -> int | None:
        """The seat whose words would be a move now."""
        return None

    def as_move(self, words: str) -> Move:
        raise NotImplementedError("a game with a speaker says what their words come to")

    def closes(self, move: Move) -> bool:
        """Whether a move brings the end nearer, and so is allowed at a table that is full."""
        return isinstance(move, Resign)

    def holds_secrets(self, state: StateIn) -> bool:
        """Whether seats know things that keep the host from letting an owner back in."""
        return True

    def curtain(self, state: StateIn) -> str | None:
        """On a shared device, a word for the secret that is being kept now, if there is one.

        The curtain falls when the word changes, as well as between one person and the next.
        """
        return "game"


class TakingTurns(Hosting[object, ViewIn]):
    """For two players, with an option `first`: a lot is drawn, and then they alternate."""

    quick_options: ClassVar[OptionValues] = {"first": 0}
    quick_phase = "setup"

    def first_opener(self, dice: Random) -> OptionValues:
        return {"first": dice.randrange(2)}

    def next_opener(self, options: Any, outcome: Outcome) -> OptionValues:
        return {"first": 1 - options.first}
