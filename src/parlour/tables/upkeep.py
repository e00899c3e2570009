"""What happens at the tables because time has passed."""

import asyncio
import itertools
import logging
import time
from contextlib import suppress

from parlour.storage.protocol import Unavailable
from parlour.tables import absence, limits
from parlour.tables.room import Room
from parlour.tables.rooms import Rooms

logger = logging.getLogger(__name__)

THOROUGH_SECONDS = 15
UPTIME_SECONDS, IDLE_UPTIME_SECONDS = 5, 60


async def keep_up(rooms: Rooms) -> None:
    """Runs until cancelled."""
    for second in itertools.count():
        with suppress(Unavailable):
            await rooms.uptime.tick(UPTIME_SECONDS if rooms.loaded else IDLE_UPTIME_SECONDS)
            for code, room in list(rooms.loaded.items()):
                try:
                    # Each room has its own second, so that no one pass is long.
                    tend(rooms, room, thoroughly=(second + hash(code)) % THOROUGH_SECONDS == 0)
                except Exception:
                    logger.exception("Table %s could not be looked after.", code)
                    rooms.evict(code)
        await asyncio.sleep(1)


def tend(rooms: Rooms, room: Room, thoroughly: bool = True) -> None:
    table = room.table
    room.make_up_lost_time()
    if room.in_doubt and not room.is_writing:
        rooms.spawn(room.catch_up())
    elif absence.lapse_countdown(table):
        rooms.spawn(room.write(absence.lapse_countdown))
    if not thoroughly:
        return
    room.refresh_presence()
    for device in room.presence.sockets:
        room.tell_presence(device, "here")
    if room.present and _host_is_gone(room):
        host = table.host
        rooms.spawn(room.write(lambda table: absence.pass_host(table, host, room.present)))
    idle = time.monotonic() - room.last_used > limits.IDLE_IN_MEMORY
    if room.closed or (idle and not room.presence.sockets and not rooms.is_busy(table.code)):
        rooms.evict(table.code)


def _host_is_gone(room: Room) -> bool:
    host, pace = room.table.host, room.table.setting.pace
    last_sign = max(host.last_acted, room.presence.last_seen(host.device))
    # After a restart, the host is given time to reconnect.
    watched = time.time() - room.presence.since > limits.HOST_PATIENCE["live"]
    return watched and time.time() - last_sign > limits.HOST_PATIENCE[pace]
