"""What time does to tables that nobody is using."""

import gc
import sqlite3
import weakref
from contextlib import closing

import pytest
from sqlalchemy import update

from parlour.storage.schema import events
from parlour.tables import limits, rounds
from tests.support.houses import SET_UP, house_at, sit_down, soon
from tests.support.servers import Server, eventually


async def test_an_idle_table_leaves_memory_and_comes_back_whole(tmp_path):
    async with house_at(tmp_path / "parlour.db", rounds=False) as house:
        room = await sit_down(house, "faspeel", ["Ada"], ["normal"])
        code, table = room.table.code, weakref.ref(room.table)
        await room.play("Ada", 1, SET_UP, None)
        await soon(lambda: not house.is_busy(code))
        view = room.table.sitting.referee.view(0)
        rounds.look_in(house, room)
        assert code in house.rooms
        room.last_used -= limits.IDLE_IN_MEMORY + 1
        rounds.look_in(house, room)
        del room
        await soon(lambda: gc.collect() is not None and table() is None)
        assert (await house.find(code)).table.sitting.referee.view(0) == view


async def test_a_table_stays_in_memory_while_a_socket_or_a_bot_is_at_it(tmp_path):
    async with house_at(tmp_path / "parlour.db", pace=1_000, rounds=False) as house:
        watched = await sit_down(house, "faspeel")
        pausing = await sit_down(house, "faspeel", ["Ada"], ["normal"])
        with watched.visit(None):
            for room in (watched, pausing):
                room.last_used -= limits.IDLE_IN_MEMORY + 1
                rounds.look_in(house, room)
        assert list(house.rooms.values()) == [watched, pausing]


@pytest.mark.parametrize(
    ("keep_days", "kept"),
    [(None, {"new lobby", "new game", "old game"}), (30, {"new lobby", "new game"})],
)
async def test_old_lobbies_expire_but_games_only_with_a_retention(database, keep_days, kept):
    days_idle = {"new lobby": 6, "old lobby": 8, "new game": 29, "old game": 3_650}
    async with house_at(database, rounds=False) as house:
        names = {}
        for name, days in days_idle.items():
            code = (await sit_down(house, "faspeel", start="game" in name)).table.code
            names[code] = name
            house.evict(code)
            aged = update(events).values(time=events.c.time - days * limits.DAY)
            await house.store.write(aged.where(events.c.code == code))
        await rounds.clear_out(house, keep_days)
        assert {name for code, name in names.items() if await house.store.log(code)} == kept


def test_a_server_with_keep_days_clears_out_as_it_starts(tmp_path):
    with Server(tmp_path / "parlour.db", "--keep-days", "30") as server:
        (old, _), (new, _) = server.table("faspeel"), server.table("faspeel")
        server.kill()
        with closing(sqlite3.connect(server.db, isolation_level=None)) as db:
            db.execute("UPDATE events SET time = time - 31 * 86400 WHERE code = ?", [old.code])
            server.start()
            eventually(lambda: db.execute("SELECT code FROM tables").fetchall() == [(new.code,)])
        assert [old.get().status_code, new.get().status_code] == [404, 200]
