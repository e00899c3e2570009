"""Which of a table's bots is asked next, worked out from the moves so that a restart agrees."""

from parlour.core.floor import Floor
from parlour.core.referee import Referee
from parlour.core.writing import to_json
from parlour.tables.match import TableMatch


class Turns:
    """A listener's pass is not stored, so it is inferred from who moved afterwards."""

    def __init__(self, match: TableMatch) -> None:
        self._match, referee = match, match.referee
        self._follower = Referee(referee.game, referee.players, to_json(referee.options))
        self._floor = Floor(self._follower)
        self._missed = len(referee.entries)

    def next(self) -> int | None:
        if self._match.called_off:
            return None
        bots = {seat for seat, person in enumerate(self._match.seats) if person.is_automatic}
        followed = self._follower.entries
        for seat, move in self._match.referee.entries[len(followed) :]:
            # A pass takes an instant, so one that we were not there to hear came before a person.
            if seat in bots or (seat is not None and len(followed) < self._missed):
                self._pass_the_floor_to(seat, bots)
            self._follower.enter(seat, move)
        return self._floor.next(bots)

    def passed(self, seat: int) -> None:
        """Notes that the seat which `next` named had nothing to add."""
        self._floor.heard(seat)

    def _pass_the_floor_to(self, mover: int, bots: set[int]) -> None:
        last = (mover, *self._follower.state.waiting_on)
        while (listener := self._floor.next(bots)) is not None and listener not in last:
            self._floor.heard(listener)
        self._floor.heard(mover)
