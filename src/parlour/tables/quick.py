"""A game against the house, ready to play at one tap."""

from parlour.core.bots import house_bot
from parlour.tables import lobby
from parlour.tables.room import Room
from parlour.tables.roster import Roster
from parlour.tables.standing import in_play


async def begin(room: Room, roster: Roster, key: str, level: str) -> None:
    """Fills a new table with bots, starts it, and plays the visitor's opening formalities."""
    game = room.table.game
    while len(room.table.seats) < game.seats[0]:
        await room.write(lambda table: lobby.seat_bot(table, key, level, roster.levels(game)))
    await room.write(lambda table: lobby.start(table, key))
    sitting = in_play(room.table)
    if (view := sitting.referee.view(0)).phase == sitting.customs.quick_phase:
        await room.play(key, "quick", await roster.consult(house_bot(game), view), None)
