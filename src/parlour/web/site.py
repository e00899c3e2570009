"""What every handler needs of the running server."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine

from parlour.core.errors import ParlourError
from parlour.pages.calls import Call, Reply
from parlour.scribe import Scribe
from parlour.tables.checks import NotFound, TooMany
from parlour.tables.room import Room
from parlour.tables.rooms import Rooms
from parlour.web.addresses import Addresses
from parlour.web.pacing import Pacer
from parlour.web.slow import Queue
from parlour.web.throttle import Throttle

REFUSAL_SECONDS = 0.2


class Site:
    def __init__(
        self, rooms: Rooms, addresses: Addresses, throttle: Throttle, scribe: Scribe | None = None
    ) -> None:
        self.rooms, self.addresses, self.throttle, self.scribe = rooms, addresses, throttle, scribe
        self.subscribe: Callable[[Call], Awaitable[Reply]] | None = None
        self.listen_on: Callable[[str], Awaitable[None]] | None = None
        self.pacer = Pacer()
        self.hints = Queue(self.pacer.restrains)
        """For what a player is waiting on."""
        self.studies = Queue(self.pacer.restrains)
        """For whole records and files, which can take seconds each."""
        self.speech = Queue(self.pacer.restrains)

    async def room(self, address: str, key: str | None, code: str) -> Room:
        """The room with a code. An address that guesses at codes is soon told nothing."""
        guesses = self.throttle.wrong_codes
        if key is None:
            guesses.require(address)
        # Past the limit only a seat lets one in, and every refusal comes at the same moment,
        # however long the table took to look for.
        loop = asyncio.get_running_loop()
        refuse_at = loop.time() + REFUSAL_SECONDS
        try:
            async with asyncio.timeout_at(None if guesses.allows(address) else refuse_at):
                room = await self.rooms.find(code)
            if guesses.allows(address) or room.table.on_device(key):
                room.see(key)
                return room
        except TimeoutError:
            pass
        except ParlourError as error:
            if guesses.allows(address):
                guesses.spend(address, isinstance(error, NotFound))
                raise
        await asyncio.sleep(refuse_at - loop.time())
        raise TooMany(guesses.refusal)

    def paced(
        self, address: str, path: str, work: Coroutine[object, None, None]
    ) -> Coroutine[object, None, None]:
        """Work for an address, within its share of the event loop."""
        if not self.throttle.enforced:
            return work
        # A made-up code must not open an account of its own.
        table = next((part for part in path.split("/", 4) if part in self.rooms.loaded), "")
        return self.pacer.run(address, table, work)

    def begin_closing(self) -> None:
        """Ends every wait, so that handlers can answer before the server stops."""
        self.rooms.begin_closing()
        self.pacer.closing = True
        for queue in (self.hints, self.studies, self.speech):
            queue.close()
