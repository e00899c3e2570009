"""Where the pages' files are: ours in `web`, and each game's in its own `page` package."""

from pathlib import Path

from parlour.core.game import Game

TEMPLATES = Path(__file__).parents[2] / "pages/templates"
STATIC = Path(__file__).parents[2] / "pages/static"


def folder_of(game: Game) -> Path | None:
    page = game.parts.page()
    return Path(page.__file__).parent if page and page.__file__ else None
