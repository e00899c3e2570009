"""A house in the test's own process, for what cannot be seen or arranged over HTTP."""

import asyncio
import time
from contextlib import asynccontextmanager

from parlour.storage.location import open_store
from parlour.tables import events, lobby
from parlour.web.housekeeping import Housekeeper

SET_UP = {"type": "setup", "show": "heads", "cover": "heads", "side": "tails", "secret": "heads"}


@asynccontextmanager
async def store_at(database):
    store = open_store(str(database))
    try:
        yield store
    finally:
        await store.close()


@asynccontextmanager
async def rooms_at(database, models=None, pace=0, upkeep=True):
    housekeeper = Housekeeper(open_store(str(database)), models, pace)
    try:
        housekeeper.start() if upkeep else housekeeper.database.listen(housekeeper)
        yield housekeeper.rooms
    finally:
        await housekeeper.close()


async def sit_down(rooms, game, names=("Ada", "Bo"), bots=(), start=True, **options):
    """A room at which each person's key is their name."""
    host, *others = names
    room = await rooms.open(lambda _: lobby.open_table(events.Setting(game, options), host, host))
    for name in others:
        await room.write(lambda table, name=name: lobby.join(table, name, name))
    for level in bots:
        await room.write(lambda table, level=level: lobby.seat_bot(table, host, level, bots))
    if start:
        await room.write(lambda table: lobby.start(table, host))
    return room


async def soon(check, seconds=30):
    """Gives the first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        await asyncio.sleep(0.005)
    return result
