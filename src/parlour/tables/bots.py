"""The bots at a table: which can be seated, and their turns, taken through everyone's door."""

import asyncio
import logging
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from functools import partial
from random import Random
from typing import Protocol, TypeVar

from parlour import locale
from parlour.core.bots import HOUSE_LEVEL, Bot, HouseBot, RemoteBot, Turn, ask, house_bot, levels
from parlour.core.errors import IllegalMove, InvalidInput
from parlour.core.game import Game, View
from parlour.core.moves import Move
from parlour.storage.protocol import Unavailable
from parlour.tables import playing
from parlour.tables.cards import fresh_cards
from parlour.tables.checks import NotFound, NotNow
from parlour.tables.match import TableMatch
from parlour.tables.people import Person
from parlour.tables.room import Request, Room
from parlour.tables.table import Table

T = TypeVar("T")

SeatModel = Callable[[Game, int, str], Bot]
"""Gives a model's player for a game, from a seed and the English name of a language."""

logger = logging.getLogger(__name__)

# A person needs no time to read what they have just written themselves.
LONGEST_PAUSE_AFTER_A_PERSON = 2.5
TYPING_HOLD, LONGEST_HOLD = 6.0, 60.0
RETRY_SECONDS = 1.0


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
            bot.used_earlier = table.used_earlier
        for earlier in table.series[: match.number - 1]:
            if earlier.referee.game is game and person in earlier.seats:
                await self.consult(bot, game, earlier.referee.view(earlier.seats.index(person)))
        return bot

    async def consult(self, bot: Bot, game: Game, view: View) -> Turn:
        # A model only waits, and must delay no other table.
        async with nullcontext() if isinstance(bot, RemoteBot) else self._thinking:
            return await self._run_slow(partial(ask, bot, game, view))


class Driver:
    def __init__(self, room: Room, match: TableMatch, roster: Roster, pace: float) -> None:
        self.match = match
        self._room, self._roster, self._pace = room, roster, pace
        match.is_driven = True
        self._bots: dict[tuple[int, int], Bot] = {}
        self._hurried_at = -1
        self._held_until = 0.0
        self.task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        if self.task is None and self._next() is not None:
            self.task = asyncio.create_task(self._serve())

    def hurry(self) -> None:
        """Cuts the present pause short."""
        self._hurried_at, self._held_until = self.match.referee.log_length, 0.0
        self._room.notify()

    def hold(self) -> None:
        """Waits a little longer, for someone who is typing."""
        self._held_until = time.monotonic() + TYPING_HOLD * self._pace

    def _next(self) -> int | None:
        match = self.match
        is_stopped = self._room.closed or match.called_off
        return None if is_stopped else match.floor.next(match.referee.state, match.bots)

    async def _serve(self) -> None:
        room = self._room
        while self._next() is not None:
            try:
                async with room.peers.claim(room.table.code):
                    if room.peers.shared:
                        await room.catch_up()
                    while (seat := self._next()) is not None:
                        await self._take_turn(seat)
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)
            except Exception:
                logger.exception("The bots at table %s are stuck.", room.table.code)
                await asyncio.sleep(30 * RETRY_SECONDS)
        self.task = None

    async def _take_turn(self, seat: int) -> None:
        match, decision = self.match, self.match.decisions[seat]
        move, by_house = await self._choose(seat)
        view = match.referee.view(None)
        lull = match.hosting.lull(view, move) if move else 0
        if move is None or (lull and set(view.waiting_on) <= set(match.bots)):
            if match.decisions[seat] == decision:
                match.floor.heard(seat)
            return
        await self._pause(seat, decision, lull)
        with suppress(NotNow, NotFound, IllegalMove):  # overtaken, so it thinks again
            await self._write(lambda t: playing.bot_move(t, seat, move, decision, by_house))

    async def _write(self, request: Request) -> None:
        """Waits out a failing database with the move in hand, since a model's thought is dear."""
        while True:
            with suppress(Unavailable):
                return await self._room.write(request)
            await asyncio.sleep(RETRY_SECONDS)

    async def _choose(self, seat: int) -> tuple[Move | None, bool]:
        """A bot's move, and whether the house made it for someone else."""
        table, referee, person = self._room.table, self.match.referee, self.match.seats[seat]
        state, view = referee.state, referee.view(seat)
        try:
            if (seat, person.seed) not in self._bots:
                self._bots[seat, person.seed] = await self._roster.hire(table, self.match, person)
            bot = self._bots[seat, person.seed]
            turn = await self._roster.consult(bot, referee.game, view)
            if turn.move is None:
                return None, False
            move, deck = turn.move, self.match.deck
            if deck and deck.card_in(move) and (table.deck.cards or not isinstance(bot, RemoteBot)):
                # Read again, because a move that does not read back would damage the log.
                card = fresh_cards(table, person)[0]
                move = referee.game.read_move(deck.with_card(move, card))
            referee.game.apply(state, seat, move)
        except Exception as error:
            # A refusal's words could give a secret away, even to the operator.
            refused = isinstance(error, IllegalMove | InvalidInput)
            logger.error("A bot failed at table %s.", table.code, exc_info=not refused)
            return house_bot(referee.game, "random").choose(view), True
        return move, person.stood_in or turn.fell_back

    async def _pause(self, seat: int, decision: int, lull: float) -> None:
        """Waits for a time that is counted from the last move, so that thinking does not show."""
        match, referee = self.match, self.match.referee
        pause = match.hosting.pause(referee.view(None))
        last_seat = referee.entries[-1][0] if referee.entries else None
        if last_seat is not None and not match.seats[last_seat].is_automatic:
            pause = min(pause, LONGEST_PAUSE_AFTER_A_PERSON)
        # Only the time since that move is read from the wall clock, which may have been set back.
        since = max(time.time() - match.moved_at, 0)
        due = time.monotonic() - since + max(pause, lull) * self._pace
        began_at = referee.log_length
        while (lull or self._hurried_at < began_at) and match.decisions[seat] == decision:
            left = max(due, min(self._held_until, due + LONGEST_HOLD)) - time.monotonic()
            if left <= 0 or self._room.closed:
                return
            change = asyncio.create_task(self._room.wait_for_change(self._room.changes))
            try:  # not `asyncio.timeout`, which in Pyodide raises if its time is up as it begins
                await asyncio.wait([change], timeout=left)
            finally:
                change.cancel()
