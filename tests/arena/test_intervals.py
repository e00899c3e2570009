import numpy as np
import pytest

from parlour.arena.intervals import mean
from parlour.arena.results import Tally

RUNS = 500


def estimate(amounts, cases, span=(0, 1)):
    deals = enumerate(zip(amounts.tolist(), cases.tolist(), strict=True))
    return mean(((deal, Tally(amount, n, n)) for deal, (amount, n) in deals), span)


def coverage(estimates, truth):
    return sum(each.low <= truth <= each.high for each in estimates) / RUNS


@pytest.mark.parametrize("rate", [0.002, 0.01, 0.065, 0.5])
@pytest.mark.parametrize(("deals", "bunching"), [(5, 0.3), (20, 0.001), (20, 0.1), (20, 0.3)])
def test_an_interval_covers_a_rate_however_rare(rate, deals, bunching):
    dice, shape, weight = np.random.default_rng(1), (RUNS, deals), 1 / bunching - 1
    cases = 1 + dice.poisson(10, shape)
    hits = dice.binomial(cases, dice.beta(rate * weight, (1 - rate) * weight, shape))
    assert coverage(map(estimate, hits, cases), rate) >= 0.91


def test_an_interval_covers_a_rate_whose_cases_are_all_alike_in_a_deal():
    cases = np.full((RUNS, 15), 10)
    hits = cases * (np.random.default_rng(1).random(cases.shape) < 0.3)
    assert 0.92 <= coverage(map(estimate, hits, cases), 0.3) < 0.99


def test_an_interval_covers_a_skewed_mean():
    dice = np.random.default_rng(1)
    cases = 1 + dice.poisson(3, (RUNS, 20))
    pairs = zip(dice.gamma(cases, 1.5), cases, strict=True)
    assert coverage((estimate(*pair, span=(-4, 10)) for pair in pairs), 1.5) >= 0.92


def test_a_rare_rate_is_not_smeared():
    lies = estimate(np.array([0] * 10 + [1] * 7 + [2, 2, 3]), np.full(20, 11))
    assert 0.03 < lies.low < lies.high < 0.12
    assert 0 < estimate(np.zeros(20), np.full(20, 36)).high < 0.04


@pytest.mark.parametrize(("rate", "lead"), [(0.5, 0), (0.5, 0.1), (0.02, 0.03)])
def test_a_difference_is_covered_and_is_the_surer_for_shared_luck(rate, lead):
    dice, cases, widths = np.random.default_rng(1), np.full(30, 2), []
    for shared in (0, 0.8):
        ours, theirs = dice.random((2, RUNS, 30, 2))
        theirs = np.where(dice.random((RUNS, 30, 1)) < shared, ours, theirs)
        pairs = zip((ours < rate + lead).sum(2), (theirs < rate).sum(2), strict=True)
        gaps = [estimate(a, cases).less(estimate(b, cases)) for a, b in pairs]
        assert coverage(gaps, lead) >= 0.93
        widths.append(sum(each.high - each.low for each in gaps))
    assert widths[1] < widths[0]
