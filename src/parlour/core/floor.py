"""Who is asked to move next, wherever a program has to do the asking."""

from collections.abc import Container, Hashable
from typing import Protocol

from parlour.core.game import Game, State, View


class _Followed(Protocol):
    """A referee, or a seat that follows the game through its views."""

    @property
    def game(self) -> Game: ...

    @property
    def state(self) -> State | View: ...


class Floor:
    """Offers an open floor to every listener once, before the awaited seats go on.

    Munchausen's listeners are never awaited, so without this a bot could never interrupt.
    """

    def __init__(self, followed: _Followed) -> None:
        self._followed = followed
        self._moment: Hashable = None
        self._offered: set[int] = set()
        self._open = False

    def next(self, among: Container[int | None] | None = None) -> int | None:
        """The seat to ask, of those `among`. It may pass only if it is not awaited."""
        state = self._followed.state
        seats = list(state.waiting_on)
        open_floor = self._followed.game.open_floor(state)
        self._open = open_floor is not None
        if open_floor:
            if open_floor.moment != self._moment:
                self._moment, self._offered = open_floor.moment, set()
            seats[:0] = [seat for seat in open_floor.seats if seat not in self._offered]
        return next((seat for seat in seats if among is None or seat in among), None)

    def heard(self, seat: int) -> None:
        """Notes that the seat which `next` named has moved or passed."""
        if self._open:  # answering a motion or a challenge is not having the floor
            self._offered.add(seat)

    def skip_to(self, mover: int, among: Container[int | None]) -> None:
        """Notes that `mover` is about to move, so the listeners who were due first have passed."""
        last = (mover, *self._followed.state.waiting_on)
        while (listener := self.next(among)) is not None and listener not in last:
            self.heard(listener)
        self.heard(mover)
