"""The JSON API. The OpenAPI document is made from these shapes and the handlers' docstrings."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from starlette.routing import Route

from parlour.core.data import read
from parlour.core.errors import InvalidInput
from parlour.core.events import Outcome
from parlour.core.records import Record
from parlour.pages.calls import Reply, as_json, number_in
from parlour.pages.replays import record_of
from parlour.tables import events, keys, lobby
from parlour.tables.bots import Roster
from parlour.tables.checks import NoSeat, require_finished, require_host, require_seat
from parlour.tables.people import Person
from parlour.tables.room import Room
from parlour.tables.table import Status, Table
from parlour.web.calls import WebCall, served
from parlour.web.sockets import Play, SocketCall, served_socket
from parlour.web.throttle import LONG_REPLY

HELLO_SECONDS = 10


class Body(Struct, forbid_unknown_fields=True):
    pass


class NewTable(Body):
    """A table for `game`, with its maker in seat 0."""

    game: str
    name: str
    options: dict[str, Any] | None = None


class NewSeat(Body):
    """A person's `name`, or from the host a `bot` level."""

    name: str | None = None
    bot: str | None = None


class Hello(Body):
    """A socket's first message. With no token the caller is a watcher."""

    token: str | None = None


class Opened(Struct):
    """A new table, and its host's seat and token."""

    code: str
    seat: int
    token: str


class Seated(Struct, omit_defaults=True):
    """A seat, and for a person its token."""

    seat: int
    token: str | None = None


class Played(Struct):
    """The table's version once the move was in."""

    version: int


class Health(Struct):
    """The server can serve."""

    status: str


class Seat(Struct, gc=False):
    """`house_moves` counts the moves of this match that the house bot made for this seat."""

    seat: int
    name: str
    bot: str | None
    stand_in: bool
    house_moves: int


class Snapshot(Struct, gc=False):
    """A table, as one seat or a watcher may know it."""

    code: str
    game: str
    version: int
    status: Status
    match: int
    seats: list[Seat]
    you: int | None
    host: int | None
    decision: int | None
    waiting_on: tuple[int, ...]
    view: Any
    log_from: int
    outcome: Outcome | None


def snapshot(table: Table, roster: Roster, person: Person | None, log_from: int = 0) -> Snapshot:
    match, you = table.match, table.seat_of(person)
    view = match.referee.view(you, log_from) if match else None
    seats = [
        Seat(
            seat,
            each.name,
            each.bot and roster.level(table.game, each),
            each.stood_in,
            match.house_moves[seat] if match else 0,
        )
        for seat, each in enumerate(table.seats)
    ]
    return Snapshot(
        code=table.code,
        game=table.game.name,
        version=table.version,
        status=table.status,
        match=len(table.series),
        seats=seats,
        you=you,
        host=table.seat_of(table.host),
        decision=match.decisions[you] if match and you is not None else None,
        waiting_on=view.waiting_on if view else (),
        view=view,
        log_from=log_from,
        outcome=view.outcome if view else None,
    )


async def open_table(call: WebCall) -> Opened:
    """Open a table. Its maker takes seat 0 and is the first host."""
    body, token = await call.json(NewTable), keys.new_token()
    setting = events.Setting(body.game, body.options or {})
    opened = lobby.open_table(setting, body.name, keys.digest(token))
    call.spend("tables")
    room = await call.rooms.open(lambda code: opened)
    return Opened(room.table.code, 0, token)


async def take_seat(call: WebCall) -> Seated:
    """Sit down with a name, or as the host seat a bot."""
    room, key = await _enter(call)
    call.spend("requests", key)
    match await call.json(NewSeat):
        case NewSeat(name=str(name), bot=None):
            token = keys.new_token()
            newcomer = keys.digest(token)
            await room.write(lambda table: lobby.join(table, newcomer, name))
            return Seated(room.table.seats.index(require_seat(room.table, newcomer)), token)
        case NewSeat(name=None, bot=str(level)):
            levels = call.rooms.roster.levels
            await room.write(lambda table: lobby.seat_bot(table, key, level, levels(table.game)))
            return Seated(len(room.table.seats) - 1)
    raise InvalidInput("Give either a `name` or a `bot` level.")


async def start(call: WebCall) -> Snapshot:
    """As the host, start the game, or a rematch once it is over."""
    room, key = await _enter(call)
    await call.json(Body)
    await lobby.seat_and_start(room, key)
    _require_allowance(call, room)
    return _snapshot(call, room, key)


