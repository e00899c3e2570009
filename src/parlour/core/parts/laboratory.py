"""What language models and the arena need of a game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, Literal, NamedTuple

from parlour.core.events import Event
from parlour.core.moves import Menu, Move
from parlour.core.own_types import MoveIn, OptionsIn, StateIn, ViewIn, ViewOut
from parlour.core.parts.table import GameSoFar


class Redacted(NamedTuple, Generic[ViewOut]):
    view: ViewOut
    position: str


class Briefing(Generic[ViewIn]):
    """A game, explained to a language model. A game may give a subclass as its part."""

    def rules(self, view: ViewIn) -> str:
        """The rules, under this table's options. Without them a model gets the game's blurb."""
        return ""

    def advice(self, view: ViewIn) -> str:
        """How to play, and that one may lie. A researcher's instructions replace it."""
        return ""

    def without_verdict(self, event: Event, view: ViewIn) -> str:
        """Other words for an event, if the game's own say whether someone lied."""
        return ""

    def is_lie(self, view: ViewIn, move: Move) -> bool:
        return False

    def position(self, view: ViewIn) -> str:
        """How things stand, in place of the view's JSON. Its players' words are already quoted."""
        return ""

    def narrowed(self, view: ViewIn) -> Menu[Move] | None:
        """The legal moves that are worth a call, if not all. With none, a stand-in may move."""
        return None

    def unused(self, view: ViewIn) -> tuple[str, ...]:
        """The fields of moves that look blank, but that this table's options leave out."""
        return ()

    def redacted(self, view: ViewIn) -> Redacted | None:
        """What to show instead, where people could learn a secret from how the model behaves.

        It gets one call and no retry. A choice that the real view forbids is silently replaced.
        """
        return None


class Measure(NamedTuple):
    heading: str
    form: str
    """A number format."""
    meaning: str
    span: tuple[float, float] = (0, 1)
    """About the least and the most that a game could give, which a short run cannot rule out."""
    of_both: bool = False
    """Whether it tells of the opponent too, and so compares only against the same ones."""
    between: tuple[str, str] | None = None
    """Two earlier measures, if this is the first less the second and has no cases of its own."""


class Deed(NamedTuple):
    event: Event
    author: Literal["own", "house", "fallback"]
    """Who chose its move: a class or a model, a house bot, or a stand-in for a model."""
    belief: float | None = None
    """What was stated with that move, if this is its first event."""


Case = tuple[int, str, float, float]
"""A seat, a measure, an amount and what that is out of."""


class Scoring(Generic[StateIn, MoveIn, ViewIn, OptionsIn]):
    """Scores against the truth. A game that gives no subclass as its part has only ratings."""

    def measures(self, options: OptionsIn) -> Mapping[str, Measure]:
        """By their names in CSV and JSON."""
        return {}

    def doubt(self, view: ViewIn) -> str:
        """What a player is asked the probability of, with a move made now. Empty for nothing."""
        return ""

    def truth(
        self, state: StateIn, seat: int, move: MoveIn, later: Iterable[Event]
    ) -> Mapping[str, object]:
        """The hidden facts that bear on a move made in `state`, under the same names for all.

        `later` has what happened after the move's own event, secrets and all.
        """
        return {}

    def score(self, game: GameSoFar[StateIn, ViewIn], log: Sequence[Deed]) -> Iterable[Case]:
        """`log` has every event, secrets and all. The game may be unfinished."""
        return ()
