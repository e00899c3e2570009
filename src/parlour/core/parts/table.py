"""What a table, its pages and the terminal need of a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from parlour.core.annotations import NONE, Annotations
from parlour.core.document import Document
from parlour.core.events import Event
from parlour.core.moves import Entry, Move
from parlour.core.own_types import OptionsIn, StateIn, StateOut, ViewIn, ViewOut
from parlour.core.reviewing import Verdict
from parlour.core.spelling import Ask

Puzzle = Any  # each game's is its own, and only passes through


class Chooser(Protocol[ViewIn]):
    def choose(self, view: ViewIn) -> Move | None: ...


Level = Callable[[int | None], Chooser[ViewIn]]
"""Makes one of the house's bots from a seed."""


class Bots(Protocol[ViewIn]):
    @property
    def LEVELS(self) -> Mapping[str, Level[ViewIn]]:  # noqa: N802
        """Weakest first."""


class Clock(Protocol[StateIn, OptionsIn]):
    def on_clock(self, state: StateIn) -> int | None:
        """The seat whose time is being kept."""

    def is_paused(self, state: StateIn) -> bool:
        """Whether that seat is kept waiting by business that is no part of its turn."""

    def time_allowed(self, options: OptionsIn) -> float | None:
        """The seconds on that clock."""

    def is_listening(self, state: StateIn, seat: int) -> bool:
        """Whether a seat has a say when that clock has run out."""


class Page(Protocol):
    """The package that holds a game's templates, which may use whatever else it defines."""

    __file__: str | None

    def stream_of(self, event: Event) -> str | None:
        """The list on the page, besides the history, to which an event adds an entry."""


class Terminal(Protocol[ViewIn]):
    def board(self, view: ViewIn) -> str:
        """A drawing of the position, at most 79 columns wide."""

    def guide(self, view: ViewIn) -> str:
        """What may be typed now."""

    def interpret(self, line: str, view: ViewIn, ask: Ask) -> Move | None:
        """The move that `line` means, or raises `InvalidInput`. It may `ask` for what is missing.

        It need not be legal: the referee says why not. None leaves the choice to the house.
        """


class GameSoFar(Protocol[StateOut, ViewOut]):
    """All that a referee knows of a game, for those who hold its record."""

    @property
    def players(self) -> tuple[str, ...]: ...

    @property
    def entries(self) -> Sequence[Entry]: ...

    @property
    def state(self) -> StateOut: ...

    def view(self, seat: int | None) -> ViewOut: ...

    def unveiled(self) -> list[Event]: ...


class Review(Protocol[StateIn, ViewIn]):
    def review(
        self, referee: GameSoFar[StateIn, ViewIn], annotations: Annotations = NONE
    ) -> Document:
        """What really happened in a game, which may be unfinished."""


class Coach(Protocol[StateIn, ViewIn]):
    """Judges single moves, for the moments with which a review opens."""

    def matters(self, events: Sequence[Event]) -> bool:
        """Whether a move is worth judging, from the two events that begin with it."""

    def judge(self, view: ViewIn, move: Move) -> Verdict: ...

    def foretell(self, state: StateIn, view: ViewIn, move: Move) -> str:
        """What would have come of a move, by the secrets as they were."""


class Guide(Protocol[ViewIn]):
    """A first game that teaches. The learner has seat 0, and the page's `guide.html` coaches."""

    @property
    def OPTIONS(self) -> Mapping[str, object]: ...  # noqa: N802

    @property
    def Tutor(self) -> Level[ViewIn]:  # noqa: N802
        """Plays every other seat, so that each idea comes up."""

    def first_move(self, view: ViewIn) -> Move | None:
        """The formality that is played for the learner at the start, if any."""


class Speech(Protocol[StateIn, OptionsIn]):
    """What is said aloud in a game, for a scribe to take down."""

    def is_aloud(self, options: OptionsIn) -> bool: ...

    def speaker(self, state: StateIn) -> int | None:
        """The seat whose words would be a move now."""

    def as_move(self, words: str) -> Move: ...


class Deck(Protocol):
    """The cards that a table deals, such as subjects. A host may bring their own."""

    LONGEST_CARD: int

    def built_in(self) -> Sequence[str]: ...

    def worded(self, text: str) -> str:
        """A built-in card as a message for the reader's language; any other text as it is."""

    def is_card(self, text: str) -> bool: ...

    def card_in(self, move: Move) -> str | None:
        """The card that a move uses up."""

    def with_card(self, move: Move, card: str) -> Move: ...


class Puzzles(Protocol):
    """A puzzle is a struct with a `grade`, and its JSON form includes the answer.

    The game's `page/puzzle.html` draws it with the macros `board`, `hint` and `solution`, and its
    `page/puzzle.js` works the page.
    """

    GRADES: range
    """From the easiest."""
    ANSWER_SCHEMA: dict[str, object]

    def make(self, seed: str, grade: int) -> Puzzle:
        """The same puzzle from the same seed, on any machine."""

    def hint(self, puzzle: Puzzle, notes: object) -> object:
        """The next step for someone whose page holds `notes`. Raises `InvalidInput`."""

    def chain(self, puzzle: Puzzle) -> Sequence[object]:
        """Every step to the answer."""

    def is_right(self, puzzle: Puzzle, answer: object) -> bool:
        """Raises `InvalidInput` for what does not fit `ANSWER_SCHEMA`."""

    def prompt(self, puzzle: Puzzle) -> str:
        """The puzzle and its rules, for a language model."""
