"""Bradley-Terry ratings and mean scores, with intervals from a bootstrap over whole deals.

The games of a deal share their dice, so they are weighed together. The bootstrap is the Bayesian
one, and it starts from half a deal swept each way between every two players (Jeffreys' prior).
That keeps an unbeaten player's rating finite and its interval honestly wide: the plain bootstrap
would give a player who won the only deal an interval of no width.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from math import log
from typing import NamedTuple

from parlour.arena.results import Result, Tally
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


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Ratio(NamedTuple):
    value: float
    draws: Array
    """Its value in each resample."""
    cases: int

    def less(self, other: "Ratio") -> "Ratio":
        return Ratio(self.value - other.value, self.draws - other.draws, self.cases + other.cases)

    def estimate(self, places: int = 3) -> Estimate:
        return _estimate(self.value, self.draws, places)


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


def rate(taken: Array) -> list[Estimate]:
    """On the Elo scale, about a mean of nought: a lead of 400 is odds of ten to one."""
    others = 1 - np.eye(taken.shape[1])
    sweep = (taken + taken.transpose(0, 2, 1)).max() * others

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
    by_player = zip(best, np.transpose(draws), strict=True)
    return [_estimate(value * _ELO, own * _ELO, 3) for value, own in by_player]


def ratio(tallies: Iterable[tuple[int, Tally]], span: tuple[float, float], seed: int = 0) -> Ratio:
    """Tallies, each with its deal, as one. The prior is half a deal at each end of `span`.

    Two ratios over the same deals are resampled alike, so that one can be taken from the other.
    Their priors would then cancel, unless each has its own `seed`.
    """
    deals: dict[int, Tally] = defaultdict(Tally)
    for deal, tally in tallies:
        deals[deal].add(tally.amount, tally.out_of, tally.cases)
    sums = np.array([(tally.amount, tally.out_of) for tally in deals.values()])
    amount, out_of = sums.sum(axis=0)
    dice = np.random.default_rng(0)
    drawn = np.array([dice.exponential(size=len(sums)) @ sums for _ in range(RESAMPLES)])
    prior = np.random.default_rng([1, seed]).gamma(_PRIOR, size=(RESAMPLES, 2))
    prior *= out_of / np.count_nonzero(sums[:, 1])
    draws = (drawn[:, 0] + prior @ span) / (drawn[:, 1] + prior.sum(axis=1))
    return Ratio(amount / out_of, draws, sum(tally.cases for tally in deals.values()))


def _estimate(value: float, draws: Array, places: int) -> Estimate:
    low, high = np.percentile(draws, [2.5, 97.5])
    numbers = value, min(low, value), max(high, value)
    return Estimate(*(round(float(number), places) + 0.0 for number in numbers))
