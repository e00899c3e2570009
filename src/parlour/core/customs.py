"""How a game is hosted at a table, as distinct from how it is played."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from parlour.core.events import Outcome
from parlour.core.game import Game
from parlour.core.moves import Move, Resign

OptionValues = Mapping[str, Any]


class Customs:
    """The customs of a plain game. A game's `customs` module may refine them, as `CUSTOMS`."""

    quick_options: ClassVar[OptionValues] = {}
    """The options of a lone visitor's one-tap game."""
    quick_phase: str | None = None
    """The opening phase, which the house plays for that visitor."""

    def first_opener(self, dice: Random) -> OptionValues:
        """The options that say who opens a table's first game, when nobody has said."""
        return {}

    def next_opener(self, options: Any, outcome: Outcome) -> OptionValues:
        """The options that say who opens a rematch."""
        return {}

    def pause(self, view: Any) -> float:
        """The seconds that a bot waits. It gets a watcher's view, so no secret can tell."""
        return 1.0

    def closes(self, move: Move) -> bool:
        """Whether a move brings the end nearer, and so is allowed at a table that is full."""
        return isinstance(move, Resign)

    def on_clock(self, state: Any) -> int | None:
        """The seat whose time is being kept."""
        return None

    def time_allowed(self, options: Any) -> float | None:
        """The seconds on that clock."""
        return None

    def is_listening(self, state: Any, seat: int) -> bool:
        """Whether a seat has a say when that clock has run out."""
        return True

    def may_readmit(self, state: Any) -> bool:
        """Whether a seat holds so little that the host may let its owner back in."""
        return False

    def deck(self) -> Sequence[str]:
        """The cards that the table deals, such as subjects. A host may bring their own."""
        return ()

    def read_deck(self, content: bytes) -> list[str]:
        return []

    def is_card(self, text: str) -> bool:
        return False

    def card_in(self, move: Move) -> str | None:
        """The card that a move uses up."""
        return None

    def with_card(self, move: Move, card: str) -> Move:
        return move


class TakingTurns(Customs):
    """For two players, with an option `first`: a lot is drawn, and then they alternate."""

    quick_options: ClassVar[OptionValues] = {"first": 0}
    quick_phase = "setup"

    def first_opener(self, dice: Random) -> OptionValues:
        return {"first": dice.randrange(2)}

    def next_opener(self, options: Any, outcome: Outcome) -> OptionValues:
        return {"first": 1 - options.first}


def customs_of(game: Game) -> Customs:
    part = game.part("customs")
    return part.CUSTOMS if part else Customs()
