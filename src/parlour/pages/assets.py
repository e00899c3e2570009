"""Styles, scripts and the font: ours, and each game's from its own `page` package."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from markupsafe import Markup

from parlour import documents
from parlour.core.game import Game
from parlour.games import CATALOGUE

STATIC = Path(__file__).with_name("static")
_WHOLE = ("*.js", "icon*", "*.webmanifest", "*.woff2")  # the font is made with the wheel
_FIRST_STYLES = ("base.css", "controls.css")  # the others build on these


def folder_of(game: Game) -> Path | None:
    page = game.parts.page()
    return Path(page.__file__).parent if page and page.__file__ else None


@cache
def files() -> dict[str, list[Path]]:
    """Each name that is served, and the files that it is joined from."""
    styles = sorted(STATIC.glob("*.css"), key=lambda path: (path.name not in _FIRST_STYLES, path))
    return {
        **{path.name: [path] for kind in _WHOLE for path in STATIC.glob(kind)},
        **{path.name: [path] for path in _of_games("*.js")},
        "parlour.css": [*styles, *_of_games("*.css")],
        "document.css": [documents.STYLESHEET],
    }


def content(name: str) -> bytes:
    return b"".join(path.read_bytes() for path in files()[name])


@cache
def edition() -> str:
    """A name for all of them, which changes when any does."""
    return hashlib.sha256(b"".join(map(content, sorted(files())))).hexdigest()[:10]


@cache
def pieces() -> Markup:
    """Every drawing, as the symbols of one hidden SVG."""
    drawings = (STATIC / "pieces.svg", *_of_games("pieces.svg"))
    return Markup("".join(path.read_text("utf-8") for path in drawings))


def _of_games(pattern: str) -> Iterator[Path]:
    for folder in filter(None, map(folder_of, CATALOGUE.values())):
        yield from sorted(folder.glob(pattern))
