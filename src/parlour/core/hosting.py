"""How a game is hosted at a table, as distinct from how it is played."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

from parlour.core.events import Outcome
from parlour.core.moves import Move, Resign

OptionValues = Mapping[str, object]


class Hosting:
    """Right for a plain game. Another gives a subclass as its part `hosting`."""

    quick_options: ClassVar[OptionValues] = {}
    """The options of a lone visitor's one-tap game."""
    quick_phase: str | None = None
    """The opening phase, which the house plays for that visitor."""
    shared_options: ClassVar[OptionValues] = {}
    """The options of a game on one device."""
    longest_review = 50_000
    """The most moves that a server will review, which is to be a few seconds' work."""

    def first_opener(self, dice: Random) -> OptionValues:
        """The options that say who opens a table's first game, when nobody has said."""
        return {}

    def next_opener(self, options: Any, outcome: Outcome) -> OptionValues:
        """The options that say who opens a rematch."""
        return {}

    def mark(self, options: Any, outcome: Outcome) -> str | None:
        """What partners have earned together, which the table keeps in place of wins."""
        return None

    def pause(self, view: Any) -> float:
        """The seconds that a bot waits. It gets a watcher's view, so no secret can tell."""
        return 1.0

    def closes(self, move: Move) -> bool:
        """Whether a move brings the end nearer, and so is allowed at a table that is full."""
        return isinstance(move, Resign)

    def holds_secrets(self, state: Any) -> bool:
        """Whether seats know things that keep the host from letting an owner back in."""
        return True

    def curtain(self, state: Any) -> str | None:
        """On a shared device, a word for the secret that is being kept now, if there is one.

        The curtain falls when the word changes, as well as between one person and the next.
        """
        return "game"


class TakingTurns(Hosting):
    """For two players, with an option `first`: a lot is drawn, and then they alternate."""

    quick_options: ClassVar[OptionValues] = {"first": 0}
    quick_phase = "setup"

    def first_opener(self, dice: Random) -> OptionValues:
        return {"first": dice.randrange(2)}

    def next_opener(self, options: Any, outcome: Outcome) -> OptionValues:
        return {"first": 1 - options.first}
