"""A game against the house, ready to play at one tap."""

from parlour.core.bots import house_bot
from parlour.tables import lobby, playing
from parlour.tables.bots.roster import Roster
from parlour.tables.checks import require_play
from parlour.tables.room import Room


async def begin(room: Room, roster: Roster, key: str, level: str) -> None:
    """Fills a new table with bots, starts it, and plays the visitor's opening formalities."""
    game = room.table.game
    while len(room.table.seats) < game.seats[0]:
        await room.write(lambda table: lobby.seat_bot(table, key, level, roster.levels(game)))
    await room.write(lambda table: lobby.start(table, key))
    match = require_play(room.table)
    view, guide = match.referee.view(0), game.parts.guide()
    if room.table.is_guided and guide:
        first_move = guide.first_move(view)
    elif view.phase == match.hosting.quick_phase:
        first_move = (await roster.consult(house_bot(game), game, view)).move
    else:
        first_move = None
    if first_move:
        is_dealt = not room.table.is_guided
        await room.write(
            lambda t: playing.move(t, key, "quick", first_move, None, by_house=is_dealt)
        )
