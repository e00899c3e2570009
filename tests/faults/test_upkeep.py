"""What time does to tables that nobody is using."""

import gc
import sqlite3
import weakref
from contextlib import closing

import pytest
from sqlalchemy import update

from parlour.storage.schema import events
from parlour.tables import limits
from parlour.tables.rooms import tend
from parlour.web.housekeeping import Housekeeper
from tests.support.rooms import SET_UP, rooms_at, sit_down, soon
from tests.support.servers import Server, eventually


async def test_an_idle_table_leaves_memory_and_comes_back_whole(tmp_path):
    async with rooms_at(tmp_path / "parlour.db", upkeep=False) as rooms:
        room = await sit_down(rooms, "faspeel", ["Ada"], ["normal"])
        code, table = room.table.code, weakref.ref(room.table)
        await room.play("Ada", 1, SET_UP, None)
        await soon(lambda: not rooms.is_busy(code))
        view = room.table.match.referee.view(0)
        tend(rooms, room)
        assert code in rooms.loaded
        room.last_used -= limits.IDLE_IN_MEMORY + 1
        tend(rooms, room)
        del room
        await soon(lambda: gc.collect() is not None and table() is None)
        assert (await rooms.find(code)).table.match.referee.view(0) == view


async def test_a_table_stays_in_memory_while_a_socket_or_a_bot_is_at_it(tmp_path):
    async with rooms_at(tmp_path / "parlour.db", pace=1_000, upkeep=False) as rooms:
        watched = await sit_down(rooms, "faspeel")
        pausing = await sit_down(rooms, "faspeel", ["Ada"], ["normal"])
        with watched.visit(None):
            for room in (watched, pausing):
                room.last_used -= limits.IDLE_IN_MEMORY + 1
                tend(rooms, room)
        assert list(rooms.loaded.values()) == [watched, pausing]


@pytest.mark.parametrize(
    ("keep_days", "kept"),
    [(None, {"new lobby", "new game", "old game"}), (30, {"new lobby", "new game"})],
)
async def test_old_lobbies_expire_but_games_only_with_a_retention(database, keep_days, kept):
    days_idle = {"new lobby": 6, "old lobby": 8, "new game": 29, "old game": 3_650}
    async with rooms_at(database, upkeep=False) as rooms:
        names = {}
        for name, days in days_idle.items():
            code = (await sit_down(rooms, "faspeel", start="game" in name)).table.code
            names[code] = name
            rooms.evict(code)
            aged = update(events).values(time=events.c.time - days * limits.DAY)
            await rooms.store.write(aged.where(events.c.code == code))
        await Housekeeper(rooms.store, keep_days=keep_days).clear_out()
        assert {name for code, name in names.items() if await rooms.store.log(code)} == kept


def test_a_server_with_keep_days_clears_out_as_it_starts(tmp_path):
    with Server(tmp_path / "parlour.db", "--keep-days", "30") as server:
        (old, _), (new, _) = server.table("faspeel"), server.table("faspeel")
        server.kill()
        with closing(sqlite3.connect(server.db, isolation_level=None)) as db:
            db.execute("UPDATE events SET time = time - 31 * 86400 WHERE code = ?", [old.code])
            server.start()
            eventually(lambda: db.execute("SELECT code FROM tables").fetchall() == [(new.code,)])
        assert [old.get().status_code, new.get().status_code] == [404, 200]
