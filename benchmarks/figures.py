"""A measured figure with its 95% interval and its target."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean, median_high, stdev
from typing import NamedTuple

from tests.support.bouts import bouts, house

Z = NormalDist().inv_cdf(0.975)


class Target(NamedTuple):
    words: str
    bound: float
    met_by: Callable[[float], bool]


def at_least(bound: float) -> Target:
    return Target("at least", bound, lambda value: value >= bound)


def at_most(bound: float) -> Target:
    return Target("at most", bound, lambda value: value <= bound)


def under(bound: float) -> Target:
    return Target("under", bound, lambda value: value < bound)


@dataclass(frozen=True)
class Figure:
    """`interval` is None for what is exact or a worst case. `style` is a format specification."""

    name: str
    value: float
    interval: tuple[float, float] | None = None
    target: Target | None = None
    style: str = ".2f"

    @property
    def met(self) -> bool:
        return self.target is None or self.target.met_by(self.value)

    def __str__(self) -> str:
        line = f"{self.name}: {self.value:{self.style}}"
        if self.interval:
            line += " ({0:{2}} to {1:{2}})".format(*self.interval, self.style)
        if self.target:
            verdict = "met" if self.met else "MISSED"
            line += f"; target {self.target.words} {self.target.bound:{self.style}}, {verdict}"
        return line


def share(name: str, results: Sequence[float], target: Target | None = None) -> Figure:
    """The mean of results from 0 to 1, with Wilson's interval. Halves make it a little wide."""
    value, room = fmean(results), Z**2 / len(results)
    centre = (value + room / 2) / (1 + room)
    reach = sqrt(room * value * (1 - value) + room**2 / 4) / (1 + room)
    return Figure(name, value, (max(centre - reach, 0), min(centre + reach, 1)), target, ".1%")


def mean(name: str, samples: Sequence[float], target: Target | None = None) -> Figure:
    value = fmean(samples)
    reach = Z * stdev(samples) / sqrt(len(samples))
    return Figure(name, value, (value - reach, value + reach), target)


def median(name: str, samples: Sequence[int], target: Target | None = None) -> Figure:
    """The interval is a pair of order statistics, so it assumes nothing of the distribution."""
    ordered, middle, reach = sorted(samples), (len(samples) - 1) / 2, Z * sqrt(len(samples)) / 2
    low, high = max(floor(middle - reach), 0), min(ceil(middle + reach), len(samples) - 1)
    return Figure(name, median_high(ordered), (ordered[low], ordered[high]), target, ".0f")


def print_rates(unit: str, rounds: list[dict[str, float]], yardsticks: dict[str, str]) -> None:
    """Each contender's median rate, and how it compared with its yardstick round by round."""
    print(f"{'':28} {unit:>11}  median ratio (least to most) of {len(rounds)} rounds")
    for name in rounds[0]:
        line = f"{name:28} {median_high(rates[name] for rates in rounds):11,.0f}"
        if yardstick := yardsticks.get(name):
            ratios = sorted(rates[name] / rates[yardstick] for rates in rounds)
            spread = f"({ratios[0]:.2f} to {ratios[-1]:.2f})"
            line += f"  {median_high(ratios):.2f} {spread} × {yardstick}"
        print(line)


def ladder(game: str, games: int, start: int = 0) -> Iterator[Figure]:
    """How often each level wins outright against the one below."""
    for upper, lower in (("easy", "random"), ("normal", "easy"), ("hard", "normal")):
        played = bouts(game, house(game, upper), house(game, lower), games, start=start)
        yield share(f"{upper} beats {lower}", [bout.score == 1 for bout in played], at_least(0.55))
