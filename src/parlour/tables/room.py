"""A table's one writer: commit, then fold, then tell."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from parlour.core.errors import ParlourError
from parlour.core.messages import refusal
from parlour.core.writing import encode
from parlour.storage.errors import Conflict, Unavailable
from parlour.storage.protocol import Peers, Row, Store
from parlour.tables import events, keys, playing
from parlour.tables.checks import require_seat
from parlour.tables.errors import Damaged, NotFound, TooNew
from parlour.tables.presence import Presence
from parlour.tables.table import Table

logger = logging.getLogger(__name__)

Request = Callable[[Table], events.AnyEvent | None]
"""Gives the table's next event, or None if there is nothing to do, or raises a refusal."""

CLOSED = refusal("table_closed", "This table has been closed.")
_TOO_NEW = refusal(
    "too_new",
    "This table was last played with a newer Parlour. It has been left as it is, "
    "and will open when this parlour is upgraded.",
)


class Room:
    def __init__(
        self, rows: list[Row], store: Store, peers: Peers, on_event: Callable[["Room"], None]
    ) -> None:
        """Replays a table's log. Raises `Damaged`."""
        self.store, self.peers = store, peers
        self.presence = Presence()
        self.present = self.presence.people()
        self.changes = 0
        """Counts every change that a page would show, stored or not."""
        self.closed = False
        self.connections = 0
        """The sockets and long polls that are waiting on this room."""
        self.last_used = time.monotonic()
        self.in_doubt = False
        """Whether the log may hold more than memory does."""
        self._on_event = on_event
        self._turn = asyncio.Lock()
        self._changed = asyncio.Event()
        first, *rest = rows
        with self._replaying(first):
            opened = events.decode(first.body)
            if not isinstance(opened, events.Opened) or first.sequence != 1:
                raise ValueError("the log has lost its beginning")
            self.table = Table(first.code, opened, first.time)
        self._replay(rest)

    @property
    def is_writing(self) -> bool:
        return self._turn.locked()

    async def write(self, request: Request) -> None:
        """Carries out a request. When this returns, its event is durable."""
        async with self._turn:
            self.last_used = time.monotonic()
            while True:
                if self.in_doubt:
                    await self._catch_up()
                if self.closed:
                    raise NotFound(CLOSED)
                try:
                    event = request(self.table)
                except ParlourError:
                    # Another server may have written what makes it allowable.
                    if self.peers.shared and await self._catch_up():
                        continue
                    raise
                if event is None or await self._commit(event):
                    return

    async def play(self, key: str | None, id: str | int, move: object, decision: int | None) -> int:
        """Plays a person's move, once however often it is sent, and gives its version."""
        await self.write(lambda table: playing.move(table, key, id, move, decision))
        return require_seat(self.table, key).played[id]

    async def catch_up(self, to: int | None = None) -> None:
        """Reads what others have written, unless memory is at version `to` by then."""
        async with self._turn:
            if to is None or to > self.table.version:
                await self._catch_up()

    async def wait_for_change(self, since: int) -> None:
        """Waits until `changes` has moved on from `since`."""
        if self.changes == since:
            await self._changed.wait()

    def notify(self) -> None:
        self.changes += 1
        self._changed.set()
        self._changed.clear()

    def close(self) -> None:
        self.closed = True
        self.notify()

    @contextmanager
    def visit(self, key: str | None) -> Iterator[None]:
        """Keeps the room in memory, and those on `key`'s device present, while a socket is open."""
        people = self.table.on_device(key and keys.device_of(key))
        self.connections += 1
        for person in people:
            self.presence.connect(person.id)
            self.peers.announce(self.table.code, f"here {person.id}")
        self.refresh_presence()
        try:
            yield
        finally:
            self.connections -= 1
            self.last_used = time.monotonic()
            for person in people:
                self.presence.disconnect(person.id)
                if person.id not in self.presence.sockets:
                    self.peers.announce(self.table.code, f"gone {person.id}")
            self.refresh_presence()

    def see(self, device: str | None) -> None:
        """Notes a sign of life from those on a device that has no socket."""
        for person in self.table.on_device(device):
            if person.id not in self.presence.sockets:
                self.presence.see(person.id)
                self.peers.announce(self.table.code, f"here {person.id}")
                self.refresh_presence()

    def see_reader(self, device: str | None) -> None:
        """Notes that those on a device have stepped away only to read about one of its games."""
        for person in self.table.on_device(device):
            self.presence.see_reader(person.id)
            self.peers.announce(self.table.code, f"reading {person.id}")

    def refresh_presence(self) -> None:
        if (present := self.presence.people()) != self.present:
            self.present = present
            self.notify()

    async def _commit(self, event: events.AnyEvent) -> bool:
        table = self.table
        body = encode(event)
        row = Row(table.code, table.version + 1, time.time(), event.kind, body.decode())
        # Until the answer comes we cannot know: a commit can succeed and its reply be lost.
        self.in_doubt = True
        try:
            await self.store.append(row)
        except Conflict:
            return False
        try:
            table.fold(event, row.time, len(body))
        except Exception:
            self.close()  # memory is half changed, so the next visitor starts again from the log
            raise
        self.in_doubt = False
        self._publish()
        return True

    async def _catch_up(self) -> bool:
        """Reads what others have written, and says whether there was any."""
        try:
            # From the last event that we know, since its absence shows a deleted table.
            rows = await self.store.log(self.table.code, start=self.table.version)
            self._replay(rows[1:])
        except Unavailable:
            self.in_doubt = True
            raise
        except Damaged:
            self.close()
            raise
        self.in_doubt = False
        if not rows:
            self.close()
        elif rows[1:]:
            self._publish()
        return len(rows) != 1

    def _publish(self) -> None:
        self.notify()
        self._on_event(self)

    def _replay(self, rows: list[Row]) -> None:
        for row in rows:
            with self._replaying(row):
                if row.sequence != self.table.version + 1:
                    raise ValueError("the event before it is missing")
                self.table.fold(events.decode(row.body), row.time, len(row.body.encode()))

    @contextmanager
    def _replaying(self, row: Row) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if row.kind not in events.KINDS:
                logger.error("Table %s has an event from a newer Parlour: %r", row.code, row.kind)
                raise TooNew(_TOO_NEW) from None
            logger.error("Table %s is damaged at event %d: %r", row.code, row.sequence, error)
            raise Damaged(
                refusal(
                    "damaged",
                    "This table’s stored game is damaged at event {number}. "
                    "It has been left as it is, for whoever runs this parlour to look at.",
                    number=row.sequence,
                )
            ) from None
