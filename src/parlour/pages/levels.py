"""The house's levels, as players are offered them."""

from itertools import pairwise

from parlour.core.bots import levels
from parlour.core.game import Game
from parlour.core.messages import msg_in

_NAMES = {
    "random": msg_in("a bot’s level", "random"),
    "easy": msg_in("a bot’s level", "easy"),
    "normal": msg_in("a bot’s level", "normal"),
    "hard": msg_in("a bot’s level", "hard"),
}
TUTOR = msg_in("a bot’s level", "tutor")


def name_of(level: str) -> str:
    """A language model goes by the name that its operator gave it."""
    return _NAMES.get(level, level)


def offered(known: list[str]) -> dict[str, str]:
    """Each with its name. `random` is for programs to test against, and no fun to play."""
    return {level: name_of(level) for level in known if level != "random"}


def ladder(game: Game) -> dict[str, str]:
    return offered([*levels(game)])


def above(game: Game, level: str) -> str | None:
    return dict(pairwise(ladder(game))).get(level)
