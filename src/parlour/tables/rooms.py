"""The rooms that are in use. Memory is only a cache of the log."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Literal

from parlour.core.errors import ParlourError
from parlour.core.messages import refusal
from parlour.core.writing import encode
from parlour.storage.budget import Budget
from parlour.storage.errors import Conflict, Unavailable
from parlour.storage.store import Row, Store
from parlour.tables import events, keys, limits
from parlour.tables.bots.driver import Driver
from parlour.tables.bots.roster import Roster
from parlour.tables.errors import Damaged, NotFound, TooMany
from parlour.tables.room import Room

logger = logging.getLogger(__name__)

Nudge = Literal["hurry", "hold"]


class Rooms:
    def __init__(
        self, store: Store, roster: Roster, bot_pace: float = 1.0, storage_limit: float = math.inf
    ) -> None:
        self.store, self.roster = store, roster
        self.budget = Budget(store, storage_limit)
        self.loaded: dict[str, Room] = {}
        self.closing = False
        self.owes_resume = True
        """Whether some table's bots may be waiting with no server at work for them."""
        self._bot_pace = bot_pace
        self._drivers: dict[str, Driver] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._errands: set[asyncio.Task[None]] = set()

    async def open(self, opening: Callable[[str], events.Opened]) -> Room:
        """Opens a table under a free code. Its first event may depend on that code."""
        for _ in range(20):
            code = keys.new_code()
            opened = opening(code)
            row = Row(code, 1, time.time(), opened.kind, encode(opened).decode())
            self.budget.spend(len(row.body))
            try:
                await self.store.create(row)
            except Conflict:
                continue
            return self._keep(Room([row], self.store, self.budget, self._ring))
        raise TooMany(refusal("no_codes_left", "This parlour has run out of codes for new tables."))

    async def find(self, typed: str) -> Room:
        """The room with a code, as its log now stands. Raises `NotFound` or `Damaged`."""
        code = keys.read_code(typed) or ""
        room = self.loaded.get(code)
        if room and self.store.shared:
            room.last_used = time.monotonic()
            await room.catch_up()
        if room is None or room.closed:
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            room = await asyncio.shield(self._loading[code])
            if self.store.shared:  # it may have been read before we asked, and heard no notices
                await room.catch_up()
        room.last_used = time.monotonic()
        return room

    async def resume(self) -> None:
        """Wakes the tables that were lately in play. Any other wakes when someone looks at it."""
        self.owes_resume = False
        try:
            for code, last_written, played in await self.store.survey("started"):
                if played and time.time() - last_written < limits.HOUR and code not in self.loaded:
                    with suppress(NotFound, Damaged):
                        await self.find(code)
        except Unavailable:
            self.owes_resume = True

    async def delete(self, code: str) -> None:
        await self.store.delete(code)
        self.store.announce(code, "deleted")
        self.evict(code)
        with suppress(Unavailable):
            await self.budget.measure()

    def evict(self, code: str) -> None:
        if room := self.loaded.pop(code, None):
            room.close()
        self._drivers.pop(code, None)

    def is_busy(self, code: str) -> bool:
        return code in self._drivers and self._drivers[code].task is not None

    def nudge(self, code: str, nudge: Nudge) -> None:
        """Hurries or holds a table's bots, on whichever server they are working."""
        self.store.announce(code, nudge)
        self.on_notice(code, nudge)

    def on_notice(self, code: str, notice: str) -> None:
        if (room := self.loaded.get(code)) is None:
            return
        match notice.split():
            case ["hurry" | "hold" as nudge]:
                if driver := self._drivers.get(code):
                    driver.hurry() if nudge == "hurry" else driver.hold()
            case ["here" | "gone" as word, person] if person.isdecimal():
                (room.presence.see if word == "here" else room.presence.lose)(int(person))
                room.call_the_roll()
            case ["reading", person] if person.isdecimal():
                room.presence.excuse(int(person))
            case ["deleted"]:
                self.send(room.catch_up())
            case [sequence] if sequence.isdecimal() and int(sequence) > room.table.version:
                self.send(room.catch_up(to=int(sequence)))

    def on_gap(self) -> None:
        self.owes_resume = True
        for room in self.loaded.values():
            self.send(room.catch_up())

    def on_departure(self) -> None:
        self.owes_resume = True

    def send(self, errand: Coroutine[Any, Any, object]) -> asyncio.Task[None]:
        """Runs something that nobody waits for. If it is refused, a later round tries again."""
        task = asyncio.create_task(_run(errand))
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)
        task.add_done_callback(lambda _: errand.close())  # it may be cancelled before it begins
        return task

    def begin_closing(self) -> None:
        """Lets long polls answer now, so that the server need not wait for them."""
        self.closing = True
        for room in self.loaded.values():
            room.stir()

    async def close(self) -> None:
        drivers = [driver.task for driver in self._drivers.values() if driver.task]
        tasks = [*self._errands, *self._loading.values(), *drivers]
        for code in list(self.loaded):
            self.evict(code)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.roster.close()
        await self.store.close()

    async def _load(self, code: str) -> Room:
        try:
            rows = await self.store.log(code) if code else []
            if not rows:
                raise NotFound(refusal("no_such_table", "There is no table with that code."))
            # Off the event loop, since a long log takes a while to replay.
            room = await asyncio.to_thread(Room, rows, self.store, self.budget, self._ring)
            return self._keep(room)
        finally:
            del self._loading[code]

    def _keep(self, room: Room) -> Room:
        self.evict(room.table.code)
        self.loaded[room.table.code] = room
        self._ring(room)
        return room

    def _ring(self, room: Room) -> None:
        """Wakes the driver, at a table that needs one."""
        table, match = room.table, room.table.match
        if match is None or not any(person.is_automatic for person in match.seats):
            return
        if room.closed or match.referee.state.outcome:
            return
        driver = self._drivers.get(table.code)
        if driver is None or driver.match is not match:
            driver = self._drivers[table.code] = Driver(room, match, self.roster, self._bot_pace)
        driver.wake()


async def _run(errand: Coroutine[Any, Any, object]) -> None:
    try:
        await errand
    except ParlourError:
        pass  # whoever raised it has logged it
    except Exception:
        logger.exception("An errand failed.")
