"""A game against the house, ready to play at one tap."""

from parlour.core.bots import house_bot
from parlour.tables import lobby
from parlour.tables.bots.roster import Roster
from parlour.tables.checks import in_play
from parlour.tables.room import Room


async def begin(room: Room, roster: Roster, key: str, level: str) -> None:
    """Fills a new table with bots, starts it, and plays the visitor's opening formalities."""
    game = room.table.game
    while len(room.table.seats) < game.seats[0]:
        await room.write(lambda table: lobby.seat_bot(table, key, level, roster.levels(game)))
    await room.write(lambda table: lobby.start(table, key))
    match = in_play(room.table)
    if (view := match.referee.view(0)).phase == match.hosting.quick_phase:
        await room.play(key, "quick", await roster.consult(house_bot(game), view), None)
