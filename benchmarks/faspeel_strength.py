"""How well Faspeel's bots play. `python -m benchmarks.strength` prints it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import fmean
from time import process_time

import parlour
from benchmarks.faspeel_rivals import COUNTERS, STONEWALLERS, Drifter, Signaller
from benchmarks.figures import Figure, at_least, at_most, ladder, mean, median, share, under
from parlour.games.faspeel.events import Bumped
from tests.support.bouts import Bout, bouts, house

HARD = house("faspeel", "hard")
LEARNING = 8  # the bumps that a code is allowed for being learnt
SWITCH_AFTER = 30
UNSEEN = 2_000_000  # the first game's number: the bots were tuned on lower ones

against = partial(bouts, "faspeel", HARD, start=UNSEEN)


def figures(games: int) -> Iterator[Figure]:
    yield from against_the_drifter(games)
    yield from with_a_signaller(max(games // 20, 2))
    played = against(HARD, games, {"mode": "cooperative"})
    perfect = [bout.match.outcome.winners == (0, 1) for bout in played]
    yield share("hard reaches 10/10 with a copy of itself", perfect, at_least(0.95))
    yield from ladder("faspeel", games, UNSEEN)
    for words, counter in COUNTERS.items():
        scores = [bout.score for bout in against(counter, max(games // 10, 2))]
        yield share(f"hard's score against one who {words}", scores, at_least(0.5))
    for words, rival in STONEWALLERS.items():
        scores = [bout.score for bout in against(rival, max(games // 5, 2))]
        yield share(f"hard's score against a stonewaller who {words}", scores, at_least(0.47))
    stalemates = [not bout.match.outcome.winners for bout in against(HARD, max(games // 5, 2))]
    yield share("stalemates between two copies of hard", stalemates, under(0.05))
    yield slowest_decision()


def against_the_drifter(games: int) -> Iterator[Figure]:
    scores, stalemates, lengths = [], [], []
    for bout in against(Drifter, games):
        scores.append(bout.score)
        stalemates.append(bout.match.outcome.reason == "stalemate")
        lengths.append(len(bout.match.record()["moves"]))
    yield share("hard's score against the drifter", scores, at_least(0.8))
    yield share("stalemates in those games", stalemates, under(0.01))
    yield median("median moves in those games, tosses included", lengths, at_most(120))


def with_a_signaller(games: int) -> Iterator[Figure]:
    """A game is one sample, since the bumps within it are not independent."""
    partner = partial(Signaller, switch_after=SWITCH_AFTER)
    options = {"mode": "cooperative", "target": 100}
    played = [_matches(bout) for bout in against(partner, games, options)]
    for words, start in (("a fixed code", 0), ("a new code", SWITCH_AFTER)):
        rates = [fmean(matches[start + LEARNING : start + SWITCH_AFTER]) for matches in played]
        name = f"hard's matches on bumps {LEARNING + 1} to {SWITCH_AFTER} of {words}"
        yield replace(mean(name, rates, at_least(0.95)), style=".1%")


def _matches(bout: Bout) -> list[bool]:
    return [event.matched for event in bout.match.view(None).log if isinstance(event, Bumped)]


def slowest_decision() -> Figure:
    """Over one game to 100, in which a new bot takes the seat at every move."""
    match = parlour.new("faspeel", ["Ada", "Bo"], {"target": 100, "bumped_points": 2}, seed=0)
    drifter, slowest = Drifter(0), 0.0
    while match.waiting_on:
        seat = match.waiting_on[0]
        started = process_time()
        move = (drifter if seat else HARD(0)).choose(match.view(seat))
        slowest = max(slowest, process_time() - started)
        match.play(seat, move)
    return Figure("hard's slowest decision, in ms of CPU", 1000 * slowest, None, under(50), ".1f")
