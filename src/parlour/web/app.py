"""The routes, put together behind the guard."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Router
from starlette.types import ASGIApp

from parlour.web.api import manual, routes
from parlour.web.guard import Guard
from parlour.web.pages import assets, home, puzzles, replays, seats, table
from parlour.web.site import Site

ROUTES = [
    *routes.ROUTES,
    *table.ROUTES,
    *home.ROUTES,
    *seats.ROUTES,
    *replays.ROUTES,
    *puzzles.ROUTES,
    *manual.ROUTES,
    *assets.ROUTES,
]


def build(site: Site) -> ASGIApp:
    router = Router(ROUTES, redirect_slashes=False)
    return Guard(GZipMiddleware(router, minimum_size=2_000, compresslevel=5), site, home.error_page)
