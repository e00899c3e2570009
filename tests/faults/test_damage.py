"""Damage is called by its name, and a disk or budget that is full can be cleared."""

import sqlite3
import time
from contextlib import closing, suppress
from secrets import token_urlsafe

import pytest

from parlour.core.errors import InvalidInput
from parlour.storage.location import open_store
from parlour.storage.protocol import Unavailable
from parlour.tables import events, lobby, playing
from tests.cli.conftest import command  # noqa: F401 (a fixture)
from tests.faults.test_outages import full_disk
from tests.support.rooms import SET_UP, rooms_at, sit_down, soon, store_at
from tests.support.servers import AFRESH, Server
from tests.support.tales import open_tale

AS_A_PAGE = {"Accept": "text/html"}


def test_a_damaged_file_is_no_outage_and_is_not_backed_up(tmp_path, command):  # noqa: F811
    with Server(tmp_path / "parlour.db", program=AFRESH) as server:
        teller, _ = open_tale(server)
        for _ in range(40):
            teller.play("narrate", text="And on I went. " * 60)
        server.process.terminate()
        server.process.communicate()
        with server.db.open("r+b") as file:
            file.seek(server.db.read_bytes().index(b"And on I went.") // 4_096 * 4_096)
            file.write(b"\xa5" * 2 * 4_096)
        server.start()
        refusal = teller.get().json()
        assert (refusal["status"], refusal["code"]) == (503, "database_damaged")
        assert "safe" not in refusal["detail"]
        assert server.log().count("restore a backup") == 1

        status, out, complaint = command("backup", tmp_path / "copy.db", "--db", server.db)
        assert (status, out) == (1, "")
        assert "it is damaged" in complaint
        assert not (tmp_path / "copy.db").exists()


async def test_a_backup_with_a_torn_table_is_kept_but_not_called_good(tmp_path, command):  # noqa: F811
    async with rooms_at(tmp_path / "parlour.db") as rooms:
        code = (await sit_down(rooms, "faspeel")).table.code
    with closing(sqlite3.connect(tmp_path / "parlour.db", isolation_level=None)) as db:
        db.execute("UPDATE events SET body = substr(body, 1, 9) WHERE sequence = 2")
    status, out, complaint = command("backup", tmp_path / "copy", "--db", tmp_path / "parlour.db")
    assert (status, out) == (1, "")
    assert f"damaged tables ({code})" in complaint
    assert (tmp_path / "copy").exists()


@pytest.mark.parametrize(
    "damage",
    ["substr(record, 1, 60)", "''", "'[]'", "replace(record, 'resign', 'gloat')"],
)
def test_a_damaged_replay_says_so(server, damage):
    ada, _ = server.table("faspeel")
    ada.play("resign")
    link = server.http.get(f"/t/{ada.code}/replay/1").headers["location"]
    with closing(sqlite3.connect(server.db, isolation_level=None)) as db:
        db.execute(f"UPDATE replays SET record = {damage} WHERE code = ?", [ada.code])
    for path in ("?step=1", "/review", "/game.md"):
        page = server.http.get(link + path, headers=AS_A_PAGE)
        assert page.status_code == 503
        assert "This replay is damaged" in page.text


def test_a_table_can_be_deleted_on_a_full_disk_and_play_then_goes_on(tmp_path):
    with Server(tmp_path / "parlour.db") as server:
        (teller, host), (ada, _) = open_tale(server), server.table("faspeel")
        for _ in range(20):
            teller.play("narrate", text="🎩" * 9_000)
        with full_disk(server):
            assert ada.send(SET_UP).json()["code"] == "disk_full"
            assert server.http.delete(host.path, headers=host.headers).status_code == 204
            ada.play(**SET_UP)
        assert host.get().status_code == 404


async def test_near_its_budget_a_server_takes_nothing_new_and_deletes_nothing(database):
    async def refused(request):
        with pytest.raises(Unavailable) as refusal:
            await request
        return refusal.value.code == "storage_full"

    def bring_deck(_):
        # Unlike one another, since PostgreSQL would compress them.
        return events.DeckBrought(tuple(token_urlsafe(300) for _ in range(250)), with_ours=True)

    async with rooms_at(database, upkeep=False) as rooms:
        rooms.store.budget.limit = 2**20
        in_hand = await sit_down(rooms, "faspeel")
        hoard = await sit_down(rooms, "munchausen", start=False)
        await rooms.store.measure()
        for _ in range(11):
            with suppress(Unavailable):
                await hoard.write(bring_deck)
        assert await refused(hoard.write(bring_deck))
        await rooms.store.measure()
        for _ in range(2):  # PostgreSQL's first measure is of its files, which overstate
            with suppress(Unavailable):
                for _ in range(999):
                    await hoard.write(lambda t: playing.talk(t, "Ada", "say", token_urlsafe(370)))
            await rooms.store.measure()
        assert await refused(sit_down(rooms, "faspeel"))
        await in_hand.play("Ada", 1, SET_UP, None)
        await in_hand.play("Bo", 1, {"type": "resign"}, None)
        assert len(await rooms.store.log(hoard.table.code)) == hoard.table.version
        await rooms.delete(hoard.table.code)
        await in_hand.write(lambda table: lobby.start(table, "Ada"))
        await sit_down(rooms, "faspeel")


async def test_a_pausing_bot_moves_though_the_clock_is_set_back(tmp_path, monkeypatch):
    async with rooms_at(tmp_path / "parlour.db", pace=0.2) as rooms:
        room = await sit_down(rooms, "faspeel", ["Ada"], ["normal"])
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() - 3_600)
        await soon(lambda: room.table.match.referee.state.waiting_on == (0,))


@pytest.mark.parametrize(
    "location",
    [
        "host=db user=u password=hunter2",
        "password=hunter2://x",
        "Server=db;Password=hunter2",
        "u:hunter2@db/parlour",
        "postgresql:/u:hunter2@db/parlour",
    ],
)
def test_a_connection_string_makes_no_file_and_is_not_repeated(location, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InvalidInput, match="postgresql://USER") as refusal:
        open_store(location)
    assert "hunter2" not in str(refusal.value)
    assert not list(tmp_path.iterdir())


async def test_postgresql_may_hold_other_tables_too(postgres):
    url = postgres.database()
    with postgres.connect(url) as db:
        db.execute("CREATE TABLE recipes AS SELECT 'trifle' AS name")
        for _ in range(2):
            async with store_at(url) as store:
                assert await store.log("A") == []
        assert db.execute("SELECT * FROM recipes").fetchall() == [("trifle",)]
