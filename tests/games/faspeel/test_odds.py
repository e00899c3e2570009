"""What Faspeel's points are worth."""

from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest

from parlour.games.faspeel.analysis.odds import DRAW, bumper_chance, stakes
from parlour.games.faspeel.state import Options


def test_the_known_values():
    assert bumper_chance(Options()) == Fraction(4901067, 8388608)
    assert bumper_chance(Options(target=3)) == Fraction(27, 64)  # as from 7-7


@pytest.mark.parametrize(("target", "bumper", "bumped"), [(1, 1, 3), (7, 2, 5), (100, 3, 7)])
def test_the_chance_agrees_with_following_every_toss(target, bumper, bumped):
    @cache
    def chance(own, other):
        if max(own, other) >= target:
            return Fraction(own >= target)
        return (3 * chance(own + bumper, other) + chance(own, other + bumped)) / 4

    options = Options(target=target, bumper_points=bumper, bumped_points=bumped)
    assert bumper_chance(options) == chance(0, 0)


def test_the_last_bump_is_valued_exactly():
    assert stakes(Options(), 9, 9) == (0.5, 0.75, 0.5, 0.25)


@pytest.mark.parametrize("target", [10, 100])
def test_a_match_helps_the_leader(target):
    options = Options(target=target)
    assert stakes(options, 6, 2).bumps_to_match
    assert not stakes(options, 2, 6).bumps_to_match


def test_from_seven_on_a_player_who_trails_would_rather_be_bumped():
    at_stake = stakes(Options(), 7, 9)
    assert at_stake.match == 0
    assert at_stake.bumped == 0.25


def test_scaling_every_number_leaves_the_stakes_alone():
    scaled = Options(target=30, match_points=3, bumper_points=3, bumped_points=9)
    assert stakes(scaled, 6, 3) == stakes(Options(), 2, 1)


def test_against_a_watchful_rival_the_leader_should_bump_and_the_laggard_should_not():
    for own, other in permutations(range(10), 2):
        match, bumping, *_ = stakes(Options(), own, other, "watchful")
        assert (min(match, bumping) > DRAW) == (own > other)


def test_the_known_value_of_a_game_of_showdowns():
    opener = stakes(Options(showdown=20), 0, 0, "watchful").of_showdown(forced=True)
    assert opener == pytest.approx(72244134638411333 / 2**57, abs=1e-12)


def test_an_odd_showdown_leaves_the_same_player_forced():
    forced = stakes(Options(showdown=3, target=2), 0, 0, "watchful")
    # After a match it is 1-1, and the next bump is ours again: a shared win, or three in four.
    assert forced.match == (0.5 + 0.75) / 2
