"""The rooms that are in use. Memory is only a cache of the log."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any, Literal

from parlour.core.errors import ParlourError
from parlour.core.writing import encode
from parlour.storage.errors import Conflict
from parlour.storage.keepsakes import Keepsakes
from parlour.storage.store import Row, Store
from parlour.tables import events, keys
from parlour.tables.butler import Butler
from parlour.tables.errors import NotFound, TooMany
from parlour.tables.room import Room
from parlour.tables.roster import Roster

logger = logging.getLogger(__name__)

Nudge = Literal["hurry", "hold"]


class House:
    def __init__(self, store: Store, roster: Roster, bot_pace: float = 1.0) -> None:
        self.store, self.roster, self.keepsakes = store, roster, Keepsakes(store)
        self.rooms: dict[str, Room] = {}
        self.closing = False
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
            await room.catch_up()
        if room is None or room.closed:
            if code not in self._loading:
                self._loading[code] = asyncio.create_task(self._load(code))
            room = await asyncio.shield(self._loading[code])
        room.last_used = time.monotonic()
        return room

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
            case [sequence] if not sequence.isdecimal() or int(sequence) > room.table.version:
                self.send(room.catch_up())

    def on_gap(self) -> None:
        for room in self.rooms.values():
            self.send(room.catch_up())

    def send(self, errand: Coroutine[Any, Any, object]) -> None:
        """Runs something that nobody waits for. If it is refused, a later round tries again."""
        task = asyncio.create_task(_run(errand))
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    def begin_closing(self) -> None:
        """Lets long polls answer now, so that the server need not wait for them."""
        self.closing = True
        for room in self.rooms.values():
            room.stir()

    async def close(self) -> None:
        tasks = [*self._errands, *(b.task for b in self._butlers.values() if b.task)]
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
            room = await asyncio.to_thread(Room, rows, self.store, self._ring)
            room.in_doubt = self.store.shared  # we were deaf to notices while it loaded
            return self._keep(room)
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
        if sitting is None or room.closed or not any(p.is_automatic for p in sitting.seats):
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
