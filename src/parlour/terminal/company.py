"""The bots at a terminal game. A name such as Hard Barnaby tells a resumed game who plays it."""

from collections.abc import Mapping, Sequence
from random import Random

from parlour.core.bots import BOT_NAMES, HOUSE_LEVEL, Bot, house_bot, levels, no_such_bot
from parlour.core.errors import InvalidInput
from parlour.core.game import Game
from parlour.llm import Model, ModelBot


def kinds_for(seats: int, asked: Sequence[str]) -> list[str]:
    """A level or a model for each of `seats`. The last one asked for fills those left over."""
    if len(asked) > seats:
        raise InvalidInput(f"{len(asked)} bots were named, but there is room for only {seats}.")
    return [*asked, *[asked[-1] if asked else HOUSE_LEVEL] * (seats - len(asked))]


def names_for(kinds: Sequence[str], person: str) -> list[str]:
    free = (name for name in BOT_NAMES if name.casefold() != person.casefold())
    return [
        name if kind == HOUSE_LEVEL else f"{kind[:1].upper()}{kind[1:]} {name}"
        for kind, name in zip(kinds, free, strict=False)
    ]


def kind_in(name: str) -> str | None:
    """The level or model that `names_for` put in a name, or None if it is not a bot's."""
    kind, _, given = name.rpartition(" ")
    return (kind or HOUSE_LEVEL) if given in BOT_NAMES else None


def hire(game: Game, kind: str, models: Mapping[str, Model], dice: Random) -> Bot:
    seed, known = dice.getrandbits(128), [*levels(game), *models]
    alike = [name for name in known if name.casefold() == kind.casefold()]
    if not alike:
        raise no_such_bot(game, kind, [*known, "a language model from a file given with --models"])
    kind = kind if kind in alike else alike[0]
    return ModelBot(models[kind], game, seed) if kind in models else house_bot(game, kind, seed)
