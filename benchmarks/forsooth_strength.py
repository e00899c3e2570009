"""How well Forsooth's bots play. `python -m benchmarks.strength` prints these figures."""

import json
import subprocess
import sys
from collections.abc import Iterator
from random import Random
from time import process_time

import parlour
from benchmarks.figures import Figure, at_least, at_most, ladder, mean, share, under
from parlour.core.moves import Move
from parlour.games.forsooth.analysis.belief import Belief
from parlour.games.forsooth.analysis.strategy import Race
from parlour.games.forsooth.bots import HardBot
from parlour.games.forsooth.moves import SETUPS, Guess, Question
from parlour.games.forsooth.view import View
from tests.support.bouts import bouts, house, play
from tests.support.forsooth_rivals import Yardstick, turns_to_find

_FIRST_DECISION = """
import json, sys, time, parlour
match = parlour.load(json.load(sys.stdin))
view = match.view(match.waiting_on[0])
start = time.process_time()
parlour.bot("forsooth", "hard", 0).choose(view)
print(time.process_time() - start)
"""


class Sprinter(HardBot):
    """`hard` with no eye on its rival: it plays for the fewest turns on average."""

    def hunt(self, view: View, seat: int, dice: Random) -> Question | Guess:
        harmless = Race(Belief.of(seat, view.log), rival=Belief(), rival_turns=100)
        return harmless.best_move(dice)


class Timed:
    """A bot, and the CPU time of its slowest decision."""

    def __init__(self, bot: parlour.Bot) -> None:
        self._bot, self.slowest = bot, 0.0

    def choose(self, view: View) -> Move | None:
        start = process_time()
        move: Move | None = self._bot.choose(view)
        self.slowest = max(self.slowest, process_time() - start)
        return move


def first_decisions() -> Iterator[float]:
    """The CPU time that a fresh process takes, imports included, at each point of one game."""
    record = play("forsooth", [HardBot(0), HardBot(1)], 0).record()
    for length in range(len(record["moves"])):
        so_far = json.dumps({**record, "moves": record["moves"][:length]})
        command = [sys.executable, "-c", _FIRST_DECISION]
        yield float(subprocess.check_output(command, input=so_far, encoding="utf-8"))


def figures(games: int = 2000) -> Iterator[Figure]:
    hard = house("forsooth", "hard")
    # Whole rounds of the set-ups, so that each counts equally; a small run takes a sample.
    regions = SETUPS * (games // len(SETUPS)) or Random(0).sample(SETUPS, games)
    bots = [Timed(hard(seed)) for seed in range(len(regions))]
    turns = [turns_to_find(bots[n], region, -1 - n) for n, region in enumerate(regions)]
    yield mean("hard's turns to find the coins", turns, at_most(9.4))
    for name, rival, target in (
        ("the worst-case halver", Yardstick, at_least(0.87)),
        ("itself without the race", Sprinter, None),
    ):
        played = bouts("forsooth", hard, rival, games)
        yield share(f"hard beats {name}", [bout.score for bout in played], target)
    yield from ladder("forsooth", games)
    for name, slowest in (
        ("decision", max(bot.slowest for bot in bots)),
        ("first decision in a process", max(first_decisions())),
    ):
        yield Figure(f"hard's slowest {name}, ms of CPU", 1000 * slowest, None, under(50), ".0f")
