"""What every handler needs of the running server."""

import asyncio
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from starlette.requests import HTTPConnection

from parlour.core.errors import ParlourError
from parlour.pages.replays import LONG_BYTES
from parlour.scribe import Scribe
from parlour.tables import keys
from parlour.tables.errors import NotFound, TooMany
from parlour.tables.room import Room
from parlour.tables.rooms import Rooms
from parlour.web.addresses import Addresses
from parlour.web.slow import Queue
from parlour.web.throttle import MOST_WAITING_FOR_A_SEAT, MOST_WATCHERS, Throttle, household

REFUSAL_SECONDS = 0.2


@dataclass(frozen=True)
class Site:
    rooms: Rooms
    addresses: Addresses
    throttle: Throttle
    scribe: Scribe | None = None
    slow: Queue = field(default_factory=Queue)
    """For what a player is waiting on, such as a hint."""
    studies: Queue = field(default_factory=Queue)
    """For whole records, which can take seconds each."""
    speech: Queue = field(default_factory=Queue)
    """For the scribe."""

    async def room(self, caller: HTTPConnection, key: str | None, code: str | None = None) -> Room:
        """The room that a request names. One who guesses at codes is soon told nothing."""
        code = caller.path_params["code"] if code is None else code
        who, guesses = address_of(caller), self.throttle.wrong_codes
        if key is None:
            guesses.check(who)
        # Past the limit only a seat lets one in, and every refusal comes at the same moment,
        # however long the table took to look for.
        loop = asyncio.get_running_loop()
        refuse_at = loop.time() + REFUSAL_SECONDS
        try:
            if guesses.allows(who):
                room = await self.rooms.find(code)
            else:
                room = await asyncio.wait_for(self.rooms.find(code), REFUSAL_SECONDS)
            if guesses.allows(who) or room.table.on_device(key):
                room.see(key)
                return room
        except TimeoutError:
            pass
        except ParlourError as error:
            if guesses.allows(who):
                guesses.spend(who, isinstance(error, NotFound))
                raise
        await asyncio.sleep(refuse_at - loop.time())
        raise TooMany(guesses.refusal)

    def weigh(self, caller: HTTPConnection, size: int) -> None:
        """Counts a table or record that is about to be sent whole, if it is a long one."""
        if size > LONG_BYTES:
            self.throttle.reading.spend(address_of(caller), size / 2**20)

    def paced(
        self, caller: HTTPConnection, work: Coroutine[Any, Any, None]
    ) -> Coroutine[Any, Any, None]:
        """Work for a caller, within their address's share of the event loop."""
        if self.throttle.pacer is None:
            return work
        # A made-up code must not open an account of its own.
        table = next((p for p in caller.scope["path"].split("/", 4) if p in self.rooms.loaded), "")
        return self.throttle.pacer.run(address_of(caller), table, work)

    def begin_closing(self) -> None:
        """Ends every wait, so that handlers can answer before the server stops."""
        self.rooms.begin_closing()
        for queue in (self.slow, self.studies, self.speech):
            queue.close()
        if self.throttle.pacer:
            self.throttle.pacer.closing = True

    @contextmanager
    def waiting(self, room: Room, key: str | None) -> Iterator[None]:
        """Counts a socket or long poll at a table. Watchers cannot crowd out the players."""
        person = room.table.keys.get(key or "")
        crowd = f"{room.table.code} {person.id if person else 'watchers'}"
        with self.throttle.waiting(crowd, MOST_WAITING_FOR_A_SEAT if person else MOST_WATCHERS):
            yield


def site_of(caller: HTTPConnection) -> Site:
    site: Site = caller.scope["app"]
    return site


def address_of(caller: HTTPConnection) -> str:
    return household(caller.client.host) if caller.client else ""


def key_of(token: str | None) -> str | None:
    return None if token is None else keys.digest(token)
