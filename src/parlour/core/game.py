"""What a game must provide to be refereed, served and studied."""

import pkgutil
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Generic, Protocol, Self

from msgspec import Meta, Struct
from msgspec.structs import replace
from typing_extensions import TypeForm, TypeVar

from parlour.core.data import read, read_known
from parlour.core.errors import InvalidInput
from parlour.core.events import Event, Log, Outcome, Secret
from parlour.core.moves import LONGEST_LISTING, Menu, Move
from parlour.core.own_types import EventIn, MoveIn, ViewIn
from parlour.core.parts import Parts

# The upper bound keeps a number exact in every JSON reader.
Count = Annotated[int, Meta(ge=1, le=2**53)]
OneOfTwo = Annotated[int, Meta(ge=0, le=1)]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's house rules. Each has a default."""


class State(Struct, frozen=True, kw_only=True):
    """The whole truth of a game, secrets included. It never leaves the referee.

    Nobody is awaited only at the end, or when it is chance's move.
    """

    waiting_on: tuple[int, ...]
    outcome: Outcome | None = None
    news: tuple[Event | Secret, ...] = ()  # what the last move made happen

    def emit(self, *events: Event | Secret, **changes: object) -> Self:
        """This state with `changes` made and `events` added to its news."""
        return replace(self, news=self.news + events, **changes)


T = TypeVar("T")


def with_seat(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """`values`, which has one entry a seat, with that of `seat` replaced."""
    return (*values[:seat], value, *values[seat + 1 :])


class View(Struct, frozen=True, kw_only=True):
    """What one seat may know. `seat` is None for a watcher."""

    game: str
    seat: int | None
    players: tuple[str, ...]
    phase: str
    waiting_on: tuple[int, ...]
    outcome: Outcome | None
    legal_moves: Menu[Move]
    log: Log[Event]
    log_from: int


class Wording(Protocol[EventIn, MoveIn, ViewIn]):
    """A game's one voice, shared by the pages, the terminal and language models."""

    def tell(self, event: EventIn, view: ViewIn) -> str:
        """An event from `view`'s log, as a sentence."""

    def status(self, view: ViewIn) -> str:
        """What this seat is to do, or whom it is waiting for."""

    def label(self, move: MoveIn, view: ViewIn) -> str:
        """A legal move, as the words on its button."""


class OpenFloor(Struct, frozen=True):
    """A moment at which `seats`, who are not awaited, might want to speak."""

    moment: Hashable
    seats: tuple[int, ...]


def _phase_if_awaited(state: Any, seat: int) -> Hashable:
    return state.phase if seat in state.waiting_on else None


StateT = TypeVar("StateT", bound=State, default=Any)
MoveT = TypeVar("MoveT", bound=Move, default=Any)
ViewT = TypeVar("ViewT", bound=View, default=Any)
OptionsT = TypeVar("OptionsT", bound=Options, default=Any)
EventT = TypeVar("EventT", bound=Event, default=Any)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[StateT, MoveT, ViewT, OptionsT, EventT]):
    """A game's rules, as pure functions of its own types. A bare `Game` is any game."""

    name: str
    title: str
    blurb: str
    package: str  # where a worker process finds the game again
    seats: range
    options_type: type[OptionsT]
    move_type: TypeForm[MoveT]  # the union of its moves, chance's included
    event_type: TypeForm[EventT]  # the union of its events
    view_type: type[ViewT]
    wording: Wording[EventT, MoveT, ViewT]
    parts: Parts[StateT, MoveT, ViewT, OptionsT] = field(default_factory=Parts)

    start: Callable[[int, OptionsT], StateT]
    """The first state for so many seats and these options."""
    legal_moves: Callable[[StateT, int], Menu[Move]]
    apply: Callable[[StateT, Any, MoveT], StateT]
    """The state after a seat's move, or raises `IllegalMove`. Chance's seat, if any, is None."""
    see: Callable[[StateT, int | None], Mapping[str, object]]
    """The game's own fields of a seat's view."""

    chance: Sequence[Move] = ()
    """Chance's moves, all equally likely."""
    every_move: Sequence[Move] = ()
    """All moves that a seat could ever make, in a game where they can be counted."""
    asked: Callable[[StateT, int], Hashable] = _phase_if_awaited
    """A public value that changes just when what a seat is being asked does."""
    open_floor: Callable[[StateT | ViewT], OpenFloor | None] = lambda state: None
    """Who may speak unawaited now. It is public, so it is read from a state or a view alike."""

    def read_options(self, options: object) -> Options:
        given = {} if options is None else options
        return read(given, self.options_type, f"An option of {self.title}")

    def read_move(self, move: object) -> Move:
        """A typed move or its JSON form, checked for shape but not for legality."""
        if isinstance(move, Move):
            try:  # every move comes this way, and `suppress` would add a tenth to its cost
                return self._known[move]
            except (KeyError, TypeError):  # a move with a list in it has no hash
                pass
        typed = read(move, self.move_type, "That move")
        return self._known.get(typed, typed)

    def read_view(self, data: Mapping[str, Any]) -> View:
        """A view from its JSON form, less any field, move or event that a later release added."""
        spelt_out: dict[Move, None] = {}  # once each, though two may differ in a new field
        abridged: list[Move] = []
        for listed in data["legal_moves"]:
            if move := read_known(listed, self.move_type):
                spelt_out[move] = None
            elif len(family := self._every_move.of(listed["type"])) > LONGEST_LISTING:
                abridged += family
        menu = Menu([*abridged, *spelt_out])
        events = (read_known(event, self.event_type) for event in data["log"])
        log: Log[Event] = Log([*filter(None, events)])
        if view := read_known({**data, "legal_moves": menu, "log": log}, self.view_type):
            return view
        raise InvalidInput(f"This game of {self.title} needs a newer Parlour: upgrade to play it.")

    @cached_property
    def _every_move(self) -> Menu[Move]:
        return Menu(self.every_move)

    @cached_property
    def _known(self) -> dict[Move, Move]:
        return {move: move for move in self.every_move}

    def __reduce__(self) -> tuple[object, ...]:
        # By reference, so that a game can go to a worker process.
        return pkgutil.resolve_name, (f"{self.package}:GAME",)
