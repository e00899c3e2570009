"""A disk that fills, and a database that goes away."""

import asyncio
import resource
from contextlib import contextmanager

import pytest

from parlour.storage.protocol import Unavailable
from tests.support.rooms import SET_UP, rooms_at, sit_down, soon, store_at
from tests.support.servers import Server, eventually
from tests.support.tales import line_to, open_tale, passage, passages


@contextmanager
def full_disk(server):
    """The system refuses to let the server make its journal any longer."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a running process.")
    size = server.db.with_name(f"{server.db.name}-wal").stat().st_size
    _, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, most))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


def test_on_a_full_disk_moves_are_refused_and_then_play_goes_on(tmp_path):
    with Server(tmp_path / "parlour.db") as server:
        teller, listener = open_tale(server)
        with line_to(listener) as listening:
            teller.play("narrate", text="before")
            before = teller.look()
            with full_disk(server):
                for refused in (
                    teller.send(passage("never sent again")),
                    teller.send(passage("sent again"), id="again"),
                    server.http.post("/api/tables", json={"game": "faspeel", "name": "Di"}),
                ):
                    assert refused.status_code == 503
                    assert "disk is full" in refused.json()["detail"]
                assert teller.look() == before
            teller.send(passage("sent again"), id="again").raise_for_status()
            listening.hear("sent again")
            assert listening.passages == ["before", "sent again"]
        in_memory = teller.look()
        server.restart()
        assert teller.look() == in_memory
        assert server.log().count("The database is failing") == 1
        assert "The database is working again" in server.log()


def test_a_bot_that_met_a_full_disk_moves_by_itself_afterwards(tmp_path):
    with Server(tmp_path / "parlour.db", pace=2) as server:
        while True:  # until the disk has filled during the bot's pause, which is nearly always
            (ada,) = server.table("faspeel", ["Ada"], bots=["normal"])
            with full_disk(server):
                table = ada.look()
                if 1 in table["waiting_on"]:
                    eventually(lambda: "The database is failing" in server.log())
                    assert ada.look() == table
                    break
        assert ada.look(after=table["version"])["waiting_on"] == [0]


def test_with_the_database_down_moves_are_refused_and_then_play_goes_on(postgres):
    with Server(postgres.database()) as server:
        teller, listener = open_tale(server)
        with line_to(teller) as telling, line_to(listener) as listening:
            telling.send(1, passage("before"))
            with stopped(postgres):
                by_socket = telling.send(2, passage("sent again"))["error"]
                by_request = teller.send(passage("never sent again")).json()
                for refusal in (by_socket, by_request):
                    assert refusal["status"] == 503
                    assert "database is not answering" in refusal["detail"]
                assert server.http.get("/healthz").status_code == 503
            assert "version" in telling.send(2, passage("sent again"))
            listening.hear("sent again")
        assert listening.passages == passages(teller.look()) == ["before", "sent again"]
        assert server.http.get("/healthz").status_code == 200


async def test_each_outage_is_logged_once_though_a_server_only_reads(postgres, caplog):
    async with store_at(postgres.database()) as store:
        for _ in range(2):
            with stopped(postgres):
                for _ in range(2):
                    with pytest.raises(Unavailable):
                        await store.log("A")
            await store.log("A")
    assert caplog.text.count("is failing") == caplog.text.count("is working again") == 2


async def test_a_commit_that_lands_after_its_refusal_reaches_memory_and_is_not_replayed(
    postgres, monkeypatch
):
    url = postgres.database()
    async with rooms_at(url, upkeep=False) as rooms:
        room = await sit_down(rooms, "faspeel")
        version = room.table.version
        with postgres.connect(url) as other, other.transaction():
            other.execute("LOCK TABLE events IN EXCLUSIVE MODE")
            with monkeypatch.context() as hurried:
                hurried.setattr("parlour.storage.postgres.PATIENCE_SECONDS", 0.3)
                with pytest.raises(Unavailable, match="not answering"):
                    await room.play("Ada", 1, SET_UP, None)
            await room.catch_up()
            assert room.table.version == version
            while not postgres.run("SELECT 1 FROM pg_locks WHERE NOT granted"):
                await asyncio.sleep(0.02)
        await soon(lambda: room.table.version == version + 1)
        assert await room.play("Ada", 1, SET_UP, None) == version + 1
        assert len(await rooms.store.log(room.table.code)) == version + 1
