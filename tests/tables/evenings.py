"""Requests to a room in the test's own process, where each person's key is their name."""

import itertools

from tests.support.rooms import sit_down

_ids = itertools.count()


async def ask(room, request, *arguments):
    await room.write(lambda table: request(table, *arguments))


async def play(room, name, type, **fields):
    await room.play(name, next(_ids), {"type": type, **fields}, None)


async def bo_telling(rooms, bots=(), **options):
    """A game of Munchausen in which Ada and Cy listen to Bo."""
    room = await sit_down(rooms, "munchausen", ("Ada", "Bo", "Cy"), bots, first=0, **options)
    for name in ("Ada", "Bo", "Cy"):
        await play(room, name, "introduce")
    while room.table.match.referee.state.phase == "introductions":
        await room.wait_for_change(room.changes)
    await play(room, "Ada", "propose", subject="How you mended the moon")
    await play(room, "Bo", "begin")
    return room


def state_of(room):
    return room.table.match.referee.state
