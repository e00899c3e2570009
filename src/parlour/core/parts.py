"""What a game may add to its rules, and what each such part must offer.

A part is usually a module. Its views, states and options are the game's own types, so they are
`Any` here; mypy checks the rest where the game hands its parts over.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Protocol

from parlour.core.hosting import Hosting

if TYPE_CHECKING:
    from parlour.core.bots import HouseBot
    from parlour.core.document import Document
    from parlour.core.events import Event
    from parlour.core.game import View
    from parlour.core.moves import Move
    from parlour.core.referee import Entry, Referee
    from parlour.core.spelling import Ask

Author = Literal["own", "house", "fallback"]
"""Who chose a move: a class or a model, a house bot in its own seat, or one in a model's."""


class Bots(Protocol):
    @property
    def LEVELS(self) -> Mapping[str, type[HouseBot[Any]]]:  # noqa: N802
        """Weakest first."""


class Clock(Protocol):
    def on_clock(self, state: Any) -> int | None:
        """The seat whose time is being kept."""

    def time_allowed(self, options: Any) -> float | None:
        """The seconds on that clock."""

    def is_listening(self, state: Any, seat: int) -> bool:
        """Whether a seat has a say when that clock has run out."""


class Deck(Protocol):
    """The cards that a table deals, such as subjects. A host may bring their own."""

    def built_in(self) -> Sequence[str]: ...

    def read(self, content: bytes) -> list[str]:
        """The cards in someone's file."""

    def is_card(self, text: str) -> bool: ...

    def card_in(self, move: Move) -> str | None:
        """The card that a move uses up."""

    def with_card(self, move: Move, card: str) -> Move: ...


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


class Briefing(Protocol):
    """A game, explained to a language model."""

    def rules(self, view: Any) -> str:
        """The rules, under this table's options."""

    def position(self, view: Any) -> str:
        """How things stand. The players' words in `view` are already quoted."""

    def offered(self, view: Any) -> Sequence[Move]:
        """The legal moves that are worth a call. With none, the house bot moves if it must."""

    def veil(self, view: Any) -> View | None:
        """A view to show instead, where the way that the model behaves could betray a secret.

        It gets one call and no retry. A choice that the real view forbids is silently replaced.
        """


class Review(Protocol):
    def review(self, referee: Referee) -> Document:
        """What really happened in a game."""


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


class Observer(Protocol):
    def observe(self, view: Any) -> Sequence[float]:
        """Numbers from 0 to 1. Each view's log takes up where the last one's left off."""


class Encoding(Protocol):
    """A game for two as numbers, for the research adapters."""

    LIMIT: str
    """The option that cuts a game short, which is also the `reason` of such an outcome."""
    SIZE: int
    """The length of an observation."""

    @property
    def Observer(self) -> type[Observer]: ...  # noqa: N802

    def longest(self, options: Any) -> int:
        """The most moves that the seats can make, when the option `LIMIT` is set."""

    def mark(self, view: Any) -> float | None:
        """What the pair has earned so far, from 0 to 1. None if they are rivals."""

    def imagine(self, view: Any, dice: Random) -> Iterator[Entry]:
        """The moves of some game that would have given this view."""


def _none() -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class Parts:
    """Each loads its part when called, so that refereeing a game never pays for studying it."""

    hosting: Callable[[], Hosting] = Hosting
    clock: Callable[[], Clock | None] = _none
    deck: Callable[[], Deck | None] = _none
    bots: Callable[[], Bots | None] = _none
    page: Callable[[], Page | None] = _none
    terminal: Callable[[], Terminal | None] = _none
    briefing: Callable[[], Briefing | None] = _none
    review: Callable[[], Review | None] = _none
    scoring: Callable[[], Scoring | None] = _none
    encoding: Callable[[], Encoding | None] = _none
