"""The bots that this server can seat: the house's levels, and the operator's models."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from random import Random
from typing import Protocol, TypeVar

from parlour import locale
from parlour.core.bots import HOUSE_LEVEL, Bot, HouseBot, RemoteBot, Turn, ask, house_bot, levels
from parlour.core.game import Game, View
from parlour.tables.match import TableMatch
from parlour.tables.people import Person
from parlour.tables.table import Table

T = TypeVar("T")

SeatModel = Callable[[Game, int, str], Bot]
"""Gives a model's player for a game, from a seed and the English name of a language."""


class RunSlow(Protocol):
    """The one way to do slow work. A server gives each piece a thread, and a browser has none."""

    async def __call__(self, work: Callable[[], T], /) -> T: ...


class Roster:
    def __init__(self, run_slow: RunSlow, models: Mapping[str, SeatModel]) -> None:
        self.models, self._run_slow = models, run_slow
        self._thinking = asyncio.Semaphore(2)

    def levels(self, game: Game) -> list[str]:
        return [*levels(game), *self.models]

    def level(self, game: Game, person: Person) -> str:
        """What really plays a seat: the table may have changed game, or the server its models."""
        return person.bot if person.bot and person.bot in self.levels(game) else HOUSE_LEVEL

    async def hire(self, table: Table, match: TableMatch, person: Person) -> Bot:
        """A bot for one match, which has been shown how this seat's earlier ones ended."""
        game = match.referee.game
        level = self.level(game, person)
        seed = Random(f"{person.seed}/{match.number}").getrandbits(63)
        if table.is_guided and person.bot and (guide := game.parts.guide()):
            return guide.Tutor(seed)
        if level in self.models:
            return self.models[level](game, seed, locale.english_name(table.setting.language))
        async with self._thinking:
            bot = await self._run_slow(partial(house_bot, game, level, seed))
        if isinstance(bot, HouseBot):
            bot.stale = table.stale
        for earlier in table.series[: match.number - 1]:
            if earlier.referee.game is game and person in earlier.seats:
                await self.consult(bot, game, earlier.referee.view(earlier.seats.index(person)))
        return bot

    async def consult(self, bot: Bot, game: Game, view: View) -> Turn:
        # A model only waits, and must delay no other table.
        async with nullcontext() if isinstance(bot, RemoteBot) else self._thinking:
            return await self._run_slow(partial(ask, bot, game, view))
