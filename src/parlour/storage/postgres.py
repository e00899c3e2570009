"""A database that any number of servers share, and through which they hear from each other."""

import asyncio
import secrets
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, create_engine, func, literal, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import SQLAlchemyError

from parlour.storage.database import Database, Listener, T, cause_of
from parlour.storage.protocol import Row, Unavailable
from parlour.storage.schema import metadata, migrate

CHANNEL = "parlour"
# The first halves of our advisory locks, which keep them apart from any other program's.
MIGRATING, BOTS, ALIVE = range(0x7061726C, 0x7061726F)
RETRY_SECONDS = 0.5
CHECKING_SECONDS = 1.0
PATIENCE_SECONDS = 10.0

_LIVING = f"""
    SELECT objid::text FROM pg_locks WHERE locktype = 'advisory' AND classid = {ALIVE}
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""
_ROW_BYTES = literal(64)  # a row's header, and its entry in an index
_NOTIFY = f"SELECT pg_notify('{CHANNEL}', notice) FROM unnest(%s::text[]) AS notice"
_CLAIM = f"SELECT pg_try_advisory_lock({BOTS}, hashtext(%s))"
_RELEASE = f"SELECT pg_advisory_unlock({BOTS}, hashtext(%s))"
# Either end must notice within seconds, and not hours, that the other's machine has vanished.
_OUR_END = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 10}
_THEIR_END = """
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_user_timeout = 20000;
    SET idle_in_transaction_session_timeout = 60000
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


class PostgresStore(Database):
    shared = True
    _placeholder, _insert_into = "%s", staticmethod(insert)

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url)
        except (psycopg.Error, UnicodeError):  # the message would repeat the password
            raise Unavailable("The database URL is malformed.") from None
        self._address: dict[str, Any] = {**_OUR_END, **given, "client_encoding": "utf8"}
        engine = create_engine(
            "postgresql+psycopg://", creator=self._connect, pool_pre_ping=True, hide_parameters=True
        )
        super().__init__(engine)
        self._channel = Channel(partial(self._connect, autocommit=True))
        self._claims = ThreadPoolExecutor(1, "parlour-claims")
        self._claims_connection: psycopg.Connection | None = None
        try:
            with engine.begin() as db:
                _require_utf8(db)
                db.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATING}, 0)")
                migrate(db, has_neighbours=True)
        except (SQLAlchemyError, Unavailable, UnicodeError) as error:
            engine.dispose()
            raise Unavailable(f"Cannot use the database: {cause_of(error)}.") from None

    async def size(self, limit: float) -> int:
        ours = metadata.tables.values()
        (files,) = await self.read(select(*(func.pg_total_relation_size(t.name) for t in ours)))
        if sum(files) < limit:
            return int(sum(files))
        # The files keep the room of deleted rows for later ones, so count the rows themselves.
        weights = (
            select(func.sum(sum(map(func.pg_column_size, t.c), _ROW_BYTES))).scalar_subquery()
            for t in ours
        )
        (rows,) = await self.read(select(*weights))
        return int(sum(filter(None, rows)))

    def listen(self, listener: Listener) -> None:
        self._channel.listen(listener)

    def announce(self, code: str, notice: str) -> None:
        self._ask_in_background(_NOTIFY, [f"{self._channel.own_name} {code} {notice}"])

    @asynccontextmanager
    async def claim(self, code: str) -> AsyncIterator[None]:
        # The lock dies with its server. It saves work only: the log's key is what keeps order.
        try:
            while not await asyncio.wrap_future(self._claims.submit(self._ask, _CLAIM, code)):
                await asyncio.sleep(RETRY_SECONDS)
            yield
        finally:
            self._ask_in_background(_RELEASE, code)

    async def close(self) -> None:
        self._channel.close()
        await super().close()
        self._claims.shutdown(cancel_futures=True)
        if self._claims_connection:
            self._claims_connection.close()

    def _connect(self, autocommit: bool = False) -> psycopg.Connection:
        connection = psycopg.connect(autocommit=True, **self._address)
        connection.execute(_THEIR_END)
        connection.autocommit = autocommit
        return connection

    def _write_group(self, db: Connection, rows: list[Row]) -> None:
        super()._write_group(db, rows)
        # A notice's size is limited, so it says only where to look.
        notices = [f"{self._channel.own_name} {row.code} {row.sequence}" for row in rows]
        db.exec_driver_sql(_NOTIFY, (notices,))

    async def _run(self, executor: Executor, work: Callable[[Connection], T]) -> T:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                return await super()._run(executor, work)
        except TimeoutError:
            raise self._refusal(executor, f"no answer in {PATIENCE_SECONDS:g} s") from None

    def _ask_in_background(self, query: str, value: object) -> None:
        with suppress(RuntimeError):  # we have closed, and the connection's locks have gone
            self._claims.submit(self._ask, query, value)

    def _ask(self, query: str, value: object) -> bool:
        """Runs a query on the connection that holds our claims. False if it could not."""
        for _ in range(2):  # a connection is not known to be dead until it is used
            with suppress(psycopg.Error):
                if self._claims_connection is None or self._claims_connection.closed:
                    self._claims_connection = self._connect(autocommit=True)
                return self._claims_connection.execute(query, (value,)).fetchone() == (True,)
        return False


def _require_utf8(db: Connection) -> None:
    encoding = db.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):  # the second stores whatever bytes it is given
        raise Unavailable(f"its encoding is {encoding}, and people’s text needs UTF8")
