"""Waiting for a change without a socket."""

import asyncio
from collections.abc import Callable

from starlette.requests import Request

from parlour.tables.errors import NotFound
from parlour.tables.room import CLOSED, Room
from parlour.web.site import site_of

LONGEST_WAIT = 25


async def wait_until(
    request: Request, room: Room, key: str | None, changed: Callable[[], bool]
) -> None:
    site = site_of(request)

    async def watch() -> None:
        while not (changed() or room.closed or site.rooms.closing):
            await room.wait_for_change(room.changes)

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    if not changed():
        with site.waiting(room, key), room.visit(None):
            waits = [asyncio.create_task(watch()), asyncio.create_task(hang_up())]
            try:
                await asyncio.wait(waits, timeout=LONGEST_WAIT, return_when="FIRST_COMPLETED")
            finally:
                for task in waits:
                    task.cancel()
    if room.closed:
        raise NotFound(CLOSED)
