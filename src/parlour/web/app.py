"""The routes, put together behind the guard, and those of the pages that need a server."""

import gzip
import logging
import zlib
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from parlour import locale
from parlour.core.errors import ParlourError
from parlour.games import CATALOGUE
from parlour.pages import assets, templates
from parlour.pages import routes as pages
from parlour.pages.calls import Reply, as_json, found, number_in
from parlour.pages.intents import NO_SCRIBE, play
from parlour.pages.table import updater_for
from parlour.pages.templates import require_page
from parlour.pages.viewer import enter
from parlour.scribe import LONGEST_SOUND
from parlour.tables import playing
from parlour.tables.checks import NotFound, NotNow, require_host
from parlour.web import addresses, api, openapi
from parlour.web.calls import OPERATOR, WebCall, served
from parlour.web.guard import Guard
from parlour.web.site import Site
from parlour.web.slow import in_thread
from parlour.web.sockets import SocketCall, served_socket

logger = logging.getLogger(__name__)

HEARTBEAT = b"?"
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


async def hear(call: WebCall) -> Reply:
    """Takes a stretch of speech from a page, and gives its words to the table."""
    site, (room, viewer) = call.site, await enter(call)
    if site.scribe is None:
        raise NotFound(NO_SCRIBE)
    seat, table = number_in(call.query, "seat") or 0, room.table
    match = playing.require_listening(table, viewer.key, seat)
    call.spend("requests", viewer.key)
    sound = await call.body(LONGEST_SOUND, is_counted=False)
    take_down = partial(site.scribe.take_down, sound, table.setting.language)
    try:
        words = await site.speech.take_turn(table.code, partial(in_thread, take_down))
    except ParlourError:
        raise
    except Exception:
        logger.exception("The scribe failed at table %s.", table.code)
        raise NotNow.because("scribe_failed", "The scribe missed that. Play goes on.") from None
    if words:
        # What was said just before a wager belongs to the tale, which takes it when it resumes.
        await call.wait_until(room, None, lambda: not playing.is_interrupted(table, seat))
        await room.write(lambda table: playing.write_down(table, match, seat, words))
    return as_json({"version": table.version})


def build(site: Site) -> ASGIApp:
    # What a template compiles to also depends on Jinja, and on how we set it up.
    setup = zlib.crc32(version("jinja2").encode() + Path(templates.__file__).read_bytes())
    templates.prepare(user_cache_path("parlour") / f"templates-{setup}", locale.codes())
    for game in CATALOGUE.values():
        require_page(game)
    router = Router(ROUTES, redirect_slashes=False)
    return Guard(GZipMiddleware(router, minimum_size=2_000, compresslevel=5), site)


async def follow(call: SocketCall) -> None:
    room, viewer = await enter(call)
    await call.follow(room, viewer.key, updater_for(call, room, viewer).news, HEARTBEAT, play)


async def subscribe(call: WebCall) -> Reply:
    return await found(call.site.subscribe)(call)


async def greet_operator(call: WebCall) -> Reply:
    if call.is_operators(call.params["token"]):
        call.cookies_to_set[OPERATOR] = call.params["token"]
    return call.go_to("/")


async def let_phones_in(call: WebCall) -> Reply:
    site, (room, viewer) = call.site, await enter(call)
    require_host(room.table, viewer.key)
    if call.place.may_let_phones_in and site.listen_on:
        await site.listen_on(addresses.EVERY_ADDRESS)
    return call.go_to(f"/t/{room.table.code}")


async def notifier(call: WebCall) -> Reply:
    """At the top, since a service worker's address bounds what it may control."""
    return Reply(assets.content("notifier.js"), media_type=_TYPES[".js"])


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
    *api.ROUTES,
    *(served(*route) for route in pages.ROUTES),
    *openapi.ROUTES,
    served_socket("/t/{code}/socket", follow),
    served_socket("/t/{code}/screen/socket", follow),
    served("/t/{code}/scribe", hear, ["POST"]),
    served("/t/{code}/push", subscribe, ["GET", "POST"]),
    served("/t/{code}/phones", let_phones_in, ["POST"]),
    served("/operator/{token}", greet_operator),
    served("/notifier.js", notifier),
    Route("/static/{edition}/{name}", asset),
]
