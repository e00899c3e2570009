"""A table's page and its television screen, each with a socket and a poll to fall back on."""

import time

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from parlour.web.bodies import as_json, number_in
from parlour.web.pages import acts, cookies, decks, notepad, scribe
from parlour.web.pages.home import rules_page
from parlour.web.pages.templates import go_to, page
from parlour.web.pages.updates import Updater
from parlour.web.pages.viewer import enter
from parlour.web.polling import wait_until
from parlour.web.site import address_of, site_of
from parlour.web.sockets import conversation, following, receive, reply_to_move, send

HEARTBEAT = "?"


async def show(request: Request) -> Response:
    room, viewer = await enter(request)
    table = room.table
    here = f"/t/{table.code}{'/screen' * viewer.screen}"
    if request.scope["path"] != here:
        return go_to(request, here + f"?{request.url.query}".rstrip("?"))
    # No address can lift a curtain, or it would be lifted again by a reload.
    updater = Updater(request, room, replace(viewer, choice=""))
    person = None if updater.viewer.shared else table.keys.get(viewer.key or "")
    store = site_of(request).rooms.store
    notes = await notepad.read(store, table.code, person) if person else ""
    response = page(request, "table.html", here=here, notes=notes, **updater.whole())
    return response if viewer.screen else cookies.greet(request, response)


async def rules(request: Request) -> Response:
    room, viewer = await enter(request)
    context = Updater(request, room, viewer).context()
    return rules_page(request, context.game, context.lobby.in_force(context))


async def earlier_history(request: Request) -> Response:
    room, viewer = await enter(request)
    site_of(request).throttle.requests.spend(address_of(request))
    entries = Updater(request, room, viewer).earlier_history(number_in(request, "before") or 0)
    return page(request, "history.html", entries=entries)


async def follow(socket: WebSocket) -> None:
    async with conversation(socket):
        room, viewer = await enter(socket)
        async with following(socket, room, viewer.key, Updater(socket, room, viewer).news):
            while True:
                if (text := await receive(socket)) == HEARTBEAT:
                    await send(socket, {"time": time.time()})
                else:
                    await send(socket, await reply_to_move(socket, room, viewer.key, text))


async def poll(request: Request) -> Response:
    room, viewer = await enter(request)
    updater = Updater(request, room, viewer)
    if "wait" in request.query_params:
        await wait_until(request, room, viewer.key, lambda: updater.is_behind)
    return as_json(updater.news() or {"time": time.time()})


ROUTES = [
    Route("/t/{code}/rules", rules),
    Route("/t/{code}/history", earlier_history),
    Route("/t/{code}/do", acts.act, methods=["POST"]),
    *(
        route
        for path in ("/t/{code}", "/t/{code}/screen")
        for route in (
            Route(path, show),
            Route(f"{path}/", show),
            Route(f"{path}/poll", poll),
            WebSocketRoute(f"{path}/socket", follow),
        )
    ),
    *decks.ROUTES,
    *scribe.ROUTES,
]
