"""What every handler needs of the running server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from parlour.tables import keys
from parlour.tables.errors import NotFound
from parlour.tables.room import Room
from parlour.tables.rooms import Rooms
from parlour.web.addresses import Addresses
from parlour.web.slow import Queue
from parlour.web.throttle import MOST_WAITING_FOR_A_SEAT, MOST_WATCHERS, Throttle, household


@dataclass(frozen=True)
class Site:
    rooms: Rooms
    addresses: Addresses
    throttle: Throttle
    slow: Queue = field(default_factory=Queue)
    """For what a player is waiting on, such as a hint."""
    studies: Queue = field(default_factory=Queue)
    """For whole records, which can take seconds each."""

    async def room(self, caller: HTTPConnection, key: str | None, code: str | None = None) -> Room:
        """The room that a request names. One who guesses at codes is soon told nothing."""
        code = caller.path_params["code"] if code is None else code
        try:
            room = await self.rooms.find(code)
        except NotFound:
            self.throttle.wrong_codes.spend(address_of(caller))
            raise
        if key not in room.table.keys:
            self.throttle.wrong_codes.check(address_of(caller))
        room.see(key)
        return room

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
