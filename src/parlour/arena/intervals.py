"""Means and their differences, with 95% intervals that weigh each deal as a whole.

A mean gets Wilson's interval, for as many independent cases as would vary as much as its deals do.
Two are compared by Newcombe's method, in which the luck of the deals that they share cancels.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from parlour.arena.results import Tally

_Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    cases: int
    errors: dict[int, float]
    """How far each deal pulled the value."""
    variance: float

    def less(self, other: "Estimate") -> "Estimate":
        ours, theirs = self.errors, other.errors
        shared = sum(error * theirs.get(deal, 0) for deal, error in ours.items())
        correlation = shared / sqrt(self.variance * other.variance)

        def reach(own: float, others: float) -> float:
            return sqrt(max(0, own**2 + others**2 - 2 * correlation * own * others))

        value = self.value - other.value
        return Estimate(
            value,
            value - reach(self.value - self.low, other.high - other.value),
            value + reach(self.high - self.value, other.value - other.low),
            self.cases + other.cases,
            {deal: ours.get(deal, 0) - theirs.get(deal, 0) for deal in ours | theirs},
            self.variance + other.variance - 2 * shared,
        )


def mean(tallies: Iterable[tuple[int, Tally]], span: tuple[float, float]) -> Estimate | None:
    """Tallies, each with its deal, as one. A case lies within `span`."""
    deals: dict[int, Tally] = defaultdict(Tally)
    whole = Tally()
    for deal, tally in tallies:
        for sum_ in (deals[deal], whole):
            sum_.add(tally.amount, tally.out_of, tally.cases)
    if not whole.out_of:
        return None
    value, cases, (least, most) = whole.amount / whole.out_of, whole.cases, span
    share = min(max((value - least) / (most - least), 0), 1)
    freedom = max(len(deals) - 1, 1)
    scale = sqrt(len(deals) / freedom) / whole.out_of
    errors = {deal: (each.amount - value * each.out_of) * scale for deal, each in deals.items()}
    # Few deals, or few odd cases, cannot show how cases hang together. So some bunching is assumed.
    spread = share * (1 - share)
    assumed = sqrt(cases / len(deals)) * (spread * cases / len(deals) ** 2 + 1) / cases**2
    variance = sum(error**2 for error in errors.values()) + assumed * (most - least) ** 2
    student = _Z + 2.4 / freedom + 3 / freedom**2  # Student's t, near enough
    worth = (spread + 1 / cases) * (most - least) ** 2 / variance * (_Z / student) ** 2
    low, high = (least + end * (most - least) for end in wilson(share * worth, worth))
    return Estimate(value, min(low, value), max(high, value), cases, errors, variance)


def wilson(hits: float, cases: float) -> tuple[float, float]:
    middle = hits + _Z**2 / 2
    spread = _Z * sqrt(hits * (cases - hits) / cases + _Z**2 / 4)
    return max(0, middle - spread) / (cases + _Z**2), min(1, (middle + spread) / (cases + _Z**2))
