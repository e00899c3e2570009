"""Bradley-Terry ratings, with intervals from a bootstrap over whole deals.

The games of a deal share their dice, so they are weighed together. The bootstrap is the Bayesian
one, and it starts from half a deal swept each way between two who meet (Jeffreys' prior).
That keeps an unbeaten player's rating finite and its interval honestly wide: the plain bootstrap
would give a player who won the only deal an interval of no width.
"""

from collections.abc import Sequence
from itertools import permutations
from math import log

from parlour.arena.results import Result, Score
from parlour.core.errors import needs_extra

with needs_extra("research"):
    import choix
    import numpy as np
    from numpy.typing import NDArray

RESAMPLES = 1_000
_ELO = 400 / log(10)
_PRIOR = 0.5  # deals
_FLOOR = 1e-3  # wins, for a resample that gives the prior almost no weight

Array = NDArray[np.float64]


def points(results: Sequence[Result], players: Sequence[str]) -> Array:
    """By deal, what each player took from each other."""
    index = {player: at for at, player in enumerate(players)}
    deals = {deal: at for at, deal in enumerate({result.deal: None for result in results})}
    taken = np.zeros((len(deals), len(players), len(players)))
    for result in results:
        for (own, seat), (other, rival) in permutations(enumerate(result.seats), 2):
            at = deals[result.deal], index[seat.player], index[rival.player]
            taken[at] += result.points(own, other) or 0
    return taken


def rate(taken: Array) -> list[Score]:
    """On the Elo scale, about a mean of nought: a lead of 400 is odds of ten to one."""
    others = 1 - np.eye(taken.shape[1])
    met = (taken + taken.transpose(0, 2, 1)).max(axis=0)
    sweep = met.max() * (met > 0)

    def fit(weights: Array, prior: Array, start: Array | None = None) -> Array:
        wins = np.tensordot(weights, taken, 1) + prior * sweep + _FLOOR * others
        strengths = choix.ilsr_pairwise_dense(wins, initial_params=start, max_iter=10**5, tol=1e-3)
        return np.asarray(strengths)

    best = fit(np.ones(len(taken)), np.full(sweep.shape, _PRIOR))
    dice = np.random.default_rng(0)
    draws = [
        fit(dice.exponential(size=len(taken)), dice.gamma(_PRIOR, size=sweep.shape), best)
        for _ in range(RESAMPLES)
    ]
    low, high = np.percentile(draws, [2.5, 97.5], axis=0)
    found = np.transpose([best, np.minimum(low, best), np.maximum(high, best)]) * _ELO
    return [Score(*each) for each in (found.round(3) + 0.0).tolist()]
