"""Who sits where, in a new game or a resumed one. A bot's `kind` is its level or its model."""

from collections.abc import Sequence

from parlour.core.bots import HOUSE_LEVEL
from parlour.core.errors import InvalidInput
from parlour.core.game import Game
from parlour.core.match import checked_seat
from parlour.core.referee import Referee, wrong_player_count
from parlour.terminal import company


def begin(
    game: Game,
    name: str | None,
    seat: int,
    players: int | None,
    bots: Sequence[str],
    options: object,
) -> tuple[Referee, list[str]]:
    """A new game with the person at `seat`, and the kinds of the others."""
    players = max(game.seats[0], len(bots) + 1) if players is None else players
    if players not in game.seats:
        raise InvalidInput(wrong_player_count(game, players))
    name = "Guest" if name is None else " ".join(name.split())
    kinds = company.kinds_for(players - 1, bots)
    names = company.names_for(kinds, name)
    names.insert(checked_seat(seat, players), name)
    return Referee(game, names, options), kinds


def resume(referee: Referee, seat: int | None, bots: Sequence[str]) -> tuple[int, list[str]]:
    """The person's seat and the kinds of the others, read from their names unless given."""
    named = [company.kind_in(name) for name in referee.players]
    if seat is None:
        seat = named.index(None) if None in named else 0
    del named[checked_seat(seat, len(named))]
    return seat, company.kinds_for(len(named), bots or [kind or HOUSE_LEVEL for kind in named])
