"""Reads a player's code from the secrets that bumps have uncovered, by Bayes' rule."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import log2
from operator import mul
from statistics import fmean
from typing import NamedTuple

from parlour.games.faspeel.analysis.codes import CODES, SELF_SERVING, Code, Signs
from parlour.games.faspeel.analysis.sightings import Sighting
from parlour.games.faspeel.moves import Face

SWITCH = 0.05
"""The chance that a player takes up a fresh code between one sighting and the next."""


class _Theory(NamedTuple):
    code: Code | None
    kept: float  # how often the secret obeys the code
    prior: float


def _theories() -> Iterator[_Theory]:
    yield _Theory(None, 0.5, 0.25)
    total = sum(code.weight for code in CODES)
    for code in CODES:
        yield _Theory(code, 0.99, 0.6 * code.weight / total)
        yield _Theory(code, 0.8, 0.15 * code.weight / total)  # with a lie now and then


_THEORIES = tuple(_theories())
_PRIOR = tuple(theory.prior for theory in _THEORIES)
_SUSPICION = tuple(
    0.2 * prior + 0.8 * (code is SELF_SERVING and kept > 0.9) for code, kept, prior in _THEORIES
)


@cache
def _likelihoods(signs: Signs, secret: Face) -> tuple[float, ...]:
    return tuple(
        kept if code and code.says(signs) == secret else 1 - kept for code, kept, _ in _THEORIES
    )


class Belief(NamedTuple):
    """How likely each code is, or none at all."""

    weights: tuple[float, ...] = _PRIOR

    def chance(self, signs: Signs, secret: Face) -> float:
        """That `secret` lies under `signs`."""
        chance: float = sum(map(mul, self.weights, _likelihoods(signs, secret)))
        return chance

    def guess(self, signs: Signs) -> Face:
        return "heads" if self.chance(signs, "heads") >= 0.5 else "tails"

    def after(self, sighting: Sighting, switch: float = SWITCH) -> "Belief":
        joint = list(map(mul, self.weights, _likelihoods(*sighting)))
        stays = (1 - switch) / sum(joint)
        pairs = zip(joint, _PRIOR, strict=True)
        return Belief(tuple([stays * weight + switch * prior for weight, prior in pairs]))

    def ranking(self) -> list[tuple[Code | None, float]]:
        """Each code with its chance, likeliest first. None is a secret that follows nothing."""
        chances: dict[Code | None, float] = {}
        for theory, weight in zip(_THEORIES, self.weights, strict=True):
            chances[theory.code] = chances.get(theory.code, 0) + weight
        return sorted(chances.items(), key=lambda pair: -pair[1])


@lru_cache(maxsize=256)
def believe(
    sightings: tuple[Sighting, ...], switch: float = SWITCH, *, suspicious: bool = False
) -> Belief:
    """A `suspicious` reader starts by expecting secrets laid to suit their owner."""
    belief = Belief(_SUSPICION if suspicious else _PRIOR)
    for sighting in sightings:
        belief = belief.after(sighting, switch)
    return belief


def forecasts(sightings: Iterable[Sighting], switch: float = SWITCH) -> Iterator[float]:
    """The chance given to each secret by a reader who had seen only the earlier ones."""
    belief = Belief()
    for sighting in sightings:
        yield belief.chance(*sighting)
        belief = belief.after(sighting, switch)


def given_away(sightings: Sequence[Sighting]) -> float:
    """The bits of each secret, from 0 to 1, that a reader who learnt as it went knew in advance.

    Nothing is fitted in hindsight, so a few lucky sightings do not pass for a code.
    """
    return max(0, 1 + fmean(map(log2, forecasts(sightings)))) if sightings else 0


def spells(sightings: Sequence[Sighting]) -> list[range]:
    """The sightings' places, cut wherever a switch of code explains them clearly better."""

    def evidence(order: Iterable[Sighting]) -> list[float]:
        return [0, *accumulate(map(log2, forecasts(order, switch=0)))]

    def cut(spell: range) -> list[range]:
        seen = sightings[spell.start : spell.stop]
        before, after = evidence(seen), evidence(reversed(seen))[::-1]
        gains = {at: before[at] + after[at] - before[-1] for at in range(1, len(seen))}
        best = max(gains, key=gains.__getitem__, default=None)
        # With more places to cut, luck alone finds a better one, so each must do better still.
        if best is None or gains[best] < log2(4 * len(gains)):
            return [spell]
        return cut(spell[:best]) + cut(spell[best:])

    return cut(range(len(sightings)))
