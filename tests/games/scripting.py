"""A match that rule tests can script in a line a move."""

import pytest

import parlour
from parlour import IllegalMove, InvalidInput


class Script:
    """Plays moves by their JSON `type`. Any other attribute is a field of the watcher's view."""

    def __init__(self, game, seats=2, **options):
        self.match = parlour.new(game, [f"Player {seat}" for seat in range(seats)], options, seed=1)

    def __getattr__(self, field):
        return self.view(None)[field]

    def view(self, seat):
        return parlour.to_json(self.match.view(seat))

    def events(self, kind, seat=None):
        return [event for event in self.view(seat)["log"] if event["type"] == kind]

    def offered(self, seat):
        return {move.type for move in self.match.legal_moves(seat)}

    def play(self, seat, kind, /, **fields):
        self.match.play(seat, {"type": kind, **fields})
        return self

    def refuses(self, seat, kind, /, **fields):
        """Asserts that the rules forbid a move, and gives their reason."""
        return self._fails(IllegalMove, seat, kind, fields)

    def rejects(self, seat, kind, /, **fields):
        """Asserts that a move is malformed, and gives the cause."""
        return self._fails(InvalidInput, seat, kind, fields)

    def _fails(self, error, seat, kind, fields):
        before = self.match.record(), self.view(seat), self.view(None)
        with pytest.raises(error) as caught:
            self.play(seat, kind, **fields)
        assert (self.match.record(), self.view(seat), self.view(None)) == before
        return str(caught.value)
