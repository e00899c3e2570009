"""The API's socket: the table at each change, and a reply to each move."""

import asyncio

from starlette.websockets import WebSocket

from parlour.core.errors import InvalidInput
from parlour.core.reading import read
from parlour.tables.bots.roster import Roster
from parlour.tables.checks import require_seat
from parlour.tables.match import TableMatch
from parlour.tables.room import Room
from parlour.web.api import shapes
from parlour.web.bodies import data_in_message
from parlour.web.site import key_of, site_of
from parlour.web.sockets import conversation, following, receive, reply_to_move, send

HELLO_SECONDS = 10


async def live(socket: WebSocket) -> None:
    site = site_of(socket)
    async with conversation(socket):
        key = key_of((await _hello(socket)).token)
        room = await site.room(socket, key)
        site.require_allowance(socket, room)
        async with following(socket, room, key, _Feed(room, site.rooms.roster, key).news):
            while True:
                await send(socket, await reply_to_move(socket, room, key, await receive(socket)))


class _Feed:
    """Remembers how much of the log one socket has been sent."""

    def __init__(self, room: Room, roster: Roster, key: str | None) -> None:
        self._table, self._roster, self._key = room.table, roster, key
        self._version, self._log_from = 0, 0
        self._match: TableMatch | None = None

    def news(self) -> object:
        table = self._table
        if table.version == self._version:
            return None
        person = None if self._key is None else require_seat(table, self._key)
        log_from = self._log_from if table.match is self._match else 0
        self._version, self._match = table.version, table.match
        self._log_from = table.match.referee.log_length if table.match else 0
        return {"table": shapes.snapshot(table, self._roster, person, log_from)}


async def _hello(socket: WebSocket) -> shapes.Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            text = await receive(socket)
    except TimeoutError:
        raise InvalidInput('Begin with {"token": …}, or with {} to watch.') from None
    hello: shapes.Hello = read(data_in_message(socket, text), shapes.Hello, "The first message")
    return hello
