"""What only a server does for its rooms: follow its peers, wake bots, and clear out the old."""

import asyncio
import itertools
import time
from collections.abc import Mapping
from contextlib import suppress

from parlour.storage.database import Database
from parlour.storage.protocol import Unavailable
from parlour.tables.bots import SeatModel
from parlour.tables.checks import Damaged, NotFound
from parlour.tables.limits import DAY, HOUR
from parlour.tables.rooms import Rooms, keep_up
from parlour.web.slow import in_thread

CLEARING_SECONDS = 3_600
MEASURING_SECONDS = 30
LOBBY_LIFE = 7 * DAY
UPLOAD_LIFE = 30 * DAY


class Housekeeper:
    def __init__(
        self,
        database: Database,
        models: Mapping[str, SeatModel] | None = None,
        bot_pace: float = 1.0,
        keep_days: float | None = None,
    ) -> None:
        self.database, self.keep_days = database, keep_days
        self.rooms = Rooms(database, in_thread, models, bot_pace, peers=database)
        self._owes_resume = True
        """Whether some table's bots may be waiting with no server at work for them."""

    def start(self) -> None:
        self.database.listen(self)
        self.rooms.spawn(keep_up(self.rooms))
        self.rooms.spawn(self._keep_house())

    async def close(self) -> None:
        await self.rooms.close()
        await self.database.close()

    async def clear_out(self) -> None:
        """Deletes what has expired."""
        now, game_life = time.time(), self.keep_days and self.keep_days * DAY
        for code, last_written, played in await self.database.survey():
            life = game_life if played else LOBBY_LIFE
            if life and now - last_written > life and code not in self.rooms.loaded:
                await self.database.expire(code, last_written)
                self.database.announce(code, "deleted")
        await self.database.expire_uploads(before=now - UPLOAD_LIFE)

    def on_notice(self, code: str, notice: str) -> None:
        self.rooms.on_notice(code, notice)

    def on_connection(self) -> None:
        self._owes_resume = True
        for room in self.rooms.loaded.values():
            self.rooms.spawn(room.catch_up())

    def on_departure(self) -> None:
        self._owes_resume = True

    async def _keep_house(self) -> None:
        resuming: asyncio.Task[None] | None = None
        for second in itertools.count():
            if second % CLEARING_SECONDS == 0:
                self.rooms.spawn(self.clear_out())
            if second % MEASURING_SECONDS == 0:
                self.rooms.spawn(self.database.set_room_aside())
                self.rooms.spawn(self.database.measure())
            if self._owes_resume and (resuming is None or resuming.done()):
                resuming = self.rooms.spawn(self._resume())
            await asyncio.sleep(1)

    async def _resume(self) -> None:
        """Wakes the tables that were lately in play. Any other wakes when someone looks at it."""
        self._owes_resume = False
        try:
            for code, last_written, played in await self.database.survey():
                if played and time.time() - last_written < HOUR and code not in self.rooms.loaded:
                    with suppress(NotFound, Damaged):
                        await self.rooms.find(code)
        except Unavailable:
            self._owes_resume = True
