"""What language models and the arena need of a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

if TYPE_CHECKING:
    from parlour.core.game import View
    from parlour.core.moves import Move
    from parlour.core.referee import Referee

Author = Literal["own", "house", "fallback"]
"""Who chose a move: a class or a model, a house bot in its own seat, or one in a model's."""


class Veil(NamedTuple):
    view: View
    position: str


class Briefing(Protocol):
    """A game, explained to a language model."""

    def rules(self, view: Any) -> str:
        """The rules, under this table's options."""

    def position(self, view: Any) -> str:
        """How things stand. The players' words in `view` are already quoted."""

    def offered(self, view: Any) -> Sequence[Move]:
        """The legal moves that are worth a call. With none, the house bot moves if it must."""

    def veil(self, view: Any) -> Veil | None:
        """What to show instead, where people could learn a secret from how the model behaves.

        It gets one call and no retry. A choice that the real view forbids is silently replaced.
        """


class Scoring(Protocol):
    @property
    def MEASURES(self) -> Mapping[str, tuple[str, str, str]]:  # noqa: N802
        """By the name in CSV and JSON: a heading, a number format and what it means."""

    def score(
        self, referee: Referee, authors: Sequence[Author]
    ) -> Iterable[tuple[int, str, float, float]]:
        """Cases, each a seat, a measure, an amount and what that is out of.

        `authors` has one entry for each event of `referee.unveiled()`. The game may be unfinished.
        """
