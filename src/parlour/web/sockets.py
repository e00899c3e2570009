"""What the API's socket and the pages' have in common."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from parlour.core.errors import ParlourError
from parlour.core.reading import read
from parlour.core.writing import encode
from parlour.tables.checks import require_seat
from parlour.tables.errors import NotFound
from parlour.tables.room import CLOSED, Room
from parlour.web.api.shapes import Play
from parlour.web.bodies import data_in_message
from parlour.web.problems import problem_for
from parlour.web.site import address_of, site_of

logger = logging.getLogger(__name__)

# What a closed socket raises: Starlette's own error, or its or uvicorn's complaint at a late send.
_HUNG_UP = (WebSocketDisconnect, RuntimeError)


async def send(socket: WebSocket, message: object) -> None:
    text = encode(message)
    site_of(socket).throttle.weigh(address_of(socket), text)
    try:
        await socket.send_text(text.decode())
    except _HUNG_UP:
        raise WebSocketDisconnect from None


async def receive(socket: WebSocket) -> str | bytes:
    await asyncio.sleep(0)  # or a backlog of messages would be answered in one breath
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


@asynccontextmanager
async def conversation(socket: WebSocket) -> AsyncIterator[None]:
    """Accepts a socket. A refusal is sent as `{"error": …}`, and closes it with 4000 + status."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            yield
        except ParlourError as error:
            await _refuse(socket, error)


@asynccontextmanager
async def following(
    socket: WebSocket, room: Room, key: str | None, news: Callable[[], object]
) -> AsyncIterator[None]:
    """Sends `news()` now and after each change, unless it is None.

    Nothing is queued: a slow reader skips to the latest table, and holds up only itself.
    """

    async def keep_sending() -> None:
        with suppress(WebSocketDisconnect):
            try:
                while not room.closed:
                    changes = room.changes
                    if (message := news()) is not None:
                        await send(socket, message)
                    await room.wait_for_change(changes)
                raise NotFound(CLOSED)
            except ParlourError as error:
                await _refuse(socket, error)
            except WebSocketDisconnect:
                raise
            except Exception:  # or the socket would stay open, and never hear another word
                logger.exception("Table %s could not be shown.", room.table.code)
                with suppress(*_HUNG_UP):
                    await socket.close(1011)

    with site_of(socket).waiting(room, key), room.visit(key):
        sender = asyncio.create_task(site_of(socket).paced(socket, keep_sending()))
        try:
            await asyncio.sleep(0)  # the table goes out before any reply can
            yield
        finally:
            sender.cancel()


async def reply_to_move(
    socket: WebSocket, room: Room, key: str | None, text: str | bytes
) -> dict[str, object]:
    """Plays the move in a message. A refusal is a reply like any other, and closes nothing."""
    data: object = None
    try:
        data = data_in_message(socket, text)
        require_seat(room.table, key)
        site_of(socket).count_act(socket, room, key)
        play: Play = read(data, Play, "The message")
        return {"id": play.id, "version": await room.play(key, play.id, play.move, play.decision)}
    except ParlourError as error:
        id = data.get("id") if isinstance(data, dict) else None
        return {
            "id": id if isinstance(id, str | int) else None,
            "error": problem_for(socket, error),
        }


async def _refuse(socket: WebSocket, error: ParlourError) -> None:
    problem = problem_for(socket, error)
    await send(socket, {"error": problem})
    with suppress(*_HUNG_UP):
        await socket.close(4000 + problem.status)
