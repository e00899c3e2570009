from itertools import combinations_with_replacement
from math import log10

import numpy as np
import pytest
from scipy.stats import multinomial

from parlour.arena.ratings import rate
from parlour.arena.results import Result, SeatResult


def duels(wins):
    """Deals of two games each, from the first player's wins in each."""
    return np.array([[[0, won], [2 - won, 0]] for won in wins], float)


def told_apart(wins):
    first, _ = rate(duels(wins))
    return not first.low <= 0 <= first.high


def test_a_lead_is_the_odds_on_the_elo_scale():
    strong, weak = rate(duels([2, 1] * 500))
    assert strong.value - weak.value == pytest.approx(400 * log10(3), abs=1)
    assert weak.high < 0 < strong.low < strong.value < strong.high


def test_an_unbeaten_player_has_a_finite_rating_and_one_deal_proves_nothing():
    assert not told_apart([2])
    unbeaten, _ = rate(duels([2] * 20))
    assert 0 < unbeaten.low < unbeaten.value < unbeaten.high < 2000


def test_a_chain_of_unbeaten_players_is_put_in_order():
    ladder = np.triu(np.full((5, 5), 2.0), 1)
    values = [each.value for each in rate(np.array([ladder] * 500))]
    assert values == sorted(set(values), reverse=True)


@pytest.mark.parametrize("split", [0.5, 0], ids=["games apart", "games as one"])
def test_equal_players_are_seldom_told_apart_however_a_deals_games_hang_together(split):
    # Every way that twelve deals could go, weighed by its chance.
    odds = (1 - split) / 2, split, (1 - split) / 2
    chances = {
        wins: multinomial.pmf(np.bincount(wins, minlength=3), 12, odds)
        for wins in combinations_with_replacement(range(3), 12)
    }
    mistaken = [chance for wins, chance in chances.items() if chance < 1e-3 or told_apart(wins)]
    assert 0.01 < sum(mistaken) < 0.1


def test_winners_come_first_and_scores_order_the_rest():
    def result(*seats):
        return Result(
            "", 1, "", tuple(SeatResult("", score, won, None, {}) for score, won in seats)
        )

    voted = result((9, True), (4, False), (0, False))
    assert [voted.points(1, other) for other in (0, 2)] == [0, 1]
    assert result((11, True), (10, True)).points(0, 1) == 0.5
    assert result((7, False), (2, False)).points(0, 1) == 0.5
    assert [voted.ending(seat) for seat in (0, 1)] == ["sole_wins", "losses"]
    assert result((11, True), (10, True)).ending(1) == "shared_wins"
    assert result((7, False), (2, False)).ending(0) == "draws"
