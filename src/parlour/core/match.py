"""The face that a game shows to Python programs."""

from collections.abc import Sequence
from random import Random
from typing import Any

from parlour.core import records
from parlour.core.data import checked_seat, checked_seed
from parlour.core.events import Outcome
from parlour.core.referee import Referee


class Match:
    """One game in progress. Get one from `parlour.new` or `parlour.load`."""

    def __init__(self, referee: Referee, seed: int | None = None) -> None:
        self._referee = referee
        self._seats = len(referee.players)
        self._dice = Random(checked_seed(seed))
        referee.settle(self._dice)

    @property
    def waiting_on(self) -> tuple[int, ...]:
        """The seats whose move is awaited, ascending. Empty at the end."""
        return self._referee.state.waiting_on

    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self._referee.state.outcome

    def legal_moves(self, seat: int) -> Sequence[Any]:
        """The typed moves open to `seat`. One with free text is a template, legal once filled."""
        return self._referee.legal_moves(checked_seat(seat, self._seats)).moves

    def play(self, seat: int, move: object) -> None:
        """Plays a typed move or its JSON form.

        Raises `InvalidInput` if it is malformed and `IllegalMove` if the rules forbid it now.
        Either way the match is unchanged.
        """
        referee = self._referee
        referee.play(checked_seat(seat, self._seats), referee.game.read_move(move), self._dice)

    def view(self, seat: int | None) -> Any:
        """What `seat` may know, as the game's own `View`. None is a watcher."""
        return self._referee.view(None if seat is None else checked_seat(seat, self._seats))

    def record(self) -> dict[str, Any]:
        """The game so far as plain JSON data, secrets included."""
        return records.write(self._referee)
