"""The templates, what each game must provide among them, and whole pages drawn from them."""

import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2
import msgspec
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from parlour import locale
from parlour.core.data import encode
from parlour.core.game import Game
from parlour.core.messages import either, listed, msg, msg_in, named, plural, sentences
from parlour.games import CATALOGUE
from parlour.locale import COMPILED, Language
from parlour.pages import assets
from parlour.pages.calls import Call, Reply
from parlour.tables import limits

TEMPLATES = Path(__file__).with_name("templates")
# base.css tells them from older ones.
OLDEST_BROWSERS = ("Safari 16.4", "Chrome 109", "Firefox 121")

# What a game's `page` must provide and may use, as docs/adding-a-game.md lists it.
MACROS = [  # a file, the part that calls for it, and what it must define
    ("table.html", "hosting", ("stage", "dock", "flash", "review_name")),
    ("lobby.html", "hosting", ("first_question", "summary", "house_rules", "in_force")),
    ("lesson.html", "hosting", ("lesson",)),
    ("guide.html", "guide", ("coach",)),
    ("puzzle.html", "puzzles", ("board", "hint", "solution", "brief", "printed")),
]
ATTRIBUTES = {  # the `data-` attributes that the common scripts act on
    *("move", "do", "on-change", "json", "when", "shuffled", "as", "confirm", "grave", "costly"),
    *("says", "aid", "into", "fill", "keep", "spent", "hold", "key", "piece", "face", "beat"),
    *("sound", "follow", "scroll", "creep", "until", "overrun", "hint", "dismiss"),
}


class _Bytecode(jinja2.BytecodeCache):
    """Lets every language share one compilation of each template."""

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(COMPILED.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        COMPILED[bucket.key] = bucket.bytecode_to_string()


def recall_compiled(file: Path) -> None:
    """Each entry is checked against its source when used. With no file, a start is only slower."""
    with suppress(OSError, msgspec.DecodeError):
        COMPILED.update(msgspec.msgpack.decode(file.read_bytes(), type=dict[str, bytes]))


def prepare(file: Path, codes: Iterable[str]) -> None:
    """Compiles every template and these languages, so that no first page has to, and keeps them."""
    recall_compiled(file)
    before, names = dict(COMPILED), [path.name for path in TEMPLATES.glob("*.html")]
    for game in CATALOGUE.values():
        folder = assets.folder_of(game)
        names += [f"{game.name}/{path.name}" for path in (folder.glob("*.html") if folder else ())]
    for code, name in product(codes, names):
        environment(locale.language(code)).get_template(name)
    if before != COMPILED:
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            whole = file.with_suffix(f".{secrets.token_hex(4)}")
            whole.write_bytes(msgspec.msgpack.encode(COMPILED))
            whole.replace(file)


def page(call: Call, template: str, status: int = 200, /, **values: object) -> Reply:
    place = call.place
    # What answered a form cannot be asked for again by a link.
    again = place.base + ("/" if call.method == "POST" else call.path)
    languages = [
        (code, name, f"{again}?{urlencode({**call.query, 'lang': code})}")
        for code, name in locale.names().items()
    ]
    values.update(place=place, base=place.base, static=place.static, languages=languages)
    return Reply(environment(call.language).get_template(template).render(values), status)


@cache
def macros(language: Language, name: str) -> Any:
    return environment(language).get_template(name).module


def macros_of(language: Language, game: Game, name: str = "table.html") -> Any:
    return macros(language, f"{game.name}/{name}")


@cache
def environment(language: Language) -> jinja2.Environment:
    """One a language, so that whatever a template prints is worded as it is printed."""
    templates = jinja2.Environment(
        loader=jinja2.FunctionLoader(_source),
        bytecode_cache=_Bytecode(),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=language.word,
    )
    templates.filters.update(
        json=lambda value: escape(encode(language.reword(value)).decode()), listed=listed, qr=_qr
    )
    templates.globals.update(msg=msg, msg_in=msg_in, plural=plural, sentences=sentences)
    templates.globals.update(named=named, language=language, language_names=locale.names())
    templates.globals.update(games=CATALOGUE, limits=limits, pieces=assets.pieces)
    templates.globals.update(either=either, oldest_browsers=either(OLDEST_BROWSERS))
    # For a macro that draws from its arguments alone. Drawing is most of what a move costs.
    templates.globals["remembered"] = lru_cache(1024, typed=True)
    return templates


def _source(name: str) -> str | None:
    """`faspeel/table.html` is that game's own, or the plain one if it has none."""
    game, _, file = name.rpartition("/")
    if game not in CATALOGUE:
        return (TEMPLATES / name).read_text("utf-8")
    folder = assets.folder_of(CATALOGUE[game])
    path = folder / file if folder and (folder / file).exists() else TEMPLATES / "plain" / file
    return path.read_text("utf-8") if path.exists() else ""


@lru_cache(256)
def _qr(url: str) -> Markup:
    import segno  # only a server has an address to show

    return Markup(segno.make_qr(url).svg_inline(omitsize=True, border=3, dark="#000", light="#fff"))


def require_page(game: Game) -> None:
    """Raises `LookupError` for a page that would fail, or do nothing, at somebody's tap."""
    folder = assets.folder_of(game)

    def text_of(*patterns: str) -> str:
        paths = [path for pattern in patterns for path in folder.glob(pattern)] if folder else []
        return "".join(path.read_text("utf-8") for path in paths)

    templates, own = text_of("*.html"), text_of("*.js", "*.css")
    aids = [f"aid_{name}" for name in re.findall(r'\b(?:aid|opens)\("(\w+)', templates)]
    taught = ("cards", "card", "crib") if text_of("teaching.html") else ()
    own_macros = [("table.html", "hosting", aids), ("teaching.html", "hosting", taught)]
    for file, part, names in [*MACROS, *own_macros]:
        if getattr(game.parts, part)():
            defined = macros_of(locale.language(), game, file)
            if missing := [name for name in names if not hasattr(defined, name)]:
                raise LookupError(f"{game.title}'s {file} must define {', '.join(missing)}.")
    for name in {*re.findall(r"\bdata-([a-z-]+)", templates)} - ATTRIBUTES:
        if not re.search(rf"\b{name}\b", own):
            raise LookupError(f"No script or style acts on {game.title}'s data-{name}.")
