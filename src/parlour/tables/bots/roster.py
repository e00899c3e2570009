"""The bots that this server can seat: the house's levels, and the operator's models."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import Any

from parlour import locale
from parlour.core.bots import HOUSE_LEVEL, Bot, house_bot, levels
from parlour.core.game import Game, View
from parlour.tables.match import TableMatch
from parlour.tables.people import Person
from parlour.tables.table import Table
from parlour.tables.threads import in_thread

SeatModel = Callable[[Game, int, str], Bot]
"""Gives a model's player for a game, from a seed and the English name of a language."""


class Roster:
    def __init__(self, models: Mapping[str, SeatModel] | None = None) -> None:
        self.models = models or {}
        self._thinkers = ThreadPoolExecutor(2, "parlour-bot")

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
        bot = await asyncio.wrap_future(self._thinkers.submit(house_bot, game, level, seed))
        for earlier in table.series[: match.number - 1]:
            if earlier.referee.game is game and person in earlier.seats:
                await self.consult(bot, earlier.referee.view(earlier.seats.index(person)))
        return bot

    async def consult(self, bot: Bot, view: View) -> Any:
        """Has a bot think, off the event loop."""
        if not is_model(bot):
            return await asyncio.wrap_future(self._thinkers.submit(bot.choose, view))
        # A thread of its own, so that a slow model delays no other table and no shutdown.
        return await in_thread(partial(bot.choose, view))

    def close(self) -> None:
        self._thinkers.shutdown(wait=False, cancel_futures=True)


def is_model(bot: Bot) -> bool:
    return hasattr(bot, "fell_back")
