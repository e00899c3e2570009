"""How well Faspeel's bots play. `python -m benchmarks.strength` prints it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from statistics import fmean
from time import process_time

import parlour
from benchmarks.figures import Figure, at_least, at_most, ladder, mean, median, share, under
from parlour.games.faspeel.events import Bumped
from tests.support.bouts import Bout, bouts, house
from tests.support.faspeel_rivals import (
    COUNTERS,
    STONEWALLERS,
    UNSEEN,
    Counter,
    Drifter,
    Pouncer,
    Signaller,
    never,
)

HARD = house("faspeel", "hard")
LEARNING = 8  # the bumps that a code is allowed for being learnt
SWITCH_AFTER = 30
DRIFTER_TARGETS = {12: 0.73, 20: 0.8}  # by showdown; `best_against_the_drifter` is the ceiling
CHECKPOINTS = (50, 100, 200, 400, 800)
RIVALS = {f"one who {words}": rival for words, rival in COUNTERS.items()} | {
    f"a stonewaller who {words}": rival for words, rival in STONEWALLERS.items()
}

against = partial(bouts, "faspeel", HARD, start=UNSEEN)


def figures(games: int) -> Iterator[Figure]:
    yield from with_a_signaller(max(games // 20, 2))
    played = against(HARD, max(games // 5, 2), {"mode": "cooperative"})
    perfect = [bout.match.outcome.winners == (0, 1) for bout in played]
    yield share("hard reaches 10/10 with a copy of itself", perfect, at_least(0.95))
    yield from ladder("faspeel", games, UNSEEN)
    yield from without_a_showdown(games)
    for showdown in DRIFTER_TARGETS:
        yield from with_a_showdown(games, showdown)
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


def without_a_showdown(games: int) -> Iterator[Figure]:
    """Those who flee are left out, since they can turn any loss into a draw."""
    yield from against_the_drifter(games)
    for words, rival in RIVALS.items():
        if getattr(rival(0), "flees", never) is never:
            least = 0.47 if rival in STONEWALLERS.values() else 0.5
            yield settled(f"hard's score against {words}", against(rival, games), least)[0]
    stalemates = [not bout.match.outcome.winners for bout in against(HARD, max(games // 10, 2))]
    yield share("stalemates between two copies of hard", stalemates, under(0.05))


def with_a_showdown(games: int, showdown: int) -> Iterator[Figure]:
    careless = [
        ("the drifter", Drifter, DRIFTER_TARGETS[showdown]),
        ("a drifter who bumps at every chance", Pouncer, 0.8),
        ("one who steps up and bumps at every chance", Counter, 0.8),
    ]
    ending, drawn = f"with a showdown at {showdown}", 0
    for words, rival, least in careless + [(*each, 0.47) for each in RIVALS.items()]:
        played = against(rival, games, {"showdown": showdown})
        figure, draws = settled(f"{ending}, hard's score against {words}", played, least)
        drawn += draws
        yield figure
    yield Figure(f"{ending}, games drawn", drawn, None, at_most(0), "d")
    most = best_against_the_drifter(showdown)
    yield Figure(f"{ending}, the most that can be had from the drifter", most, style=".1%")


def settled(name: str, played: Iterator[Bout], least: float) -> tuple[Figure, int]:
    """The score, and the draws. Play stops once the interval is clear of the target."""
    scores, drawn = [], 0
    for bout in played:
        scores.append(bout.score)
        drawn += not bout.match.outcome.winners
        if len(scores) in CHECKPOINTS:
            low, high = share(name, scores).interval
            if not low <= least <= high:
                break
    return share(f"{name}, in {len(scores)} games", scores, at_least(least)), drawn


def best_against_the_drifter(showdown: int) -> float:
    """The score of a player who knows the drifter and never errs, under the default awards.

    Its secret is random, and so is its flip at a showdown. All that can be chosen is when to bump,
    where to stand, and how a bump that it makes of its own accord will go.
    """

    @cache
    def bump(own: int, other: int, ours: bool, matching: bool) -> float:
        gains = [(1, 1)] if matching else [(1, 0)] * 3 + [(0, 3)]
        ahead = (
            (own + one, other + two) if ours else (own + two, other + one) for one, two in gains
        )
        return fmean(opening(*scores, not ours) for scores in ahead)

    def opening(own: int, other: int, ours: bool) -> float:
        if max(own, other) >= 10:
            return 0.5 if min(own, other) >= 10 else float(own >= 10)
        return max(turn(own, other, ours, 0, False, exposed) for exposed in (False, True))

    @cache
    def turn(own: int, other: int, ours: bool, quiet: int, near: bool, exposed: bool) -> float:
        blind = fmean(bump(own, other, ours, matching) for matching in (False, True))
        if quiet == showdown:
            return blind
        sequels = (not near, exposed), (near, not exposed), (near, exposed)
        ways = [turn(own, other, not ours, quiet + 1, *sequel) for sequel in sequels]
        ways += [blind if ours else bump(own, other, ours, exposed)] * near
        return max(ways) if ours else fmean(ways)

    return fmean(opening(0, 0, ours) for ours in (False, True))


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
