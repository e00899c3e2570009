"""What every handler needs of the running server."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AbstractContextManager

from starlette.requests import HTTPConnection, Request

from parlour.core.errors import ParlourError
from parlour.pages.calls import Call, Reply
from parlour.scribe import Scribe
from parlour.tables import keys
from parlour.tables.errors import NotFound, TooMany
from parlour.tables.room import CLOSED, Room
from parlour.tables.rooms import Rooms
from parlour.web.addresses import Addresses
from parlour.web.slow import Queue
from parlour.web.throttle import LONG_REPLY, MOST_FOR_A_SEAT, Throttle, household

REFUSAL_SECONDS = 0.2
LONGEST_WAIT = 25


class Site:
    def __init__(
        self, rooms: Rooms, addresses: Addresses, throttle: Throttle, scribe: Scribe | None = None
    ) -> None:
        self.rooms, self.addresses, self.throttle, self.scribe = rooms, addresses, throttle, scribe
        self.subscribe: Callable[[Call], Awaitable[Reply]] | None = None
        self.listen_on: Callable[[str], Awaitable[None]] | None = None
        self.hints = Queue(throttle.holds)
        """For what a player is waiting on."""
        self.studies = Queue(throttle.holds)
        """For whole records and files, which can take seconds each."""
        self.speech = Queue(throttle.holds)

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

    async def wait_until(
        self, request: Request, room: Room, key: str | None, changed: Callable[[], bool]
    ) -> None:
        """A long poll."""

        async def watch() -> None:
            while not (changed() or room.closed or self.rooms.closing):
                await room.wait_for_change(room.changes)

        async def hang_up() -> None:
            while (await request.receive())["type"] != "http.disconnect":
                pass

        if not changed():
            with self.waiting(room, key), room.visit(None):
                waits = [asyncio.create_task(watch()), asyncio.create_task(hang_up())]
                try:
                    await asyncio.wait(waits, timeout=LONGEST_WAIT, return_when="FIRST_COMPLETED")
                finally:
                    for task in waits:
                        task.cancel()
        if room.closed:
            raise NotFound(CLOSED)

    def count_act(self, caller: HTTPConnection, room: Room, key: str | None) -> None:
        self.throttle.spend_at(room.table, self.throttle.acts, address_of(caller), key)

    def require_allowance(self, caller: HTTPConnection, room: Room) -> None:
        """Refuses before a reply that may be long is made, if it could not then be sent."""
        if room.table.size > LONG_REPLY:
            self.throttle.reading.check(address_of(caller))

    def paced(
        self, caller: HTTPConnection, work: Coroutine[object, None, None]
    ) -> Coroutine[object, None, None]:
        """Work for a caller, within their address's share of the event loop."""
        if self.throttle.pacer is None:
            return work
        # A made-up code must not open an account of its own.
        table = next((p for p in caller.scope["path"].split("/", 4) if p in self.rooms.loaded), "")
        return self.throttle.pacer.run(address_of(caller), table, work)

    def begin_closing(self) -> None:
        """Ends every wait, so that handlers can answer before the server stops."""
        self.rooms.begin_closing()
        for queue in (self.hints, self.studies, self.speech):
            queue.close()
        if self.throttle.pacer:
            self.throttle.pacer.closing = True

    def waiting(self, room: Room, key: str | None) -> AbstractContextManager[None]:
        """Counts a socket or long poll at a table. Watchers cannot crowd out the players."""
        seat = room.table.code, key if key in room.table.keys else None
        return self.throttle.counting(seat, MOST_FOR_A_SEAT)


def site_of(caller: HTTPConnection) -> Site:
    site: Site = caller.scope["app"]
    return site


def address_of(caller: HTTPConnection) -> str:
    return household(caller.client.host) if caller.client else ""


def key_of(token: str | None) -> str | None:
    return None if token is None else keys.digest(token)
