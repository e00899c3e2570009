"""What language models and the arena need of a game."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, Literal, NamedTuple, Protocol

from parlour.core.moves import Move
from parlour.core.own_types import MoveIn, OptionsIn, StateIn, ViewIn, ViewOut
from parlour.core.parts.table import GameSoFar

Author = Literal["own", "house", "fallback"]
"""Who chose a move: a class or a model, a house bot, or a stand-in for a model."""


class Veil(NamedTuple, Generic[ViewOut]):
    view: ViewOut
    position: str


class Briefing(Protocol[ViewIn]):
    """A game, explained to a language model."""

    def rules(self, view: ViewIn) -> str:
        """The rules, under this table's options."""

    def position(self, view: ViewIn) -> str:
        """How things stand. The players' words in `view` are already quoted."""

    def offered(self, view: ViewIn) -> Sequence[Move]:
        """The legal moves that are worth a call. With none, a stand-in moves if it must."""

    def veil(self, view: ViewIn) -> Veil | None:
        """What to show instead, where people could learn a secret from how the model behaves.

        It gets one call and no retry. A choice that the real view forbids is silently replaced.
        """


class Measure(NamedTuple):
    heading: str
    form: str
    """A number format."""
    meaning: str
    span: tuple[float, float] = (0, 1)
    """About the least and the most that a game could give, which a short run cannot rule out."""
    between: tuple[str, str] | None = None
    """Two earlier measures, if this is the first less the second and has no cases of its own."""


Case = tuple[int, str, float, float]
"""A seat, a measure, an amount and what that is out of."""


class Scoring(Protocol[StateIn, MoveIn, ViewIn, OptionsIn]):
    def measures(self, options: OptionsIn) -> Mapping[str, Measure]:
        """By their names in CSV and JSON."""

    def doubt(self, state: StateIn) -> str:
        """What a player is asked the probability of, with a move made now. Empty for nothing."""

    def truth(self, state: StateIn, seat: int, move: MoveIn) -> Mapping[str, object]:
        """The hidden facts that bear on a move about to be made, under the same names for all."""

    def score(
        self,
        referee: GameSoFar[StateIn, ViewIn],
        authors: Sequence[Author],
        beliefs: Mapping[int, float],
    ) -> Iterable[Case]:
        """The game may be unfinished.

        `authors` has one entry for each event of `referee.unveiled()`, and `beliefs` has each
        stated probability under the index of its move's first event.
        """
