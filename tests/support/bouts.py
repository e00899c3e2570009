"""Seeded games between two bots, for the tests and the benchmarks of their strength."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import parlour

Maker = Callable[[int], parlour.Bot]
"""Makes a player from a seed."""


def house(game: str, level: str) -> Maker:
    return lambda seed: parlour.bot(game, level, seed)


def play(
    game: str, bots: Sequence[parlour.Bot], seed: int, options: Mapping[str, Any] | None = None
) -> parlour.Match:
    """A whole game between two bots, given in the order of their seats."""
    match = parlour.new(game, ["Ada", "Bo"], options, seed)
    while match.waiting_on:
        seat = match.waiting_on[0]
        match.play(seat, bots[seat].choose(match.view(seat)))
    return match


class Bout(NamedTuple):
    """A finished match, and the seat of the player who is being measured."""

    match: parlour.Match
    seat: int

    @property
    def score(self) -> float:
        """1 for a win, a half for a shared one or a draw, and 0 for a loss."""
        assert self.match.outcome
        winners = self.match.outcome.winners
        return float(self.seat in winners) if len(winners) == 1 else 0.5


def bouts(
    game: str,
    player: Maker,
    rival: Maker,
    games: int,
    options: Mapping[str, Any] | None = None,
    start: int = 0,
) -> Iterator[Bout]:
    """Seeded games between fresh bots, who take turns to sit in seat 0 and so to open."""
    for number in range(start, start + games):
        seat = number % 2
        pair = [player(3 * number), rival(3 * number + 1)]
        yield Bout(play(game, pair[::-1] if seat else pair, 3 * number + 2, options), seat)
