"""The rooms that are in use. Memory is only a cache of the log."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Literal

from parlour.core.errors import ParlourError
from parlour.core.writing import encode
from parlour.storage.errors import Conflict, Unavailable
from parlour.storage.keepsakes import Keepsakes
from parlour.storage.store import Row, Store
from parlour.tables import events, keys, limits
from parlour.tables.butler import Butler
from parlour.tables.errors import Damaged, NotFound, TooMany
from parlour.tables.room import Room
from parlour.tables.roster import Roster

logger = logging.getLogger(__name__)

Nudge = Literal["hurry", "hold"]


class House:
    def __init__(self, store: Store, roster: Roster, bot_pace: float = 1.0) -> None:
        self.store, self.roster, self.keepsakes = store, roster, Keepsakes(store)
        self.rooms: dict[str, Room] = {}
        self.closing = False
        self.owes_resume = True
        """Whether some table's bots may be waiting with no server at work for them."""
        self._bot_pace = bot_pace
        self._butlers: dict[str, Butler] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._errands: set[asyncio.Task[None]] = set()

    async def open(self, opening: Callable[[str], events.Opened]) -> Room:
        """Opens a table under a free code. Its first event may depend on that code."""
        for _ in range(20):
            code = keys.new_code()
            opened = opening(code)
            row = Row(code, 1, time.time(), opened.kind, encode(opened).decode())
            try:
                await self.store.create(row)
            except Conflict:
                continue
            return self._keep(Room([row], self.store, self._ring))
        raise TooMany("This parlour has run out of codes for new tables.")

    async def find(self, typed: str) -> Room:
        """The room with a code, as its log now stands. Raises `NotFound` or `Damaged`."""
        code = keys.read_code(typed) or ""
        room = self.rooms.get(code)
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
                if played and time.time() - last_written < limits.HOUR and code not in self.rooms:
                    with suppress(NotFound, Damaged):
                        await self.find(code)
        except Unavailable:
            self.owes_resume = True

    async def delete(self, code: str) -> None:
        await self.store.delete(code)
        self.store.announce(code, "deleted")
        self.evict(code)

    def evict(self, code: str) -> None:
        if room := self.rooms.pop(code, None):
            room.close()
        self._butlers.pop(code, None)

    def is_busy(self, code: str) -> bool:
        return code in self._butlers and self._butlers[code].task is not None

    def nudge(self, code: str, nudge: Nudge) -> None:
        """Hurries or holds a table's bots, on whichever server they are working."""
        self.store.announce(code, nudge)
        self.on_notice(code, nudge)

    def on_notice(self, code: str, notice: str) -> None:
        if (room := self.rooms.get(code)) is None:
            return
        match notice.split():
            case ["hurry" | "hold" as nudge]:
                if butler := self._butlers.get(code):
                    butler.hurry() if nudge == "hurry" else butler.hold()
            case ["here" | "gone" as word, person] if person.isdecimal():
                (room.presence.see if word == "here" else room.presence.lose)(int(person))
                room.call_the_roll()
            case ["deleted"]:
                self.send(room.catch_up())
            case [sequence] if sequence.isdecimal() and int(sequence) > room.table.version:
                self.send(room.catch_up(to=int(sequence)))

    def on_gap(self) -> None:
        self.owes_resume = True
        for room in self.rooms.values():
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
        for room in self.rooms.values():
            room.stir()

    async def close(self) -> None:
        butlers = [butler.task for butler in self._butlers.values() if butler.task]
        tasks = [*self._errands, *self._loading.values(), *butlers]
        for code in list(self.rooms):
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
                raise NotFound("There is no table with that code.")
            # Off the event loop, since a long log takes a while to replay.
            return self._keep(await asyncio.to_thread(Room, rows, self.store, self._ring))
        finally:
            del self._loading[code]

    def _keep(self, room: Room) -> Room:
        self.evict(room.table.code)
        self.rooms[room.table.code] = room
        self._ring(room)
        return room

    def _ring(self, room: Room) -> None:
        """Wakes the butler, at a table that needs one."""
        table, sitting = room.table, room.table.sitting
        if sitting is None or not any(person.is_automatic for person in sitting.seats):
            return
        if room.closed or sitting.referee.state.outcome:
            return
        butler = self._butlers.get(table.code)
        if butler is None or butler.sitting is not sitting:
            butler = self._butlers[table.code] = Butler(room, sitting, self.roster, self._bot_pace)
        butler.wake()


async def _run(errand: Coroutine[Any, Any, object]) -> None:
    try:
        await errand
    except ParlourError:
        pass  # whoever raised it has logged it
    except Exception:
        logger.exception("An errand failed.")
