"""What a game's `page` must provide and may use, as docs/adding-a-game.md lists it."""

import re

from parlour import locale
from parlour.core.game import Game
from parlour.pages import assets
from parlour.pages.templates import macros_of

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


def require_page(game: Game) -> None:
    """Raises `LookupError` for a page that would fail, or do nothing, at somebody's tap."""
    folder = assets.folder_of(game)

    def text_of(*patterns: str) -> str:
        paths = [path for pattern in patterns for path in folder.glob(pattern)] if folder else []
        return "".join(path.read_text("utf-8") for path in paths)

    templates, own = text_of("*.html"), text_of("*.js", "*.css")
    aids = [f"aid_{name}" for name in re.findall(r'\b(?:aid|opens)\("(\w+)', templates)]
    for file, part, names in [*MACROS, ("table.html", "hosting", aids)]:
        if getattr(game.parts, part)():
            defined = macros_of(locale.language(), game, file)
            if missing := [name for name in names if not hasattr(defined, name)]:
                raise LookupError(f"{game.title}'s {file} must define {', '.join(missing)}.")
    for name in {*re.findall(r"\bdata-([a-z-]+)", templates)} - ATTRIBUTES:
        if not re.search(rf"\b{name}\b", own):
            raise LookupError(f"No script or style acts on {game.title}'s data-{name}.")
