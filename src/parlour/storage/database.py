"""What both databases do alike: one writer thread, commits grouped across tables, and a budget."""

import asyncio
import json
import logging
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from sqlalchemy import Connection, Engine, Executable, Select, Table, delete, exists, insert, select
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from parlour.core.messages import refusal
from parlour.storage.protocol import Conflict, Peers, Replay, Row, Stretch, Unavailable
from parlour.storage.schema import events, notes, replays, tables, uptime, visits

logger = logging.getLogger(__name__)

NEARLY = 0.9
"""Past this share of the budget, what is left is kept for the tables that are open."""
CEILINGS = {
    **dict.fromkeys(("opened", "deckbrought", "upload"), NEARLY),
    **dict.fromkeys(("arranged", "botseated", "started", "talked"), 1),
}
"""The share past which each kind of thing is refused. A game in hand needs none of them."""

_NO_ROOM = refusal(
    "storage_full",
    "This parlour is short of room to store things. Games in hand can be finished.",
)

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite


T = TypeVar("T")

LARGEST_GROUP = 500
GATHERING_SECONDS = 0.01
"""A busy server rests between commits, since a small one costs nearly as much as a large."""
_DISK_TROUBLE = ("is full", "No space", "disk I/O", "quota")
# SQLite's words, its driver's, and then PostgreSQL's.
_DAMAGE = (
    *("malformed", "not a database", "Could not decode"),
    *("invalid page", "unexpected zero page", "missing chunk", "corrupt"),
)
RESTORE = "Stop the server, keep the damaged files, and restore a backup"

_DISK_FULL = refusal(
    "disk_full", "The parlour’s disk is full or failing. The game is safe; try again in a moment."
)
_DOWN = refusal(
    "database_down",
    "The parlour’s database is not answering. The game is safe; try again in a moment.",
)
_DAMAGED = refusal(
    "database_damaged",
    "The parlour’s database is damaged, and trying again will not help. "
    "Whoever runs this parlour must restore it from a backup.",
)


class Budget:
    """How much a server may store. Nothing is ever deleted to keep within it."""

    def __init__(self) -> None:
        self.limit = math.inf
        self._used = 0
        self._was_short = False

    def measured(self, used: int) -> None:
        self._used, is_short = used, used >= NEARLY * self.limit
        if is_short and not self._was_short:
            logger.warning(
                "The database holds %d MB, which is near its budget, so new tables and uploads are "
                "refused. Raise --storage-limit, or delete old tables with --keep-days.",
                used >> 20,
            )
        self._was_short = is_short

    def spend(self, kind: str, size: int) -> None:
        """Counts something that is about to be stored, or refuses it."""
        if self._used + size > CEILINGS.get(kind, math.inf) * self.limit:
            raise Unavailable(_NO_ROOM)
        self._used += size


class DiskFull(Unavailable):
    """The disk would not take a write."""


class Listener(Protocol):
    """Hears from the other servers on a database."""

    def on_notice(self, code: str, notice: str) -> None:
        """`notice` is a sequence number that was written, or whatever was announced."""

    def on_connection(self) -> None:
        """We have begun to listen, so earlier notices may have been missed."""

    def on_departure(self) -> None:
        """Another server has stopped, perhaps with a bot's turn in hand."""


