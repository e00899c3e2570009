"""The templates, and whole pages drawn from them."""

from functools import cache, lru_cache
from typing import Any

import jinja2
import segno
from markupsafe import Markup, escape
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from parlour.core.game import Game
from parlour.core.messages import either, listed, msg, msg_in, named, plural, sentences
from parlour.core.writing import encode
from parlour.games import CATALOGUE
from parlour.locale.language import Language
from parlour.tables import limits
from parlour.web.addresses import is_loopback
from parlour.web.pages import assets, cookies
from parlour.web.pages.compiler import Compiler
from parlour.web.pages.folders import TEMPLATES, folder_of
from parlour.web.pages.languages import switch_at
from parlour.web.pages.viewer import is_screen, language_of
from parlour.web.site import site_of

# base.css tells them from older ones.
OLDEST_BROWSERS = ("Safari 16.4", "Chrome 111", "Firefox 121")


def _source(name: str) -> str | None:
    """`faspeel/table.html` is that game's own, or the plain one if it has none."""
    game, _, file = name.rpartition("/")
    if game not in CATALOGUE:
        return (TEMPLATES / name).read_text("utf-8")
    folder = folder_of(CATALOGUE[game])
    path = folder / file if folder and (folder / file).exists() else TEMPLATES / "plain" / file
    return path.read_text("utf-8")


@lru_cache(256)
def qr(url: str) -> Markup:
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, border=3, dark="#000", light="#fff"))


@cache
def _environment(language: Language) -> jinja2.Environment:
    """One a language, so that whatever a template prints is worded as it is printed."""
    templates = jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: value if type(value) is Markup else escape(language.word(value)),
    )
    templates.code_generator_class = Compiler
    templates.filters.update(
        json=lambda value: escape(encode(language.reword(value)).decode()), listed=listed, qr=qr
    )
    templates.globals.update(msg=msg, msg_in=msg_in, plural=plural, sentences=sentences)
    templates.globals.update(named=named, language=language)
    templates.globals.update(games=CATALOGUE, limits=limits, pieces=assets.pieces)
    templates.globals.update(either=either, oldest_browsers=either(OLDEST_BROWSERS))
    # For a macro that draws from its arguments alone. Drawing is most of what a move costs.
    templates.globals["remembered"] = lru_cache(1024, typed=True)
    return templates


@cache
def macros(language: Language, name: str) -> Any:
    return _environment(language).get_template(name).module


def macros_of(language: Language, game: Game, name: str = "table.html") -> Any:
    return macros(language, f"{game.name}/{name}")


def page(caller: HTTPConnection, template: str, status: int = 200, /, **values: object) -> Response:
    base, language = site_of(caller).addresses.base, language_of(caller)
    static = f"{base}/static/{assets.edition()}"
    values.update(base=base, static=static, languages=switch_at(caller))
    html = _environment(language).get_template(template).render(values)
    response = HTMLResponse(html, status)
    # A television keeps its choice in its address, since it may be a tab of the host's browser.
    if caller.query_params.get("lang") == language.code and not is_screen(caller):
        cookies.keep(caller, response, cookies.LANGUAGE, language.code)
    return response


def go_to(caller: HTTPConnection, path: str) -> Response:
    return RedirectResponse(site_of(caller).addresses.base + path, 303)


def shared_url(caller: HTTPConnection) -> str | None:
    """The address to give to friends, or None if they cannot reach this server."""
    addresses = site_of(caller).addresses
    if addresses.public_url or is_loopback(caller.url.hostname or "localhost"):
        return addresses.shared_url
    return own_url(caller)


def own_url(caller: HTTPConnection) -> str:
    scheme = "https" if caller.url.is_secure else "http"
    return f"{scheme}://{caller.url.netloc}{site_of(caller).addresses.base}"
