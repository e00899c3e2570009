"""Bradley-Terry ratings and mean marks, with intervals from a bootstrap over whole deals.

The games of a deal share their dice, so they are weighed together. The bootstrap is the Bayesian
one, and it starts from half a deal swept each way between every two players (Jeffreys' prior).
That keeps an unbeaten player's rating finite and its interval honestly wide: the plain bootstrap
would give a player who won the only deal an interval of no width.
"""

from collections.abc import Callable, Sequence
from itertools import permutations
from math import log
from typing import Any, NamedTuple

from parlour.arena.results import Result
from parlour.core.extras import needs_extra

with needs_extra("research"):
    import choix
    import numpy as np

RESAMPLES = 1_000
_ELO = 400 / log(10)
_PRIOR = 0.5  # deals
_FLOOR = 1e-3  # wins, for a resample that gives the prior almost no weight

Array = np.ndarray[Any, Any]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def points(results: Sequence[Result], players: Sequence[str]) -> Array:
    """By deal, what each player took from each other."""
    index = {player: at for at, player in enumerate(players)}
    taken = np.zeros((max(result.deal for result in results), len(players), len(players)))
    for result in results:
        for (own, seat), (other, rival) in permutations(enumerate(result.seats), 2):
            at = result.deal - 1, index[seat.player], index[rival.player]
            taken[at] += result.points(own, other) or 0
    return taken


def rate(taken: Array, resamples: int = RESAMPLES) -> list[Estimate]:
    """On the Elo scale, about a mean of nought: a lead of 400 is odds of ten to one."""
    others = 1 - np.eye(taken.shape[1])
    sweep = (taken + taken.transpose(0, 2, 1)).max() * others

    def fit(weights: Array, prior: Array, start: Array | None = None) -> Array:
        wins = np.tensordot(weights, taken, 1) + prior * sweep + _FLOOR * others
        strengths = choix.ilsr_pairwise_dense(wins, initial_params=start, max_iter=10**5, tol=1e-3)
        return np.asarray(strengths)

    best = fit(np.ones(len(taken)), np.full(sweep.shape, _PRIOR))
    return _bootstrap(
        best * _ELO,
        lambda weights, prior: fit(weights, prior, best) * _ELO,
        len(taken),
        sweep.shape,
        resamples,
    )


def mean_marks(results: Sequence[Result], players: Sequence[str]) -> list[Estimate]:
    """For a game played together, in which nobody beats anybody."""
    marks = np.zeros((max(result.deal for result in results), len(players)))
    for result in results:
        for seat in result.seats:
            marks[result.deal - 1, players.index(seat.player)] += seat.mark or 0
    marks /= sum(len(result.seats) for result in results) / marks.size

    def resampled(weights: Array, prior: Array) -> Array:
        return np.asarray((weights @ marks + prior[0]) / (weights.sum() + prior.sum()))

    return _bootstrap(marks.mean(axis=0), resampled, len(marks), (2,), RESAMPLES)


def _bootstrap(
    values: Array,
    resampled: Callable[[Array, Array], Array],
    deals: int,
    prior_shape: tuple[int, ...],
    resamples: int,
) -> list[Estimate]:
    dice = np.random.default_rng(0)
    draws = [
        resampled(dice.exponential(size=deals), dice.gamma(_PRIOR, size=prior_shape))
        for _ in range(resamples)
    ]
    lows, highs = np.percentile(draws, [2.5, 97.5], axis=0)
    rows = zip(values, np.minimum(lows, values), np.maximum(highs, values), strict=True)
    return [Estimate(*(round(float(number), 3) + 0.0 for number in row)) for row in rows]
