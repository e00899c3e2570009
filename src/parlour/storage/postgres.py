"""A database that any number of servers share."""

import asyncio
import secrets
import threading
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, create_engine
from sqlalchemy.exc import SQLAlchemyError

from parlour.storage.errors import Unavailable
from parlour.storage.migrating import migrate
from parlour.storage.store import Listener, Row, Store, cause_of

CHANNEL = "parlour"
_NOTIFY = f"SELECT pg_notify('{CHANNEL}', notice) FROM unnest(%s::text[]) AS notice"
_LOCKS = 0x7061726C  # "parl": keeps our advisory locks apart from any other program's
_RETRY_SECONDS = 0.5
# A database that has vanished must be an error within seconds, and not a hang.
_IMPATIENCE = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 10}


class PostgresStore(Store):
    shared = True
    _placeholder = "%s"

    def __init__(self, url: str) -> None:
        try:
            self._address: dict[str, Any] = {**_IMPATIENCE, **conninfo_to_dict(url)}
        except psycopg.Error:  # its message would repeat the password
            raise Unavailable("The database URL is malformed.") from None
        engine = create_engine(
            "postgresql+psycopg://", creator=self._connect, pool_pre_ping=True, hide_parameters=True
        )
        super().__init__(engine)
        self._name = secrets.token_hex(4)
        self._closed = threading.Event()
        self._aside = ThreadPoolExecutor(1, "parlour-aside")
        self._aside_connection: psycopg.Connection[Any] | None = None
        try:
            with engine.begin() as db:
                db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCKS}, 0)")  # one at a time
                migrate(db)
        except (SQLAlchemyError, Unavailable) as error:
            engine.dispose()
            raise Unavailable(f"Cannot use the database: {cause_of(error)}.") from None

    def listen(self, listener: Listener) -> None:
        arguments = (asyncio.get_running_loop(), listener)
        threading.Thread(target=self._listen, args=arguments, daemon=True).start()

    def announce(self, code: str, notice: str) -> None:
        if not self._closed.is_set():
            self._aside.submit(self._ask, _NOTIFY, [f"{self._name} {code} {notice}"])

    @asynccontextmanager
    async def claim(self, code: str) -> AsyncIterator[None]:
        # The lock dies with its server. It saves work only: the log's key is what keeps order.
        lock = f"SELECT pg_try_advisory_lock({_LOCKS}, hashtext(%s))"
        try:
            while not await asyncio.wrap_future(self._aside.submit(self._ask, lock, code)):
                await asyncio.sleep(_RETRY_SECONDS)
            yield
        finally:
            self._aside.submit(
                self._ask, lock.replace("try_advisory_lock", "advisory_unlock"), code
            )

    async def close(self) -> None:
        self._closed.set()
        await super().close()
        self._aside.shutdown(cancel_futures=True)
        if self._aside_connection:
            self._aside_connection.close()

    def _connect(self, autocommit: bool = False) -> psycopg.Connection[Any]:
        return psycopg.connect(autocommit=autocommit, **self._address)

    def _insert(self, db: Connection, rows: list[Row]) -> None:
        super()._insert(db, rows)
        # A notice's size is limited, so it says only where to look.
        db.exec_driver_sql(_NOTIFY, ([f"{self._name} {r.code} {r.sequence}" for r in rows],))

    def _ask(self, query: str, value: object) -> bool:
        """Runs a query on the connection that holds our locks. False if it could not."""
        try:
            if self._aside_connection is None or self._aside_connection.closed:
                self._aside_connection = self._connect(autocommit=True)
            return self._aside_connection.execute(query, (value,)).fetchone() == (True,)
        except psycopg.Error:
            return False

    def _listen(self, loop: asyncio.AbstractEventLoop, listener: Listener) -> None:
        while not self._closed.is_set():
            # A RuntimeError means that the loop has closed, and so shall we.
            with suppress(psycopg.Error, RuntimeError), self._connect(autocommit=True) as db:
                db.execute(f"LISTEN {CHANNEL}")
                loop.call_soon_threadsafe(listener.on_gap)
                while not self._closed.is_set():
                    for heard in db.notifies(timeout=1):
                        match heard.payload.split(" ", 2):
                            case [sender, code, notice] if sender != self._name:
                                loop.call_soon_threadsafe(listener.on_notice, code, notice)
            self._closed.wait(_RETRY_SECONDS)
