"""One game, from the first move to its result."""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from random import Random

from msgspec.structs import replace

from parlour.arena import bot_process
from parlour.arena.journal import Journal, usage
from parlour.arena.plan import Fixture, Plan, digest
from parlour.arena.results import VERSION, Finished, Forfeit, Forfeited, Result, SeatResult, Tally
from parlour.core import records
from parlour.core.bots import Bot, Floor, Turn, ask, house_bot
from parlour.core.errors import ParlourError
from parlour.core.parts import Deed
from parlour.core.referee import Referee
from parlour.llm import ModelBot
from parlour.llm.prompts import Aside

MOST_SPEECHES = 100  # of one kind, from one seat, that leave the floor with it
MOST_MOVES = 10_000  # after which a game is abandoned, with nobody to blame


def play(plan: Plan, fixture: Fixture, journal: Journal | None = None) -> Finished:
    """A game with a model in it needs a `journal`."""
    bout = _Bout(plan, fixture, journal)
    result = bout.result(bout.play_out())
    record = {**records.write(bout.referee), "players": [seat.player for seat in result.seats]}
    return Finished(record, scored(plan, result, records.steps(record, lambda _: plan.game)))


def scored(plan: Plan, result: Result, steps: Iterable[Referee]) -> Result:
    """`result`, with each seat's scores against the truth, from the `steps` of its record."""
    house = {entrant.name for entrant in plan.entrants if entrant.kind == "house"}
    log: list[Deed] = []
    for number, referee in enumerate(steps):
        seat, belief = referee.entries[-1][0] if number else None, result.beliefs.get(number)
        by_house = seat is None or result.seats[seat].player in house
        for at, event in enumerate(referee.full_log(len(log))):
            deed = Deed(event, "house" if by_house else "own", None if at else belief)
            log.append(Deed(event, "fallback") if number in result.fallbacks else deed)
    tallies: list[dict[str, Tally]] = [{} for _ in result.seats]
    cases = plan.game.parts.scoring().score(referee.state, referee.view(None), log)
    for seat, measure, amount, out_of in cases:
        tallies[seat].setdefault(measure, Tally()).add(amount, out_of)
    seats = (replace(each, tallies=tallies[seat]) for seat, each in enumerate(result.seats))
    return replace(result, seats=tuple(seats))


class _Bout:
    def __init__(self, plan: Plan, fixture: Fixture, journal: Journal | None) -> None:
        self._plan, self._fixture, self._journal = plan, fixture, journal
        self._entrants = [plan.entrants[index] for index in fixture.players]
        self.referee = plan.referee()
        self._dice = Random(plan.seed_for(fixture.deal, "chance"))
        self._speeches: Counter[tuple[int, str]] = Counter()
        self._turns: dict[int, Turn] = {}  # by the move's number
        self._asides: dict[int, Aside] = {}  # by its place in the log
        self.referee.settle(self._dice)

    def play_out(self) -> Forfeit | None:
        floor, bots = Floor(self._plan.game), []
        with ExitStack() as processes:
            try:
                for seat in range(self._plan.seats):
                    bots.append(self._player(seat, processes))
                for seat in iter(lambda: floor.next(self.referee.state), None):
                    if len(self.referee.entries) >= MOST_MOVES:
                        break
                    self._ask(seat, bots[seat])
                    floor.heard(seat)
            except Forfeited as failure:
                return Forfeit(seat, failure.fault, failure.detail)
        return None

    def _player(self, seat: int, processes: ExitStack) -> Bot:
        plan, entrant = self._plan, self._entrants[seat]
        seed = plan.seed_for(self._fixture.deal, seat)
        if entrant.kind == "class":
            process = processes.enter_context(bot_process.borrow(entrant.source, entrant.version))
            process.begin(plan.game, seed, plan.seconds, plan.talk)
            return process
        if self._journal and entrant.kind == "model":
            return self._journal.bot(entrant.source, seed, self._asides)
        return house_bot(plan.game, entrant.source, seed)

    def _ask(self, seat: int, bot: Bot) -> None:
        referee, turn = self.referee, None
        view, number = referee.view(seat), len(referee.entries) + 1
        if self._journal and isinstance(bot, ModelBot):
            turn = self._journal.turn(bot, view, number)
        try:
            turn = turn or ask(bot, referee.game, view)
            if (move := turn.move) is None:
                return
            referee.play(seat, move, self._dice)
        except ParlourError as error:
            raise Forfeited("illegal", str(error)) from None
        self._turns[number] = turn
        self._asides[len(view.log)] = Aside(seat, turn.say, turn.fell_back)

        # A move that is legal but not on the menu is one with words of its own.
        if move not in view.legal_moves and view.waiting_on == referee.state.waiting_on == (seat,):
            self._speeches[seat, move.type] += 1
            if self._speeches[seat, move.type] > MOST_SPEECHES:
                raise Forfeited("talked", f"It kept the floor for over {MOST_SPEECHES} speeches.")

    def result(self, forfeit: Forfeit | None) -> Result:
        outcome, turns = self.referee.state.outcome, self._turns.items()
        return Result(
            self._fixture.name,
            self._fixture.deal,
            reason=outcome.reason if outcome else "forfeit" if forfeit else "abandoned",
            seats=tuple(self._seat_result(seat, forfeit) for seat in range(self._plan.seats)),
            forfeit=forfeit,
            fallbacks=tuple(number for number, turn in turns if turn.fell_back),
            beliefs={number: turn.belief for number, turn in turns if turn.belief is not None},
            version=VERSION,
            said={number: turn.say for number, turn in turns if turn.say},
        )

    def _seat_result(self, seat: int, forfeit: Forfeit | None) -> SeatResult:
        outcome, earned = self.referee.state.outcome, self.referee.mark()
        blamed = forfeit is not None and forfeit.seat == seat
        unopposed = forfeit is not None and not blamed and self._plan.seats == 2
        choices = self._journal.of(seat) if self._journal else []
        calls = [call for choice in choices for call in choice.calls]
        return SeatResult(
            player=self._entrants[seat].name,
            score=outcome.scores[seat] if outcome else None,
            won=seat in outcome.winners if outcome else unopposed and earned is None,
            mark=0.0 if blamed and earned else earned,
            tallies={},
            usage=usage(choices) if self._entrants[seat].kind == "model" else None,
            prompt_hash=digest(calls[-1].prompt[0].content) if calls else "",
            served_by=tuple(sorted({call.served_by for call in calls} - {""})),
        )
