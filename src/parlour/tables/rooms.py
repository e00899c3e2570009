"""The rooms that are in use, and their upkeep as time passes. Memory is only a cache of the log."""

import asyncio
import itertools
import logging
import time
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Literal

from parlour.core.data import encode
from parlour.core.errors import ParlourError
from parlour.storage.protocol import Conflict, Peers, Row, Store, Unavailable
from parlour.tables import absence, events, keys, limits
from parlour.tables.bots import Driver, Roster, RunSlow, SeatModel
from parlour.tables.checks import NotFound, TooMany
from parlour.tables.room import Room
from parlour.tables.uptime import Uptime

logger = logging.getLogger(__name__)

REPLAYED_AT_ONCE = 6
THOROUGH_SECONDS = 15
UPTIME_SECONDS, IDLE_UPTIME_SECONDS = 5, 60

Nudge = Literal["hurry", "hold", "voice", "no_voice"]


class Rooms:
    def __init__(
        self,
        store: Store,
        run_slow: RunSlow,
        models: Mapping[str, SeatModel] | None = None,
        bot_pace: float = 1.0,
        peers: Peers | None = None,
    ) -> None:
        self.store, self.run_slow, self.peers = store, run_slow, peers or Peers()
        self.roster = Roster(run_slow, models or {})
        self.uptime = Uptime(store)
        self.loaded: dict[str, Room] = {}
        self.closing = False
        self.on_event: Callable[[Room], None] = lambda room: None
        """Called when a table is loaded, and after each of its events."""
        self._bot_pace = bot_pace
        self._drivers: dict[str, Driver] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._replaying = asyncio.Semaphore(REPLAYED_AT_ONCE)
        self._spawned: set[asyncio.Task[None]] = set()

    async def open(self, first_event: Callable[[str], events.Opened]) -> Room:
        """Opens a table under a free code. Its first event may depend on that code."""
        await self.uptime.refresh()
        for _ in range(20):
            code = keys.new_code()
            opened = first_event(code)
            row = Row(code, 1, time.time(), opened.type, encode(opened).decode())
            try:
                await self.store.create(row)
            except Conflict:
                continue
            return self._keep(self._room_of([row]))
        raise TooMany.because("no_codes_left", "This parlour has run out of codes for new tables.")

    async def find(self, typed: str) -> Room:
        """The room with a code, as its log now stands. Raises `NotFound` or `Damaged`."""
        code = keys.read_code(typed) or ""
        room = self.loaded.get(code)
        if room and self.peers.shared:
            room.last_used = time.monotonic()
            await room.catch_up()
        if room is None or room.closed:
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            room = await asyncio.shield(self._loading[code])
            if self.peers.shared:  # it may have been read before we asked, and heard no notices
                await room.catch_up()
        room.last_used = time.monotonic()
        return room

    async def delete(self, code: str) -> None:
        await self.store.delete(code)
        self.peers.announce(code, "deleted")
        self.evict(code)

    def evict(self, code: str) -> None:
        if room := self.loaded.pop(code, None):
            room.close()
        self._drivers.pop(code, None)

    def is_busy(self, code: str) -> bool:
        return code in self._drivers and self._drivers[code].task is not None

    def nudge(self, code: str, nudge: Nudge) -> None:
        """Hurries or holds a table's bots, or says if they have a voice, on every server."""
        self.peers.announce(code, nudge)
        self.on_notice(code, nudge)

    def on_notice(self, code: str, notice: str) -> None:
        if (room := self.loaded.get(code)) is None:
            return
        match notice.split():
            case ["hurry" | "hold" as nudge]:
                if driver := self._drivers.get(code):
                    driver.hurry() if nudge == "hurry" else driver.hold()
            case ["voice" | "no_voice" as nudge]:
                room.lacks_voice = nudge == "no_voice"
                room.notify()
            case ["here" | "gone" as word, device]:
                room.hear_presence(device, word)
            case ["deleted"]:
                self.spawn(room.catch_up())
            case [sequence] if sequence.isdecimal() and int(sequence) > room.table.version:
                self.spawn(room.catch_up(to=int(sequence)))

    def spawn(self, work: Coroutine[object, None, object]) -> asyncio.Task[None]:
        """Runs something that nobody waits for. If it is refused, a later round tries again."""
        task = asyncio.create_task(_run(work))
        self._spawned.add(task)
        task.add_done_callback(self._spawned.discard)
        task.add_done_callback(lambda _: work.close())  # it may be cancelled before it begins
        return task

    def begin_closing(self) -> None:
        """Lets long polls answer now, so that the server need not wait for them."""
        self.closing = True
        for room in self.loaded.values():
            room.notify()

    async def close(self) -> None:
        drivers = [driver.task for driver in self._drivers.values() if driver.task]
        tasks = [*self._spawned, *self._loading.values(), *drivers]
        for code in list(self.loaded):
            self.evict(code)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _load(self, code: str) -> Room:
        try:
            rows = await self.store.log(code) if code else []
            if not rows:
                raise NotFound.because("no_such_table", "There is no table with that code.")
            await self.uptime.refresh()
            async with self._replaying:  # a long log takes a while
                room = await self.run_slow(lambda: self._room_of(rows))
            return self._keep(room)
        finally:
            del self._loading[code]

    def _room_of(self, rows: list[Row]) -> Room:
        return Room(rows, self.store, self.peers, self.uptime, self._after_event)

    def _keep(self, room: Room) -> Room:
        self.evict(room.table.code)
        self.loaded[room.table.code] = room
        self._after_event(room)
        return room

    def _after_event(self, room: Room) -> None:
        """Passes on that a table has changed, and wakes its driver if it needs one."""
        self.on_event(room)
        table, match = room.table, room.table.match
        if match is None or not match.bots or match.is_over or room.closed:
            return
        driver = self._drivers.get(table.code)
        if driver is None or driver.match is not match:
            driver = self._drivers[table.code] = Driver(room, match, self.roster, self._bot_pace)
        driver.wake()


