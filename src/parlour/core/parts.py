"""What a game may add to its rules, and what each such part must offer.

A part is usually a module, and has the same place in every game's folder.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from random import Random
from typing import Any, Generic, Literal, NamedTuple, Protocol, Self

from parlour.core.document import Document
from parlour.core.events import Event
from parlour.core.hosting import Hosting
from parlour.core.moves import Entry, Menu, Move
from parlour.core.own_types import MoveIn, OptionsIn, StateIn, ViewIn
from parlour.core.reviewing import NONE, Annotations, Verdict
from parlour.core.spelling import Ask

Array = Any  # NumPy's, which `core` does not import
Puzzle = Any  # each game's is its own, and only passes through


class Chooser(Protocol[ViewIn]):
    def choose(self, view: ViewIn) -> Move | None: ...


Level = Callable[[int | None], Chooser[ViewIn]]
"""Makes one of the house's bots from a seed."""


class Bots(Protocol[ViewIn]):
    @property
    def LEVELS(self) -> Mapping[str, Level[ViewIn]]:  # noqa: N802
        """Weakest first."""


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


class Review(Protocol[StateIn, ViewIn]):
    def review(self, state: StateIn, view: ViewIn, annotations: Annotations = NONE) -> Document:
        """What really happened in a game, which may be unfinished. The view is a watcher's."""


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


class Deck(Protocol):
    """The cards that a table deals, such as subjects. A host may bring their own."""

    LONGEST_CARD: int

    @property
    def BUILT_IN(self) -> Sequence[str]: ...  # noqa: N802

    def worded(self, text: str) -> str:
        """A built-in card as a message for the reader's language; any other text as it is."""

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

    def redacted(self, view: ViewIn) -> tuple[Any, str] | None:
        """A view and a position to show instead, where a model's manner could tell a secret.

        It gets one call and no retry. A choice that the real view forbids is silently replaced.
        """
        return None


class Measure(NamedTuple):
    heading: str
    meaning: str = ""
    form: str = ".0%"
    """A number format."""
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

    def score(self, state: StateIn, view: ViewIn, log: Sequence[Deed]) -> Iterable[Case]:
        """`log` has every event, secrets and all. The game may be unfinished."""
        return ()


class Observer(Protocol[ViewIn]):
    def observe(self, view: ViewIn) -> Sequence[float]:
        """Numbers from 0 to 1. Each view's log takes up where the last one's left off."""


class Games(Protocol):
    """Many games at once. All that goes in or out is a NumPy array with a row for each."""

    masks: Array
    """This alone has a row for each menu of moves that the game can offer."""

    def look(self) -> tuple[Array, Array, Array]:
        """Who is to move, what that seat's `Observer` would give, and its row of `masks`.

        Seats that may move in either order are asked lowest first.
        """

    def play(self, actions: Array, dice: Any) -> tuple[Array, Array]:
        """Plays legal actions. Gives the seats' rewards, and which games ended and restarted."""


class Batch(Protocol[OptionsIn]):
    @property
    def Games(self) -> Callable[[OptionsIn, int], Games]:  # noqa: N802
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


PLACES = {
    "hosting": "hosting:Hosting",
    "deck": "text.deck",
    "bots": "bots",
    "page": "page",
    "guide": "page.guide",
    "terminal": "text.terminal",
    "briefing": "text.briefing:Briefing",
    "puzzles": "analysis.puzzles",
    "review": "analysis.review",
    "coach": "analysis.coach",
    "scoring": "analysis.scoring:Scoring",
    "encoding": "analysis.encoding",
    "batch": "analysis.batch",
}
"""Each part's module. After a colon comes its class, where the part is an instance of one."""


def _none() -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class Parts(Generic[StateIn, MoveIn, ViewIn, OptionsIn]):
    """Each loads its part when called, so that refereeing a game never pays for studying it."""

    hosting: Callable[[], Hosting[StateIn, ViewIn, OptionsIn]] = Hosting
    deck: Callable[[], Deck | None] = _none
    bots: Callable[[], Bots[ViewIn] | None] = _none
    page: Callable[[], Page | None] = _none
    guide: Callable[[], Guide[ViewIn] | None] = _none
    puzzles: Callable[[], Puzzles | None] = _none
    terminal: Callable[[], Terminal[ViewIn] | None] = _none
    briefing: Callable[[], Briefing[ViewIn]] = Briefing
    review: Callable[[], Review[StateIn, ViewIn] | None] = _none
    coach: Callable[[], Coach[StateIn, ViewIn] | None] = _none
    scoring: Callable[[], Scoring[StateIn, MoveIn, ViewIn, OptionsIn]] = Scoring
    encoding: Callable[[], Encoding[ViewIn, OptionsIn] | None] = _none
    batch: Callable[[], Batch[OptionsIn] | None] = _none

    @classmethod
    def found_in(cls, package: str) -> Self:
        """Those that a game's package has in their `PLACES`."""
        return cls(**{name: cache(partial(_load, package, name)) for name in PLACES})


def _load(package: str, name: str) -> Any:
    place, _, kind = PLACES[name].partition(":")
    try:
        part = import_module(module := f"{package}.{place}")
    except ModuleNotFoundError as error:
        if not module.startswith(str(error.name)):  # the part is there, but lacks a library
            raise
        return getattr(Parts(), name)()
    return getattr(part, kind)() if kind else part
