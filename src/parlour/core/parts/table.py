"""What a table, its pages and the terminal need of a game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

from parlour.core.annotations import NONE, Annotations

if TYPE_CHECKING:
    from parlour.core.bots import HouseBot
    from parlour.core.document import Document
    from parlour.core.events import Event
    from parlour.core.moves import Move
    from parlour.core.referee import Referee
    from parlour.core.spelling import Ask


class Bots(Protocol):
    @property
    def LEVELS(self) -> Mapping[str, type[HouseBot[Any]]]:  # noqa: N802
        """Weakest first."""


class Clock(Protocol):
    def on_clock(self, state: Any) -> int | None:
        """The seat whose time is being kept."""

    def is_paused(self, state: Any) -> bool:
        """Whether that seat is kept waiting by business that is no part of its turn."""

    def time_allowed(self, options: Any) -> float | None:
        """The seconds on that clock."""

    def is_listening(self, state: Any, seat: int) -> bool:
        """Whether a seat has a say when that clock has run out."""


class Page(Protocol):
    """The package that holds a game's templates, which may use whatever else it defines."""

    __file__: str | None

    def stream_of(self, event: Event) -> str | None:
        """The list on the page, besides the history, to which an event adds an entry."""


class Terminal(Protocol):
    def board(self, view: Any) -> str:
        """A drawing of the position, at most 79 columns wide."""

    def guide(self, view: Any) -> str:
        """What may be typed now."""

    def interpret(self, line: str, view: Any, ask: Ask) -> Move | None:
        """The move that `line` means, or raises `InvalidInput`. It may `ask` for what is missing.

        It need not be legal: the referee says why not. None leaves the choice to the house.
        """


class Review(Protocol):
    def review(self, referee: Referee, annotations: Annotations = NONE) -> Document:
        """What really happened in a game, which may be unfinished."""


class Guide(Protocol):
    """A first game that teaches. The learner has seat 0, and the page's `guide.html` coaches."""

    @property
    def OPTIONS(self) -> Mapping[str, object]: ...  # noqa: N802

    @property
    def Tutor(self) -> type[HouseBot[Any]]:  # noqa: N802
        """Plays every other seat, so that each idea comes up."""

    def opening(self, view: Any) -> Move | None:
        """The formality that is played for the learner at the start, if any."""


class Speech(Protocol):
    """What is said aloud in a game, for a scribe to take down."""

    def is_aloud(self, options: Any) -> bool: ...

    def speaker(self, state: Any) -> int | None:
        """The seat whose words would be a move now."""

    def as_move(self, words: str) -> Move: ...
