"""Who sits where, in a new game or a resumed one.

A bot's `kind` is its level or its model. A record holds only names, so a bot's name gives its kind:
Hard Barnaby, or just Barnaby for the usual level.
"""

from collections.abc import Mapping, Sequence
from random import Random

from parlour.core.bots import BOT_NAMES, HOUSE_LEVEL, Bot, house_bot, levels, no_such_bot
from parlour.core.data import checked_seat, one_line
from parlour.core.errors import InvalidInput
from parlour.core.game import Game
from parlour.core.messages import either
from parlour.core.referee import Referee, wrong_player_count
from parlour.llm import Model, ModelBot


def names(
    game: Game, person: str, seat: int, players: int | None, kinds: Sequence[str]
) -> list[str]:
    """Everyone's, for a new game."""
    players = max(game.seats[0], len(kinds) + 1) if players is None else players
    if players not in game.seats:
        raise InvalidInput(wrong_player_count(game, players))
    free = (name for name in BOT_NAMES if name.casefold() != person.casefold())
    everyone = [
        name if kind == HOUSE_LEVEL else f"{kind[:1].upper()}{kind[1:]} {name}"
        for kind, name in zip(_filled(kinds, players - 1), free, strict=False)
    ]
    everyone.insert(checked_seat(seat, players), person)
    return everyone


def persons_seat(players: Sequence[str]) -> int:
    """For a record that is resumed without one: the first that no bot can have had."""
    for seat, name in enumerate(players):
        if not _kind_in(name):
            return seat
    choices = either(f"{seat} for {one_line(name)}" for seat, name in enumerate(players))
    raise InvalidInput(f"Every player has a bot’s name, so give your own --seat: {choices}.")


def bots(
    referee: Referee, seat: int, kinds: Sequence[str], models: Mapping[str, Model], dice: Random
) -> dict[int, Bot]:
    """For every seat but the person's. Without `kinds`, they are those that their names give."""
    others = dict(enumerate(referee.players))
    del others[checked_seat(seat, len(others))]
    kinds = _filled(kinds or [_kind_in(n) or HOUSE_LEVEL for n in others.values()], len(others))
    made = (_bot(referee.game, kind, models, dice.getrandbits(128)) for kind in kinds)
    return dict(zip(others, made, strict=True))


def _bot(game: Game, kind: str, models: Mapping[str, Model], seed: int) -> Bot:
    known = [*levels(game), *models]
    alike = [name for name in known if name.casefold() == kind.casefold()]
    if not alike:
        raise no_such_bot(kind, [*known, "a language model from a file given with --models"])
    kind = kind if kind in alike else alike[0]
    return ModelBot(models[kind], game, seed) if kind in models else house_bot(game, kind, seed)


def _filled(kinds: Sequence[str], seats: int) -> list[str]:
    """One for each of `seats`. The last fills those left over."""
    if len(kinds) > seats:
        raise InvalidInput(f"{len(kinds)} bots were named, but there is room for only {seats}.")
    return [*kinds, *[kinds[-1] if kinds else HOUSE_LEVEL] * (seats - len(kinds))]


def _kind_in(name: str) -> str | None:
    """The kind that `names` put in a name, or None if it is not a bot's."""
    kind, _, given = name.rpartition(" ")
    return (kind or HOUSE_LEVEL) if given in BOT_NAMES else None