async def _run(work: Coroutine[object, None, object]) -> None:
    try:
        await work
    except ParlourError:
        pass  # whoever raised it has logged it
    except Exception:
        logger.exception("Background work failed.")


async def keep_up(rooms: Rooms) -> None:
    """Runs until cancelled."""
    for second in itertools.count():
        with suppress(Unavailable):
            await rooms.uptime.tick(UPTIME_SECONDS if rooms.loaded else IDLE_UPTIME_SECONDS)
            for code, room in list(rooms.loaded.items()):
                try:
                    # Each room has its own second, so that no one pass is long.
                    tend(rooms, room, thoroughly=(second + hash(code)) % THOROUGH_SECONDS == 0)
                except Exception:
                    logger.exception("Table %s could not be looked after.", code)
                    rooms.evict(code)
        await asyncio.sleep(1)


def tend(rooms: Rooms, room: Room, thoroughly: bool = True) -> None:
    table = room.table
    room.make_up_lost_time()
    if room.in_doubt and not room.is_writing:
        rooms.spawn(room.catch_up())
    elif absence.lapse_countdown(table):
        rooms.spawn(room.write(absence.lapse_countdown))
    if not thoroughly:
        return
    room.refresh_presence()
    for device in room.presence.sockets:
        room.tell_presence(device, "here")
    if room.present and _host_is_gone(room):
        host = table.host
        rooms.spawn(room.write(lambda table: absence.pass_host(table, host, room.present)))
    idle = time.monotonic() - room.last_used > limits.IDLE_IN_MEMORY
    if room.closed or (idle and not room.presence.sockets and not rooms.is_busy(table.code)):
        rooms.evict(table.code)


def _host_is_gone(room: Room) -> bool:
    host, pace = room.table.host, room.table.setting.pace
    last_sign = max(host.last_acted, room.presence.last_seen(host.device))
    # After a restart, the host is given time to reconnect.
    watched = time.time() - room.presence.since > limits.HOST_PATIENCE["live"]
    return watched and time.time() - last_sign > limits.HOST_PATIENCE[pace]
