"""Who sits where, in a new game or a resumed one.

A bot's `kind` is its level or its model. A name such as Hard Barnaby tells it to a resumed game.
"""

from collections.abc import Mapping, Sequence
from random import Random

from parlour.core.bots import BOT_NAMES, HOUSE_LEVEL, Bot, house_bot, levels, no_such_bot
from parlour.core.errors import InvalidInput
from parlour.core.game import Game
from parlour.core.match import checked_seat
from parlour.core.referee import Referee, wrong_player_count
from parlour.llm import Model, ModelBot


def begin(
    game: Game,
    name: str | None,
    seat: int,
    players: int | None,
    bots: Sequence[str],
    options: object,
) -> tuple[Referee, list[str]]:
    """A new game with the person at `seat`, and the kinds of the others."""
    players = max(game.seats[0], len(bots) + 1) if players is None else players
    if players not in game.seats:
        raise InvalidInput(wrong_player_count(game, players))
    name = "Guest" if name is None else " ".join(name.split())
    kinds = _kinds_for(players - 1, bots)
    names = _names_for(kinds, name)
    names.insert(checked_seat(seat, players), name)
    return Referee(game, names, options), kinds


def resume(referee: Referee, seat: int | None, bots: Sequence[str]) -> tuple[int, list[str]]:
    """The person's seat and the kinds of the others, read from their names unless given."""
    named = [_kind_in(name) for name in referee.players]
    if seat is None:
        seat = named.index(None) if None in named else 0
    del named[checked_seat(seat, len(named))]
    return seat, _kinds_for(len(named), bots or [kind or HOUSE_LEVEL for kind in named])


def hire(game: Game, kind: str, models: Mapping[str, Model], dice: Random) -> Bot:
    seed, known = dice.getrandbits(128), [*levels(game), *models]
    alike = [name for name in known if name.casefold() == kind.casefold()]
    if not alike:
        raise no_such_bot(kind, [*known, "a language model from a file given with --models"])
    kind = kind if kind in alike else alike[0]
    return ModelBot(models[kind], game, seed) if kind in models else house_bot(game, kind, seed)


def _kinds_for(seats: int, asked: Sequence[str]) -> list[str]:
    """A level or a model for each of `seats`. The last one asked for fills those left over."""
    if len(asked) > seats:
        raise InvalidInput(f"{len(asked)} bots were named, but there is room for only {seats}.")
    return [*asked, *[asked[-1] if asked else HOUSE_LEVEL] * (seats - len(asked))]


def _names_for(kinds: Sequence[str], person: str) -> list[str]:
    free = (name for name in BOT_NAMES if name.casefold() != person.casefold())
    return [
        name if kind == HOUSE_LEVEL else f"{kind[:1].upper()}{kind[1:]} {name}"
        for kind, name in zip(kinds, free, strict=False)
    ]


def _kind_in(name: str) -> str | None:
    """The level or model that `_names_for` put in a name, or None if it is not a bot's."""
    kind, _, given = name.rpartition(" ")
    return (kind or HOUSE_LEVEL) if given in BOT_NAMES else None
