"""How servers on one PostgreSQL database hear from each other, and notice a death."""

import asyncio
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress

import psycopg

from parlour.storage.database import Listener

CHANNEL = "parlour"
# The first halves of our advisory locks, which keep them apart from any other program's.
MIGRATING, BOTS, ALIVE = range(0x7061726C, 0x7061726F)
RETRY_SECONDS = 0.5
CHECKING_SECONDS = 1.0

_LIVING = f"""
    SELECT objid::text FROM pg_locks WHERE locktype = 'advisory' AND classid = {ALIVE}
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""


class Channel:
    """A server is alive for as long as its listening connection holds a lock in its name."""

    def __init__(self, connect: Callable[[], psycopg.Connection]) -> None:
        self.own_name = str(secrets.randbits(31))
        self._connect = connect
        self._closed = threading.Event()

    def listen(self, listener: Listener) -> None:
        arguments = (asyncio.get_running_loop(), listener)
        threading.Thread(target=self._keep_listening, args=arguments, daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _keep_listening(self, loop: asyncio.AbstractEventLoop, listener: Listener) -> None:
        while not self._closed.is_set():
            # A RuntimeError comes from an event loop that has closed.
            with suppress(psycopg.Error, RuntimeError), self._connect() as db:
                self._listen(db, loop.call_soon_threadsafe, listener)
            self._closed.wait(RETRY_SECONDS)

    def _listen(
        self, db: psycopg.Connection, deliver: Callable[..., object], listener: Listener
    ) -> None:
        db.execute(f"LISTEN {CHANNEL}")
        db.execute(f"SELECT pg_advisory_lock_shared({ALIVE}, {self.own_name})")
        known = _living(db)
        deliver(listener.on_connection)
        while not self._closed.is_set():
            for heard in db.notifies(timeout=CHECKING_SECONDS):
                match heard.payload.split(" ", 2):
                    # Our own writes count too, since the reply to a commit can be lost.
                    case [sender, code, notice] if sender != self.own_name or notice.isdecimal():
                        known.add(sender)  # it may not live to the next check
                        deliver(listener.on_notice, code, notice)
            living = _living(db)
            if known - living:
                deliver(listener.on_departure)
            known = living


def _living(db: psycopg.Connection) -> set[str]:
    return {name for (name,) in db.execute(_LIVING)}
