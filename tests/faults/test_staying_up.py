"""A server starts whatever a crash left behind, and goes on listening."""

import errno

import httpx

from parlour.storage import sqlite
from tests.support.rooms import store_at
from tests.support.servers import Server, eventually

# What asyncio does on Windows when a connection drops during the accept (cpython#93821).
DROPS_THE_LISTENER = """
import asyncio, sys
from parlour import cli
sys.modules["uvloop"] = None
def drop(loop, factory, listener, *_):
    del asyncio.SelectorEventLoop._accept_connection
    loop.remove_reader(listener)
    listener.close()
asyncio.SelectorEventLoop._accept_connection = drop
cli.main()
"""


def test_a_listener_that_the_system_closes_is_opened_again(tmp_path):
    def answers():
        try:
            return server.http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    with Server(tmp_path / "parlour.db", program=("-c", DROPS_THE_LISTENER)) as server:
        assert not answers()
        eventually(answers)


async def test_the_spare_room_is_used_to_start_on_a_full_disk(tmp_path, monkeypatch):
    def migrate_if_there_is_room(db):
        if spare.exists():
            raise OSError(errno.ENOSPC, "No space left on device")
        migrate(db)

    spare, migrate = tmp_path / "parlour.db-spare", sqlite.migrate
    spare.write_bytes(bytes(1_000))
    monkeypatch.setattr(sqlite, "migrate", migrate_if_there_is_room)
    async with store_at(tmp_path / "parlour.db") as store:
        assert await store.log("A") == []