async def look(call: WebCall) -> Snapshot:
    """See the table. With `after`, wait up to 25 seconds for a later version."""
    room, key = await _enter(call)
    if (after := number_in(call.query, "after")) is not None:
        await call.wait_until(room, key, lambda: room.table.version > after)
    _require_allowance(call, room)
    return _snapshot(call, room, key)


async def close_table(call: WebCall) -> None:
    """As the host, delete the table with its games and replays."""
    room, key = await _enter(call)
    require_host(room.table, key)
    await call.rooms.delete(room.table.code)


async def move(call: WebCall) -> Played:
    """Play a move. The `id` of one already played gives the same reply and plays nothing."""
    room, key = await _enter(call)
    require_seat(room.table, key)
    call.spend("requests", key)
    play = await call.json(Play)
    return Played(await room.play(key, play.id, play.move, play.decision))


async def record(call: WebCall) -> msgspec.Raw:
    """Get the record of a finished game: number `match`, counted from 1, or else the latest."""
    room, _ = await _enter(call)
    match = require_finished(room.table, number_in(call.query, "match"))
    _require_allowance(call, room)
    return msgspec.Raw(await record_of(call, room, match))


async def health(call: WebCall) -> Health:
    """Check that the server can reach its database."""
    await call.rooms.store.log("")
    return Health("ok")


async def live(call: SocketCall) -> None:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            text = await call.receive()
    except TimeoutError:
        raise InvalidInput('Begin with {"token": …}, or with {} to watch.') from None
    token = read(call.data_in_message(text), Hello, "The first message").token
    key = None if token is None else keys.digest(token)
    room = await call.room(call.params["code"], key)
    _require_allowance(call, room)
    table, version, match, log_length = room.table, 0, None, 0  # as this socket was last sent them

    def news() -> object:
        nonlocal version, match, log_length
        if table.version == version:
            return None
        snapshot = _snapshot(call, room, key, log_length if table.match is match else 0)
        version, match = table.version, table.match
        log_length = match.referee.log_length if match else 0
        return {"table": snapshot}

    await call.follow(room, key, news)


async def _enter(call: WebCall) -> tuple[Room, str | None]:
    if (credentials := call.caller.headers.get("authorization")) is None:
        return await call.room(call.params["code"], None), None
    scheme, _, token = credentials.partition(" ")
    if scheme.lower() != "bearer":
        raise NoSeat("Send a seat’s token as `Authorization: Bearer TOKEN`.")
    key = keys.digest(token.strip())
    room = await call.room(call.params["code"], key)
    require_seat(room.table, key)
    return room, key


def _require_allowance(call: WebCall, room: Room) -> None:
    """Refuses before a reply that may be long is made, if it could not then be sent."""
    if room.table.size > LONG_REPLY:
        call.throttle.reading.require(call.address)


def _snapshot(call: WebCall, room: Room, key: str | None, log_from: int = 0) -> Snapshot:
    person = None if key is None else require_seat(room.table, key)
    return snapshot(room.table, call.rooms.roster, person, log_from)


class Operation(NamedTuple):
    method: str
    path: str
    handler: Callable[[WebCall], Awaitable[object]]
    body: type | None
    reply: type | None
    refusals: tuple[int, ...]
    query: str | None = None


_TABLE = "/api/tables/{code}"
_OPENING, _READING = (403, 413, 422, 429, 503), (401, 403, 404, 422, 429, 503)
_WRITING = (*_READING, 409, 413)
OPERATIONS = (
    Operation("POST", "/api/tables", open_table, NewTable, Opened, _OPENING),
    Operation("POST", f"{_TABLE}/seats", take_seat, NewSeat, Seated, _WRITING),
    Operation("POST", f"{_TABLE}/start", start, None, Snapshot, _WRITING),
    Operation("GET", _TABLE, look, None, Snapshot, _READING, "after"),
    Operation("POST", f"{_TABLE}/moves", move, Play, Played, _WRITING),
    Operation("GET", f"{_TABLE}/record", record, None, Record, (*_READING, 409), "match"),
    Operation("DELETE", _TABLE, close_table, None, None, _READING),
    Operation("GET", "/healthz", health, None, Health, (503,)),
)


def _route(path: str) -> Route:
    """One for all of a path's methods, so that a 405 names them all."""
    handlers = {each.method: each.handler for each in OPERATIONS if each.path == path}

    async def answer(call: WebCall) -> Reply:
        value = await handlers["GET" if call.method == "HEAD" else call.method](call)
        return Reply(status=204) if value is None else as_json(value)

    return served(path, answer, handlers)


ROUTES = [
    *map(_route, dict.fromkeys(each.path for each in OPERATIONS)),
    served_socket(f"{_TABLE}/live", live),
]
