"""One game, from the first move to its result."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from parlour.arena import bot_process, scores
from parlour.arena.model_seat import ModelSeat
from parlour.arena.plan import Fixture, Plan
from parlour.arena.results import VERSION, Forfeit, Forfeited, Result, Seat
from parlour.core import records
from parlour.core.bots import Bot, house_bot
from parlour.core.errors import ParlourError
from parlour.core.floor import Floor
from parlour.core.game import View
from parlour.core.parts.laboratory import Author

MOST_SPEECHES = 100  # of one kind, from one seat, that leave the floor with it
MOST_MOVES = 10_000  # after which a game is abandoned, with nobody to blame

SeatModel = Callable[[str, int, int], ModelSeat]
"""Gives the player for a model's name, its seat and its seed."""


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
    result = bout.result(forfeit)
    players = [seat.player for seat in result.seats]
    return Played({**records.write(bout.referee), "players": players}, result)


class _Bout:
    def __init__(self, plan: Plan, fixture: Fixture) -> None:
        self._plan, self._fixture = plan, fixture
        self._entrants = [plan.entrants[index] for index in fixture.players]
        self.referee = plan.referee()
        self.in_hand = 0
        """The seat that has most lately been asked for anything."""
        self._dice = Random(plan.seed_for(fixture.deal, "chance"))
        self._bots: dict[int, Bot | ModelSeat] = {}
        self._speeches: Counter[tuple[int, str]] = Counter()
        self._fallbacks: list[int] = []
        self._beliefs_by_move: dict[int, float] = {}
        self._beliefs_by_event: dict[int, float] = {}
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
                self._bots[seat] = seat_model(entrant.source, seat, seed)

    def play_out(self) -> None:
        floor = Floor(self.referee)
        while (seat := floor.next()) is not None and len(self.referee.entries) < MOST_MOVES:
            self.in_hand = seat
            self._ask(seat)
            floor.heard(seat)

    def _ask(self, seat: int) -> None:
        referee = self.referee
        view, number = referee.view(seat), len(referee.entries) + 1
        chosen, author, belief = self._choice(seat, view, number)
        if chosen is None:
            if seat in view.waiting_on:
                raise Forfeited("illegal", "It was awaited, and gave no move.")
            return
        try:
            move = referee.game.read_move(chosen)
            referee.play(seat, move, self._dice)
        except ParlourError as error:
            raise Forfeited("illegal", str(error)) from None

        if author == "fallback":
            self._fallbacks.append(number)
        if belief is not None:
            self._beliefs_by_move[number] = self._beliefs_by_event[len(self._authors)] = belief
        self._authors += [author] * (referee.log_length - len(self._authors))

        # A move that is legal but not on the menu is one with words of its own.
        if move not in view.legal_moves and view.waiting_on == referee.state.waiting_on == (seat,):
            self._speeches[seat, move.type] += 1
            if self._speeches[seat, move.type] > MOST_SPEECHES:
                raise Forfeited("talked", f"It kept the floor for over {MOST_SPEECHES} speeches.")

    def _choice(self, seat: int, view: View, number: int) -> tuple[Any, Author, float | None]:
        bot, doubt = self._bots[seat], scores.doubt(self.referee)
        if isinstance(bot, ModelSeat):
            choice = bot.choose(view, number, doubt)
            return choice.move, "fallback" if choice.fell_back else "own", choice.belief
        if isinstance(bot, bot_process.BotProcess):
            return bot.choose(view), "own", bot.belief() if doubt else None
        return bot.choose(view), "house", None

    def result(self, forfeit: Forfeit | None) -> Result:
        outcome = self.referee.state.outcome
        tallies = scores.tally(self.referee, self._authors, self._beliefs_by_event)
        mark = scores.mark(self.referee)
        seats = []
        for seat, entrant in enumerate(self._entrants):
            bot, blamed = self._bots.get(seat), forfeit is not None and forfeit.seat == seat
            unopposed = forfeit is not None and not blamed and len(self._entrants) == 2
            kept = Seat(
                player=entrant.name,
                score=outcome.scores[seat] if outcome else None,
                won=seat in outcome.winners if outcome else unopposed and mark is None,
                mark=0.0 if blamed and mark else mark,
                tallies=tallies[seat],
            )
            if isinstance(bot, ModelSeat):
                served_by = tuple(sorted(bot.served_by))
                kept = replace(kept, usage=bot.usage, prompt_hash=bot.prompt, served_by=served_by)
            seats.append(kept)
        reason = outcome.reason if outcome else "forfeit" if forfeit else "abandoned"
        name, deal = self._fixture.name, self._fixture.deal
        fallbacks, beliefs = tuple(self._fallbacks), self._beliefs_by_move
        return Result(name, deal, reason, tuple(seats), forfeit, fallbacks, beliefs, VERSION)
