"""The catalogue: the only place outside a game's own folder that names it."""

from parlour.core.errors import InvalidInput, shown
from parlour.core.game import Game
from parlour.core.messages import either
from parlour.games import faspeel, forsooth, munchausen

CATALOGUE: dict[str, Game] = {
    game.name: game for game in (forsooth.GAME, faspeel.GAME, munchausen.GAME)
}


def find(name: str) -> Game:
    if not isinstance(name, str) or name not in CATALOGUE:
        raise InvalidInput.because(
            "no_such_game",
            "There is no game called {name}; choose {games}.",
            name=shown(name),
            games=either(CATALOGUE),
        )
    return CATALOGUE[name]
