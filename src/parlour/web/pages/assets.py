"""Styles, scripts and the font, served from memory under a name that changes when they do."""

import asyncio
import gzip
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour import documents
from parlour.games import CATALOGUE
from parlour.web.pages.folders import STATIC, folder_of

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_FIRST_STYLES = ("base.css", "controls.css")  # the others build on these


@cache
def files() -> dict[str, list[Path]]:
    """Each name that is served, and the files that it is joined from."""
    return {
        **{path.name: [path] for path in (*STATIC.glob("*.js"), *_of_games("*.js"))},
        "parlour.css": [*_styles(), *_of_games("*.css")],
        "document.css": [documents.STYLESHEET],
        "icon.svg": [STATIC / "icon.svg"],
        **{path.name: [path] for path in STATIC.glob("*.woff2")},  # made when the wheel is built
    }


@cache
def edition() -> str:
    everything = b"".join(_content(name) for name in sorted(files()))
    return hashlib.sha256(everything).hexdigest()[:10]


@cache
def pieces() -> Markup:
    """Every drawing, as the symbols of one hidden SVG."""
    drawings = (STATIC / "pieces.svg", *_of_games("pieces.svg"))
    return Markup("".join(path.read_text("utf-8") for path in drawings))


async def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in files():
        raise HTTPException(404)
    headers = {"Vary": "Accept-Encoding"}
    if request.path_params["edition"] == edition():
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = await asyncio.to_thread(_compressed, name), "gzip"
    else:
        content = _content(name)
    return Response(content, headers=headers, media_type=_TYPES[Path(name).suffix])


def _styles() -> list[Path]:
    first = [STATIC / name for name in _FIRST_STYLES]
    return first + sorted(path for path in STATIC.glob("*.css") if path not in first)


def _of_games(pattern: str) -> Iterator[Path]:
    for folder in filter(None, map(folder_of, CATALOGUE.values())):
        yield from sorted(folder.glob(pattern))


def _content(name: str) -> bytes:
    return b"".join(path.read_bytes() for path in files()[name])


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_content(name))


ROUTES = [Route("/static/{edition}/{name}", asset)]
