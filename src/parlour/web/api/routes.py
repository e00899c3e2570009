"""The JSON API. A handler's docstring is its entry in the OpenAPI document."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute

from parlour.core.errors import InvalidInput
from parlour.pages.calls import number_in
from parlour.pages.replays import record_of
from parlour.tables import events, keys, latecomers, lobby
from parlour.tables.checks import require_finished, require_host, require_seat
from parlour.tables.errors import NoSeat
from parlour.tables.room import Room
from parlour.web.api import shapes
from parlour.web.api.live import live
from parlour.web.bodies import as_json, json_of
from parlour.web.calls import call_of
from parlour.web.site import address_of, key_of, site_of


async def open_table(request: Request) -> Response:
    """Open a table. Its maker takes seat 0 and is the first host."""
    site, token = site_of(request), keys.new_token()
    body = await json_of(request, shapes.NewTable)
    setting = events.Setting(body.game, body.options or {})
    opened = lobby.open_table(setting, body.name, keys.digest(token))
    site.throttle.tables.spend(address_of(request))
    room = await site.rooms.open(lambda code: opened)
    return as_json(request, shapes.Opened(room.table.code, 0, token))


async def take_seat(request: Request) -> Response:
    """Sit down with a name, or as the host seat a bot."""
    site, (room, key) = site_of(request), await _enter(request)
    site.count_act(request, room, key)
    match await json_of(request, shapes.NewSeat):
        case shapes.NewSeat(name=str(name), bot=None):
            token = keys.new_token()
            newcomer = keys.digest(token)
            await room.write(lambda table: lobby.join(table, newcomer, name))
            seat = room.table.seats.index(require_seat(room.table, newcomer))
            return as_json(request, shapes.Seated(seat, token))
        case shapes.NewSeat(name=None, bot=str(level)):
            levels = site.rooms.roster.levels
            await room.write(lambda table: lobby.seat_bot(table, key, level, levels(table.game)))
            return as_json(request, shapes.Seated(len(room.table.seats) - 1))
    raise InvalidInput("Give either a `name` or a `bot` level.")


async def start(request: Request) -> Response:
    """As the host, start the game, or a rematch once it is over."""
    room, key = await _enter(request)
    await json_of(request, shapes.Body)
    await latecomers.seat_and_start(room, key)
    return _table(request, room, key)


async def look(request: Request) -> Response:
    """See the table. With `after`, wait up to 25 seconds for a later version."""
    room, key = await _enter(request)
    if (after := number_in(request.query_params, "after")) is not None:
        await site_of(request).wait_until(request, room, key, lambda: room.table.version > after)
    return _table(request, room, key)


async def close_table(request: Request) -> Response:
    """As the host, delete the table with its games and replays."""
    room, key = await _enter(request)
    require_host(room.table, key)
    await site_of(request).rooms.delete(room.table.code)
    return Response(status_code=204)


async def move(request: Request) -> Response:
    """Play a move. The `id` of one already played gives the same reply and plays nothing."""
    room, key = await _enter(request)
    require_seat(room.table, key)
    site_of(request).count_act(request, room, key)
    play = await json_of(request, shapes.Play)
    return as_json(request, shapes.Played(await room.play(key, play.id, play.move, play.decision)))


async def record(request: Request) -> Response:
    """Get the record of a finished game: number `match`, counted from 1, or else the latest."""
    room, _ = await _enter(request)
    match = require_finished(room.table, number_in(request.query_params, "match"))
    site_of(request).require_allowance(request, room)
    written = await record_of(call_of(request), room, match)
    site_of(request).throttle.weigh(address_of(request), written)
    return Response(written, media_type="application/json")


async def health(request: Request) -> Response:
    """Check that the server can reach its database."""
    await site_of(request).rooms.store.log("")
    return as_json(request, shapes.Health("ok"))


async def _enter(request: Request) -> tuple[Room, str | None]:
    token = None
    if (credentials := request.headers.get("authorization")) is not None:
        scheme, _, token = credentials.partition(" ")
        if scheme.lower() != "bearer":
            raise NoSeat("Send a seat’s token as `Authorization: Bearer TOKEN`.")
    key = key_of(token and token.strip())
    room = await site_of(request).room(request, key)
    if key is not None:
        require_seat(room.table, key)
    return room, key


def _table(request: Request, room: Room, key: str | None) -> Response:
    person = None if key is None else require_seat(room.table, key)
    site_of(request).require_allowance(request, room)
    return as_json(request, shapes.snapshot(room.table, site_of(request).rooms.roster, person))


async def _look_or_close(request: Request) -> Response:
    return await (close_table if request.method == "DELETE" else look)(request)


ROUTES = [
    Route("/api/tables/{code}/moves", move, methods=["POST"]),
    Route("/api/tables/{code}", _look_or_close, methods=["GET", "DELETE"]),
    Route("/api/tables", open_table, methods=["POST"]),
    Route("/api/tables/{code}/seats", take_seat, methods=["POST"]),
    Route("/api/tables/{code}/start", start, methods=["POST"]),
    Route("/api/tables/{code}/record", record),
    WebSocketRoute("/api/tables/{code}/live", live),
    Route("/healthz", health),
]
