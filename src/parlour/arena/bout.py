"""One game, from the first move to its result."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from random import Random
from typing import Any, NamedTuple

from parlour.arena import bot_process, scores
from parlour.arena.journal import ModelSeat
from parlour.arena.plan import Entrant, Fixture, Plan
from parlour.arena.results import Forfeit, Forfeited, Result, Seat
from parlour.core import records
from parlour.core.bots import Bot, house_bot
from parlour.core.errors import ParlourError
from parlour.core.floor import Floor
from parlour.core.parts.laboratory import Author
from parlour.core.referee import Referee

MOST_SPEECHES = 100  # of one kind, from one seat, that leave the floor with it
MOST_MOVES = 10_000  # after which a game is abandoned, with nobody to blame

SeatModel = Callable[[Entrant, int], ModelSeat]
"""Gives the player for a model's seat, from its seed."""


class Played(NamedTuple):
    record: dict[str, Any]
    result: Result


def play(plan: Plan, fixture: Fixture, seat_model: SeatModel | None = None) -> Played:
    bout = _Bout(plan, fixture)
    forfeit = None
    with ExitStack() as processes:
        try:
            bout.seat_players(processes, seat_model)
            bout.play_out()
        except Forfeited as failure:
            forfeit = Forfeit(bout.in_hand, failure.fault, failure.detail)
    return Played(records.write(bout.referee), bout.result(forfeit))


class _Bout:
    def __init__(self, plan: Plan, fixture: Fixture) -> None:
        self._plan, self._fixture = plan, fixture
        self._entrants = [plan.entrants[index] for index in fixture.players]
        self.referee = Referee(plan.game, [each.name for each in self._entrants], plan.options)
        self.in_hand = 0
        """The seat that has most lately been asked for anything."""
        self._dice = Random(plan.seed_for(fixture.deal, "chance"))
        self._bots: dict[int, Bot] = {}
        self._speeches: Counter[tuple[int, str]] = Counter()
        self._fallbacks: list[int] = []
        self.referee.settle(self._dice)
        self._authors: list[Author] = ["house"] * self.referee.log_length

    def seat_players(self, processes: ExitStack, seat_model: SeatModel | None) -> None:
        plan = self._plan
        for seat, entrant in enumerate(self._entrants):
            self.in_hand, seed = seat, plan.seed_for(self._fixture.deal, seat)
            if entrant.kind == "house":
                self._bots[seat] = house_bot(plan.game, entrant.source, seed)
            elif entrant.kind == "class":
                process = processes.enter_context(
                    bot_process.borrow(entrant.source, entrant.version)
                )
                process.begin(plan.game, seed, plan.seconds)
                self._bots[seat] = process
            else:
                assert seat_model, "a game with a model is played where the model's limits are kept"
                self._bots[seat] = seat_model(entrant, seed)

    def play_out(self) -> None:
        floor = Floor(self.referee)
        while (seat := floor.next()) is not None and len(self.referee.entries) < MOST_MOVES:
            self.in_hand = seat
            self._ask(seat)
            floor.heard(seat)

    def _ask(self, seat: int) -> None:
        referee, bot = self.referee, self._bots[seat]
        view = referee.view(seat)
        if (chosen := bot.choose(view)) is None:
            if seat in view.waiting_on:
                raise Forfeited("illegal", "It was awaited, and gave no move.")
            return
        number = len(referee.entries) + 1
        try:
            move = referee.game.read_move(chosen)
            referee.play(seat, move, self._dice)
        except ParlourError as error:
            raise Forfeited("illegal", str(error)) from None

        author: Author = "house" if self._entrants[seat].kind == "house" else "own"
        if isinstance(bot, ModelSeat) and bot.fell_back:
            author = "fallback"
            self._fallbacks.append(number)
        self._authors += [author] * (referee.log_length - len(self._authors))

        # A move that is legal but not on the menu is one with words of its own.
        if move not in view.legal_moves and view.waiting_on == referee.state.waiting_on == (seat,):
            self._speeches[seat, move.type] += 1
            if self._speeches[seat, move.type] > MOST_SPEECHES:
                raise Forfeited("talked", f"It kept the floor for over {MOST_SPEECHES} speeches.")

    def result(self, forfeit: Forfeit | None) -> Result:
        outcome = self.referee.state.outcome
        tallies = scores.tally(self.referee, self._authors)
        mark = scores.mark(self.referee)
        seats = []
        for seat, entrant in enumerate(self._entrants):
            bot, blamed = self._bots.get(seat), forfeit is not None and forfeit.seat == seat
            unopposed = forfeit is not None and not blamed and len(self._entrants) == 2
            seats.append(
                Seat(
                    player=entrant.name,
                    score=outcome.scores[seat] if outcome else None,
                    won=seat in outcome.winners if outcome else unopposed and mark is None,
                    mark=0.0 if blamed and mark else mark,
                    tallies=tallies[seat],
                    usage=bot.usage if isinstance(bot, ModelSeat) else None,
                )
            )
        reason = outcome.reason if outcome else "forfeit" if forfeit else "abandoned"
        name, deal = self._fixture.name, self._fixture.deal
        return Result(name, deal, reason, tuple(seats), forfeit, tuple(self._fallbacks))
