"""What the API's socket and the pages' have in common: the table goes out, and moves come in."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from parlour.core.data import encode, read
from parlour.core.errors import ParlourError
from parlour.pages.calls import LARGEST_BODY
from parlour.tables.checks import NotFound, require_seat, too_large
from parlour.tables.playing import MoveId
from parlour.tables.room import CLOSED, Room
from parlour.web.calls import SMALL_BODY, WebCall, problem_for

logger = logging.getLogger(__name__)

# What a closed socket raises: Starlette's own error, or its or uvicorn's complaint at a late send.
_HUNG_UP = (WebSocketDisconnect, RuntimeError)

Playing = Callable[[Room, str | None, str | int, object, int | None], Awaitable[int]]


class Play(Struct, forbid_unknown_fields=True):
    """A move. Its `id` is the client's own, and makes it safe to send twice."""

    id: MoveId
    move: dict[str, Any]
    decision: int | None = None


class SocketCall(WebCall):
    caller: WebSocket

    async def send(self, message: object) -> None:
        text = encode(message)
        self.throttle.count_sent(self.address, text)
        try:
            await self.caller.send({"type": "websocket.send", "text": text.decode()})
        except _HUNG_UP:
            raise WebSocketDisconnect from None

    async def receive(self) -> bytes:
        message = await self.caller.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("bytes") or (message.get("text") or "").encode()

    def data_in_message(self, text: bytes) -> object:
        if len(text) > LARGEST_BODY:
            raise too_large(LARGEST_BODY)
        if len(text) > SMALL_BODY:
            self.throttle.count_received(self.address, text)
        return self.data_in(text, "The message")

    async def follow(
        self,
        room: Room,
        key: str | None,
        news: Callable[[], object],
        ping: bytes | None = None,
        play: Playing = Room.play,
    ) -> None:
        """Sends `news()` now and after each change, unless it is None, and answers each message."""
        with self.waiting(room, key), room.visit(key):
            sending = self.site.paced(self.address, self.path, self._keep_sending(room, news))
            sender = asyncio.create_task(sending)
            try:
                await asyncio.sleep(0)  # the table goes out before any reply can
                while True:
                    text = await self.receive()
                    version = room.table.version
                    if text == ping:
                        await self.send({"time": time.time()})
                    else:
                        await self.send(await self._play(room, key, text, play))
                    if room.table.version == version:  # no commit has given the others a turn
                        await asyncio.sleep(0)
            finally:
                sender.cancel()

    async def refuse(self, error: ParlourError) -> None:
        problem = problem_for(self, error)
        with suppress(*_HUNG_UP):
            await self.send({"error": problem})
            await self.caller.close(4000 + problem.status)

    async def _keep_sending(self, room: Room, news: Callable[[], object]) -> None:
        """Nothing is queued: a slow reader skips to the latest table, and holds up only itself."""
        try:
            while not room.closed:
                changes = room.changes
                if (message := news()) is not None:
                    await self.send(message)
                await room.wait_for_change(changes)
            raise NotFound(CLOSED)
        except ParlourError as error:
            await self.refuse(error)
        except WebSocketDisconnect:
            pass
        except Exception:  # or the socket would stay open, and never hear another word
            logger.exception("Table %s could not be shown.", room.table.code)
            with suppress(*_HUNG_UP):
                await self.caller.close(1011)

    async def _play(
        self, room: Room, key: str | None, text: bytes, play: Playing
    ) -> dict[str, object]:
        """Plays the move in a message. A refusal is a reply like any other, and closes nothing."""
        data: object = None
        try:
            data = self.data_in_message(text)
            require_seat(room.table, key)
            self.spend("requests", key)
            sent = read(data, Play, "The message")
            version = await play(room, key, sent.id, sent.move, sent.decision)
            return {"id": sent.id, "version": version}
        except ParlourError as error:
            id = data.get("id") if isinstance(data, dict) else None
            id = id if isinstance(id, str | int) else None
            return {"id": id, "error": problem_for(self, error)}


def served_socket(path: str, converse: Callable[[SocketCall], Awaitable[None]]) -> WebSocketRoute:
    """A refusal is sent as `{"error": …}`, and closes the socket with 4000 + its status."""

    async def endpoint(socket: WebSocket) -> None:
        await socket.accept()
        call = SocketCall(socket)
        try:
            await converse(call)
        except ParlourError as error:
            await call.refuse(error)
        except WebSocketDisconnect:
            pass

    return WebSocketRoute(path, endpoint)
