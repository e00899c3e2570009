"""What a server does because time has passed."""

import asyncio
import itertools
import logging
import time

from parlour.storage import replays
from parlour.tables import absence, limits
from parlour.tables.room import Room
from parlour.tables.rooms import Rooms

logger = logging.getLogger(__name__)

ROLL_CALL_SECONDS = 15
CLEARING_SECONDS = 3_600
MEASURING_SECONDS = 30


async def keep_up(rooms: Rooms, keep_days: float | None) -> None:
    """Runs until cancelled."""
    resuming: asyncio.Task[None] | None = None
    for second in itertools.count():
        if second % CLEARING_SECONDS == 0:
            rooms.send(clear_out(rooms, keep_days))
        if second % MEASURING_SECONDS == 0:
            rooms.send(rooms.store.set_room_aside())
            rooms.send(rooms.budget.measure())
        if rooms.owes_resume and (resuming is None or resuming.done()):
            resuming = rooms.send(rooms.resume())
        for code, room in list(rooms.loaded.items()):
            try:
                # Each room has its own second, so that no one pass is long.
                tend(rooms, room, thoroughly=(second + hash(code)) % ROLL_CALL_SECONDS == 0)
            except Exception:
                logger.exception("Table %s could not be looked after.", code)
                rooms.evict(code)
        await asyncio.sleep(1)


def tend(rooms: Rooms, room: Room, thoroughly: bool = True) -> None:
    table = room.table
    if room.in_doubt and not room.is_writing:
        rooms.send(room.catch_up())
    elif absence.lapse_countdown(table):
        rooms.send(room.write(absence.lapse_countdown))
    if not thoroughly:
        return
    room.call_the_roll()
    for person in room.presence.sockets:
        rooms.store.announce(table.code, f"here {person}")
    if room.present and _host_is_gone(room):
        host = table.host
        rooms.send(room.write(lambda table: absence.pass_host(table, host, room.present)))
    idle = time.monotonic() - room.last_used > limits.IDLE_IN_MEMORY
    if room.closed or (idle and not room.connections and not rooms.is_busy(table.code)):
        rooms.evict(table.code)


async def clear_out(rooms: Rooms, keep_days: float | None) -> None:
    """Deletes what has expired."""
    now = time.time()
    for code, last_written, played in await rooms.store.survey("started"):
        life = (keep_days and keep_days * limits.DAY) if played else limits.LOBBY_LIFE
        if life and now - last_written > life and code not in rooms.loaded:
            await rooms.store.expire(code, last_written)
            rooms.store.announce(code, "deleted")
    await replays.forget_uploads(rooms.store, before=now - limits.UPLOAD_LIFE)


def _host_is_gone(room: Room) -> bool:
    host, pace = room.table.host, room.table.setting.pace
    if room.presence.is_reading(host.id):
        return False
    last_sign = max(host.last_acted, room.presence.last_seen(host.id) or 0)
    # After a restart, the host is given time to reconnect.
    watched = room.presence.watched_for > limits.HOST_PATIENCE["live"]
    return watched and time.time() - last_sign > limits.HOST_PATIENCE[pace]
