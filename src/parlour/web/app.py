"""The routes, put together behind the guard, and those of the pages that need a server."""

import gzip
import time
import zlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from parlour.games import CATALOGUE
from parlour.pages import assets, templates
from parlour.pages import routes as pages
from parlour.pages.calls import found
from parlour.pages.requirements import require_page
from parlour.pages.table import updater_for
from parlour.pages.viewer import enter
from parlour.tables.checks import require_host
from parlour.web import addresses, scribe
from parlour.web.api import manual, routes
from parlour.web.calls import OPERATOR, call_of, is_operators, keep, respond, served
from parlour.web.guard import Guard
from parlour.web.site import Site, site_of
from parlour.web.sockets import conversation, following, receive, reply_to_move, send

HEARTBEAT = "?"
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def build(site: Site) -> ASGIApp:
    # What a template compiles to also depends on Jinja, and on how we set it up.
    setup = zlib.crc32(version("jinja2").encode() + Path(templates.__file__).read_bytes())
    with templates.compiled.kept_in(user_cache_path("parlour") / f"templates-{setup}"):
        for game in CATALOGUE.values():
            require_page(game)
        templates.prepare()
    router = Router(ROUTES, redirect_slashes=False)
    return Guard(GZipMiddleware(router, minimum_size=2_000, compresslevel=5), site)


async def follow(socket: WebSocket) -> None:
    async with conversation(socket):
        call = call_of(socket)
        room, viewer = await enter(call)
        async with following(socket, room, viewer.key, updater_for(call, room, viewer).news):
            while True:
                if (text := await receive(socket)) == HEARTBEAT:
                    await send(socket, {"time": time.time()})
                else:
                    await send(socket, await reply_to_move(socket, room, viewer.key, text))


async def subscribe(request: Request) -> Response:
    call = call_of(request)
    return respond(call, await found(site_of(request).subscribe)(call))


async def greet_operator(request: Request) -> Response:
    call, token = call_of(request), request.path_params["token"]
    response = respond(call, call.go_to("/"))
    if is_operators(request, token):
        keep(request, response, OPERATOR, token)
    return response


async def let_phones_in(request: Request) -> Response:
    call, site = call_of(request), site_of(request)
    room, viewer = await enter(call)
    require_host(room.table, viewer.key)
    if call.place.may_let_phones_in and site.listen_on:
        host = addresses.EVERY_ADDRESS
        await site.listen_on(host)
        site.addresses.host, site.addresses.lan_hosts = host, addresses.lan_hosts(host)
    return respond(call, call.go_to(f"/t/{room.table.code}"))


async def notifier(request: Request) -> Response:
    """At the top, since a service worker's address bounds what it may control."""
    return Response(assets.content("notifier.js"), media_type=_TYPES[".js"])


async def asset(request: Request) -> Response:
    name = request.path_params["name"]
    found(assets.files().get(name))
    headers = {"Vary": "Accept-Encoding"}
    if request.path_params["edition"] == assets.edition():
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = _compressed(name), "gzip"
    else:
        content = assets.content(name)
    return Response(content, headers=headers, media_type=_TYPES[Path(name).suffix])


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(assets.content(name))


ROUTES = [
    *routes.ROUTES,
    *map(served, pages.ROUTES),
    *manual.ROUTES,
    WebSocketRoute("/t/{code}/socket", follow),
    WebSocketRoute("/t/{code}/screen/socket", follow),
    Route("/t/{code}/scribe", scribe.hear, methods=["POST"]),
    Route("/t/{code}/push", subscribe, methods=["GET", "POST"]),
    Route("/t/{code}/phones", let_phones_in, methods=["POST"]),
    Route("/operator/{token}", greet_operator),
    Route("/notifier.js", notifier),
    Route("/static/{edition}/{name}", asset),
]
