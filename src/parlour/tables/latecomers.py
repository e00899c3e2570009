"""The queue for a chair: those who came during a game, and those whom the host removed."""

from parlour.core.messages import refusal
from parlour.tables import events, keys, limits, lobby
from parlour.tables.checks import require_host, require_space
from parlour.tables.errors import NotNow, TooMany
from parlour.tables.names import look_alike, read_name, require_free_name
from parlour.tables.room import Room
from parlour.tables.table import Table


def ask_for_chair(table: Table, key: str, name: str) -> events.Joined | events.Queued | None:
    """Seats someone if that can be done now, and otherwise puts them in the queue."""
    if table.on_device(key) or key in table.queue:
        return None  # a second tap on the same button
    if table.match is None and lobby.has_free_chair(table) and key not in table.removed:
        return lobby.join(table, key, name)
    name = read_name(name)
    require_space(table)
    require_free_name(name, [p.name for p in table.seats] + [q.name for q in table.queue.values()])
    if len(table.queue) >= limits.MOST_QUEUED:
        raise TooMany(refusal("queue_full", "Too many are waiting for a chair already."))
    return events.Queued(name, key)


def answer(table: Table, key: str | None, name: str, admit: bool) -> events.AnyEvent | None:
    """The host seats someone from the queue, or sends them away. They may also give up."""
    if key and key in table.queue and not admit:
        return events.QueueLeft(key)
    require_host(table, key)
    for waiting in table.queue.values():
        if waiting.name == name:
            if admit:
                return lobby.join(table, waiting.key, name)
            return events.QueueLeft(waiting.key, turned_away=True)
    raise NotNow(refusal("not_waiting", "They are no longer waiting."))


def next_to_sit(table: Table) -> events.Queued | None:
    """Who would be given a free chair without anyone's leave."""
    welcome = (
        waiting
        for waiting in table.queue.values()
        if waiting.key not in table.removed
        and not any(look_alike(waiting.name, person.name) for person in table.seats)
    )
    return next(welcome, None) if lobby.has_free_chair(table) else None


async def seat_and_start(room: Room, key: str | None, by_lot: bool = False) -> None:
    """Chairs are taken only in the lobby, so a rematch passes through it if anyone is waiting."""
    if room.table.status == "over" and next_to_sit(room.table):
        await room.write(lambda table: lobby.adjourn(table, key))
        await fill_chairs(room)
    await room.write(lambda table: lobby.start(table, key, by_lot))


async def free_chair(room: Room, key: str, person: int) -> None:
    """Someone gets up, or is removed. A host hands the role on, if another shares their device."""
    table = room.table
    if table.status == "over" and table.host.device == keys.device_of(key):
        await room.write(lambda table: lobby.adjourn(table, key))
    heir = next((p for p in table.on_device(table.host.device) if p is not table.host), None)
    if heir and person == table.host.id and table.match is None:
        await room.write(lambda table: lobby.make_host(table, key, heir.id))
    await room.write(lambda table: lobby.remove(table, key, person))


async def fill_chairs(room: Room) -> None:
    def seat_one(table: Table) -> events.Joined | None:
        waiting = next_to_sit(table) if table.match is None else None
        return events.Joined(waiting.name, waiting.key) if waiting else None

    while seat_one(room.table):
        await room.write(seat_one)
