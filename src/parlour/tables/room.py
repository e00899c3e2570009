"""A table's one writer: commit, then fold, then tell."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from parlour.core.data import encode
from parlour.core.errors import ParlourError
from parlour.core.messages import refusal
from parlour.storage.protocol import Conflict, Peers, Row, Store, Unavailable
from parlour.tables import events, keys, playing
from parlour.tables.checks import Damaged, NotFound, TooNew, require_seat
from parlour.tables.table import Table
from parlour.tables.uptime import Uptime

LEASE = 35.0
"""How long one sign of life counts: a poll, a request, or another server's word."""

logger = logging.getLogger(__name__)

Request = Callable[[Table], events.AnyEvent | None]
"""Gives the table's next event, or None if there is nothing to do, or raises a refusal."""

CLOSED = refusal("table_closed", "This table has been closed.")
_TOO_NEW = refusal(
    "too_new",
    "This table was last played with a newer Parlour. It has been left as it is, "
    "and will open when this parlour is upgraded.",
)


class Presence:
    """Which devices are connected. It is never stored, and changes no version."""

    def __init__(self) -> None:
        self.sockets: Counter[str] = Counter()
        self.since = time.time()
        """When this server was first in a position to notice anyone."""
        self._leases: dict[str, float] = {}
        self._last_seen: dict[str, float] = {}

    def is_here(self, device: str) -> bool:
        return device in self.sockets or self._leases.get(device, 0) > time.time()

    def last_seen(self, device: str) -> float:
        return time.time() if device in self.sockets else self._last_seen.get(device, 0)

    def note(self, device: str, is_here: bool) -> None:
        now = self._last_seen[device] = time.time()
        self._leases[device] = now + LEASE if is_here else 0

    def put_forward(self, seconds: float) -> None:
        self.since += seconds
        self._last_seen = {device: seen + seconds for device, seen in self._last_seen.items()}


class Room:
    def __init__(
        self,
        rows: list[Row],
        store: Store,
        peers: Peers,
        uptime: Uptime,
        on_event: Callable[["Room"], None],
    ) -> None:
        """Replays a table's log. Raises `Damaged`."""
        self.store, self.peers = store, peers
        self.presence = Presence()
        self.present: frozenset[int] = frozenset()
        self.lacks_voice = False
        """Whether the host's page last said that it cannot speak for the house."""
        self.time_lost = 0.0
        """How far the timers that pages show have been put forward for outages."""
        self.changes = 0
        """Counts every change that a page would show, stored or not."""
        self.closed = False
        self.last_used = time.monotonic()
        self.in_doubt = False
        """Whether the log may hold more than memory does."""
        self._on_event, self._uptime = on_event, uptime
        self._turn = asyncio.Lock()
        self._changed = asyncio.Event()
        first, *rest = rows
        self._counted_to = first.time
        with self._replaying(first):
            opened = events.decode(first.body)
            if not isinstance(opened, events.Opened) or first.sequence != 1:
                raise ValueError("the log has lost its beginning")
            self.table = Table(first.code, opened, first.time)
        self._replay(rest)
        self._count_time(now := time.time())
        self.presence.since = now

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
                await self._uptime.refresh()
                self.make_up_lost_time()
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

    def make_up_lost_time(self) -> None:
        before = self.time_lost
        self._count_time(time.time())
        if self.time_lost != before:
            self.notify()

    @contextmanager
    def visit(self, key: str | None) -> Iterator[None]:
        """Keeps the room in memory, and those on `key`'s device present, while a socket is open."""
        device = keys.device_of(key or "")
        self.presence.sockets[device] += 1
        self.tell_presence(device, "here")
        try:
            yield
        finally:
            self.last_used = time.monotonic()
            # Counted, so that an old socket's late close leaves its successor connected.
            self.presence.sockets -= Counter([device])
            if device not in self.presence.sockets:
                self.tell_presence(device, "gone")

    def see(self, device: str | None) -> None:
        """Notes a sign of life from a device that has no socket."""
        if device and device not in self.presence.sockets:
            self.tell_presence(device, "here")

    def tell_presence(self, device: str, word: Literal["here", "gone"]) -> None:
        if self.table.on_device(device):
            self.peers.announce(self.table.code, f"{word} {device}")
            self.hear_presence(device, word)

    def hear_presence(self, device: str, word: str) -> None:
        self.presence.note(device, is_here=word == "here")
        self.refresh_presence()

    def refresh_presence(self) -> None:
        seats, is_here = self.table.seats, self.presence.is_here
        present = frozenset(person.id for person in seats if person.key and is_here(person.device))
        if present != self.present:
            self.present = present
            self.notify()

    def _count_time(self, until: float) -> None:
        """Puts the timers forward by any outage since the last count."""
        if until > self._counted_to and (lost := self._uptime.lost(self._counted_to, until)):
            self.table.put_forward(lost)
            self.presence.put_forward(lost)
            self.time_lost += lost if self.table.shows_a_timer else 0
        self._counted_to = max(self._counted_to, until)

    async def _commit(self, event: events.AnyEvent) -> bool:
        table = self.table
        body = encode(event)
        row = Row(table.code, table.version + 1, time.time(), event.type, body.decode())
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
        if table.party_version == table.version:
            self.refresh_presence()
        self._publish()
        return True

    async def _catch_up(self) -> bool:
        """Reads what others have written, and says whether there was any."""
        try:
            await self._uptime.refresh()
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
            self.refresh_presence()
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
                self._count_time(row.time)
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
            raise Damaged.because(
                "damaged",
                "This table’s stored game is damaged at event {number}. "
                "It has been left as it is, for whoever runs this parlour to look at.",
                number=row.sequence,
            ) from None