class Database(Peers):
    _placeholder: str
    _insert_into: Callable[[Table], "postgresql.Insert | sqlite.Insert"]
    """Each dialect has its own way to replace a row, and PostgreSQL's is slow to import."""

    def __init__(self, engine: Engine) -> None:
        self.budget = Budget()
        self._engine = engine
        self._writer = ThreadPoolExecutor(1, "parlour-writer")
        self._readers = ThreadPoolExecutor(3, "parlour-reader")
        self._waiting: list[tuple[Row, asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._failing: Executor | None = None  # whose work failed last, until it is put right
        self._damaged = False

    async def create(self, first: Row) -> None:
        self.budget.spend(first.kind, len(first.body.encode()))
        await self.write(
            insert(tables).values(code=first.code), insert(events).values(first._asdict())
        )

    def append(self, row: Row) -> "asyncio.Future[None]":
        self.budget.spend(row.kind, len(row.body.encode()))
        committed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((row, committed))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return committed

    async def log(self, code: str, start: int = 1) -> list[Row]:
        query = select(events).where(events.c.code == code, events.c.sequence >= start)
        query = query.order_by(events.c.sequence)
        return await self._run(self._readers, lambda db: [*map(Row._make, db.execute(query))])

    async def delete(self, code: str) -> None:
        await self.erase(delete(tables).where(tables.c.code == code))
        with suppress(Unavailable):
            await self.measure()

    async def write_note(self, code: str, name: str, text: str) -> None:
        # As JSON, since PostgreSQL's text cannot hold a NUL.
        await self.put(notes, code=code, name=name, text=json.dumps(text))

    async def read_note(self, code: str, name: str) -> str:
        query = select(notes.c.text).where(notes.c.code == code, notes.c.name == name)
        return "".join(json.loads(text) for (text,) in await self.read(query))

    async def write_replay(self, key: str, replay: Replay) -> None:
        self.budget.spend("replay" if replay.code else "upload", len(replay.record))
        record = replay.record.decode()
        await self.put(replays, key=key, code=replay.code, time=time.time(), record=record)

    async def read_replay(self, key: str) -> Replay | None:
        found = await self.read(
            select(replays.c.code, replays.c.record).where(replays.c.key == key)
        )
        return next((Replay(code, record.encode()) for code, record in found), None)

    async def add_visit(self, guest: str, code: str) -> None:
        await self.put(visits, guest=guest, code=code, time=time.time())

    async def remove_visit(self, guest: str, code: str) -> None:
        await self.write(delete(visits).where(visits.c.guest == guest, visits.c.code == code))

    async def visits(self, guest: str, most: int) -> list[str]:
        query = select(visits.c.code).where(visits.c.guest == guest).order_by(visits.c.time.desc())
        return [code for (code,) in await self.read(query.limit(most))]

    async def write_uptime(self, stretch: Stretch) -> None:
        await self.put(uptime, **stretch._asdict())

    async def read_uptime(self) -> list[Stretch]:
        return [*map(Stretch._make, await self.read(select(uptime)))]

    async def measure(self) -> None:
        self.budget.measured(await self.size(NEARLY * self.budget.limit))

    async def expire_uploads(self, before: float) -> None:
        await self.erase(delete(replays).where(replays.c.code.is_(None), replays.c.time < before))

    async def expire(self, code: str, last_written: float) -> None:
        """Deletes a table, unless something has been written since `last_written`."""
        newer = exists().where(events.c.code == code, events.c.time > last_written)
        await self.erase(delete(tables).where(tables.c.code == code, ~newer))

    async def survey(self) -> Sequence[tuple[str, float, bool]]:
        """For each table: its code, when it was last written, and whether a game has begun."""
        # A few steps down the key for each table, however long its log.
        own = events.c.code == tables.c.code
        latest = select(events.c.time).where(own).order_by(events.c.sequence.desc()).limit(1)
        is_played = exists().where(own, events.c.kind == "started")
        query = select(tables.c.code, latest.scalar_subquery(), is_played)
        return await self.read(query.where(exists().where(own)))

    async def put(self, table: Table, **values: object) -> None:
        """Adds or replaces a row that is kept beside the log."""
        statement = self._insert_into(table).values(values)
        with suppress(Conflict):  # its table has just been deleted, and would have taken it along
            await self.write(
                statement.on_conflict_do_update(index_elements=table.primary_key, set_=values)
            )

    async def read(self, query: Select[*tuple[Any, ...]]) -> Sequence[Any]:
        return await self._run(self._readers, lambda db: db.execute(query).all())

    async def write(self, *statements: Executable) -> int:
        """Runs the statements as one transaction, and gives the number of rows that changed."""
        return await self._run(
            self._writer, lambda db: sum(db.execute(s).rowcount for s in statements)
        )

    async def erase(self, deletion: Executable) -> None:
        """Like `write`, for what makes room."""
        await self.write(deletion)

    async def size(self, limit: float) -> int:
        """The bytes that are stored. Below `limit` it may be too high, if that is quicker."""
        raise NotImplementedError

    async def set_room_aside(self) -> None:
        """Reserves what a deletion would need on a full disk, if it is ours to reserve."""

    def listen(self, listener: Listener) -> None:
        """Passes on what other servers announce."""

    async def close(self) -> None:
        if self._flushing:
            await self._flushing
        self._writer.shutdown()
        self._readers.shutdown()
        self._engine.dispose()

    async def _flush(self) -> None:
        # Whatever arrives during one commit shares the next.
        while self._waiting:
            group, self._waiting = self._waiting[:LARGEST_GROUP], self._waiting[LARGEST_GROUP:]
            await self._commit(group)
            if len(group) > 1 and len(self._waiting) < LARGEST_GROUP:
                await asyncio.sleep(GATHERING_SECONDS)
        self._flushing = None

    async def _commit(self, group: list[tuple[Row, "asyncio.Future[None]"]]) -> None:
        # Sorted, so that two servers' groups cannot deadlock.
        rows, failure = sorted(row for row, _ in group), None
        try:
            await self._run(self._writer, lambda db: self._write_group(db, rows))
        except Exception as error:
            if isinstance(error, Conflict) and len(group) > 1:
                # A conflict must fail only its own table, and halving finds it in few commits.
                await self._commit(group[: len(group) // 2])
                await self._commit(group[len(group) // 2 :])
                return
            failure = error
        for _, committed in group:
            if committed.cancelled():
                continue
            if failure:
                committed.set_exception(failure)
            else:
                committed.set_result(None)

    def _write_group(self, db: Connection, rows: list[Row]) -> None:
        # One statement for all the rows: `executemany` would wait for the GIL after each.
        values = ",".join([f"({','.join([self._placeholder] * len(Row._fields))})"] * len(rows))
        statement = f"INSERT INTO events ({','.join(Row._fields)}) VALUES {values}"
        db.exec_driver_sql(statement, tuple(value for row in rows for value in row))

    async def _run(self, executor: Executor, work: Callable[[Connection], T]) -> T:
        def in_transaction() -> T:
            with self._engine.begin() as db:
                return work(db)

        try:
            result = await asyncio.get_running_loop().run_in_executor(executor, in_transaction)
        except IntegrityError:
            raise Conflict from None
        except SQLAlchemyError as error:
            raise self._refusal(executor, cause_of(error)) from None
        # A read proves nothing about a write: a full disk can still be read.
        if self._failing and executor in (self._failing, self._writer):
            logger.warning("The database is working again.")
            self._failing = None
        return result

    def _refusal(self, executor: Executor, cause: str) -> Unavailable:
        if is_damage(cause):
            if not self._damaged:
                logger.error("The database is damaged: %s. %s.", cause, RESTORE)
            self._damaged = True
            return Unavailable(_DAMAGED)
        if not self._failing:
            logger.error("The database is failing: %s.", cause)
        self._failing = executor
        is_disk = any(sign in cause for sign in _DISK_TROUBLE)
        return DiskFull(_DISK_FULL) if is_disk else Unavailable(_DOWN)


def is_damage(cause: str) -> bool:
    return any(sign in cause for sign in _DAMAGE)


def cause_of(error: Exception) -> str:
    """The first line of what the database itself said."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0].rstrip(".")
