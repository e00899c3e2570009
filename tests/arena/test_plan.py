from collections import Counter

import pytest

from parlour import InvalidInput
from tests.arena.runs import plan_for


@pytest.mark.parametrize(
    ("game", "players", "seats", "games"),
    [("faspeel", 4, None, 12), ("munchausen", 5, None, 5), ("munchausen", 5, 3, 30)],
)
def test_in_every_deal_each_player_has_each_seat_equally(game, players, seats, games):
    plan = plan_for(game, ["random"] * players, seats=seats, deals=3)
    fixtures = list(plan.fixtures())
    assert len(plan) == len({fixture.name for fixture in fixtures}) == 3 * games
    sat = Counter((each.deal, *place) for each in fixtures for place in enumerate(each.players))
    assert len(sat) == 3 * plan.seats * players
    assert len(set(sat.values())) == 1


def test_house_bots_take_the_seats_left_over():
    plan = plan_for("munchausen", ["random"], seats=3)
    assert [entrant.name for entrant in plan.entrants] == ["random", "normal", "normal #2"]


@pytest.mark.parametrize(
    ("players", "terms", "complaint"),
    [
        (["clever"], {}, "no 'clever' bot here; choose random, "),
        (["nowhere:Bot"], {}, "Cannot load nowhere:Bot.*No module named 'nowhere'"),
        (["os:getcwd"], {}, "must be a class with a method choose"),
        ([], {"seats": 3}, "is for 2 players"),
        ([], {"options": {"goal": 3}}, "no such thing as `goal`"),
    ],
)
def test_a_bad_plan_is_refused_before_any_game(players, terms, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        plan_for("faspeel", players, **terms)


@pytest.mark.parametrize(
    ("game", "against", "opponents", "games"),
    [
        ("faspeel", ["easy", "random"], ["easy", "random #2"], 8),
        ("munchausen", ["random"], ["random #2", "random #3"], 6),
    ],
)
def test_against_fixed_opponents_all_have_the_same_games(game, against, opponents, games):
    plan = plan_for(game, ["random", "normal"], against=against)
    names = [entrant.name for entrant in plan.entrants]
    assert (names, len(plan)) == (["random", "normal", *opponents], games)
    first, second = (
        [
            [None if at == one else at for at in f.players]
            for f in plan.fixtures()
            if one in f.players
        ]
        for one in (0, 1)
    )
    assert (first, len(first)) == (second, games / 2)
