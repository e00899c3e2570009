"""What happens in a game, and each seat's log of it."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar, cast, overload

from msgspec import Struct

from parlour.core.moves import Tagged


class Outcome(Struct, frozen=True):
    """How a game ended."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str


class Event(Tagged, frozen=True):
    """Something that a seat saw happen."""


class Act(Event, frozen=True):
    """Something that one seat did."""

    seat: int


class Resigned(Act, frozen=True, tag="resigned"):
    pass


class Ended(Event, frozen=True, tag="ended"):
    outcome: Outcome


class Secret(Struct, frozen=True, gc=False):
    """An event with two faces: `private` for `seats`, and `public` for everyone else.

    Everyone sees one face or the other, so all logs keep step and a length betrays nothing.
    """

    seats: tuple[int, ...]
    private: Event
    public: Event


EventT = TypeVar("EventT", bound=Event, covariant=True)


class Log(Sequence[EventT], Generic[EventT]):
    """The events that one seat saw: a fixed window on a history that only grows."""

    __slots__ = ("_seen", "_window")

    def __init__(self, seen: Sequence[Event], start: int = 0) -> None:
        self._seen = cast(Sequence[EventT], seen)
        self._window = range(start, len(seen))

    @overload
    def __getitem__(self, index: int) -> EventT: ...
    @overload
    def __getitem__(self, index: slice) -> list[EventT]: ...
    def __getitem__(self, index: int | slice) -> EventT | list[EventT]:
        if isinstance(index, slice):
            return [self._seen[at] for at in self._window[index]]
        return self._seen[self._window[index]]

    def __iter__(self) -> Iterator[EventT]:
        return map(self._seen.__getitem__, self._window)

    def __len__(self) -> int:
        return len(self._window)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Log({list(self)})"
