"""Forsooth, rule by rule. The numbers are those of docs/forsooth.md."""

from collections import Counter
from itertools import product

import pytest

import parlour
from tests.games.scripting import Script

PLACES = ("mountain", "valley", "river")
NORTH = {
    "homes": {"mountain": "queen", "valley": "tax_collector", "river": "king"},
    "coins": {"quarter": "valley", "dime": "valley", "nickel": "valley", "penny": "valley"},
}
SOUTH = {
    "homes": {"mountain": "king", "valley": "queen", "river": "tax_collector"},
    "coins": {"quarter": "river", "dime": "river", "nickel": "valley", "penny": "mountain"},
}
WRONG = dict.fromkeys(SOUTH["coins"], "mountain")
SOUTH_KING, SOUTH_QUEEN, SOUTH_TAX_COLLECTOR = PLACES


def begun(**options):
    return Script("forsooth", **options).play(0, "setup", **NORTH).play(1, "setup", **SOUTH)


def answers(game):
    (seat,) = game.waiting_on
    return {move.yes for move in game.match.legal_moves(seat) if move.type == "answer"}


def ask_the_king(game, yes=True):
    (seat,) = game.waiting_on
    game.play(seat, "ask_home", to=("mountain", "river")[seat], who="queen", place="valley")
    return game.play(1 - seat, "answer", yes=yes)


def counts(game, seat):
    return Counter(move.type for move in game.match.legal_moves(seat))


@pytest.mark.parametrize("early", [0, 1])
def test_rule_1_both_set_up_once_in_either_order(early):
    game = Script("forsooth")
    assert (game.phase, game.waiting_on) == ("setup", [0, 1])
    game.play(early, "setup", **NORTH)
    assert (game.phase, game.waiting_on) == ("setup", [1 - early])
    game.refuses(early, "setup", **SOUTH)
    game.refuses(early, "guess", coins=WRONG)
    game.play(1 - early, "setup", **SOUTH)
    assert (game.phase, game.waiting_on) == ("turn", [0])
    game.refuses(0, "setup", **SOUTH)


def test_rule_1_there_are_486_set_ups():
    assert counts(Script("forsooth"), 0) == {"setup": 486, "resign": 1}


@pytest.mark.parametrize(
    "fault",
    [
        {"homes": {"mountain": "king", "valley": "king", "river": "queen"}},
        {"homes": {"mountain": "king", "valley": "queen"}},
        {"coins": {"quarter": "river", "dime": "river", "nickel": "river"}},
        {"coins": {**WRONG, "penny": "pocket"}},
        {"coins": {**WRONG, "dollar": "river"}},
    ],
)
def test_rule_1_each_place_has_one_inhabitant_and_each_coin_one_place(fault):
    Script("forsooth").rejects(0, "setup", **NORTH | fault)


def test_rule_2_a_turn_is_one_question_or_one_guess_and_ends_with_its_reply():
    game = begun()
    game.refuses(1, "guess", coins=NORTH["coins"])
    game.play(0, "ask_home", to=SOUTH_KING, who="king", place="river")
    game.refuses(0, "guess", coins=SOUTH["coins"])
    game.refuses(1, "guess", coins=NORTH["coins"])
    assert game.turns == 0
    game.play(1, "answer", yes=True)
    game.refuses(0, "guess", coins=SOUTH["coins"])
    assert (game.turns, game.phase, game.waiting_on) == (1, "turn", [1])
    game.play(1, "guess", coins=WRONG)
    game.refuses(1, "ask_home", to="river", who="king", place="river")
    assert game.turns == 1
    assert game.play(1, "disclose", who="king").turns == 2


def test_rule_3_there_are_1107_questions():
    assert counts(begun(), 0) == {"ask_home": 27, "ask_wealth": 1080, "guess": 81, "resign": 1}


@pytest.mark.parametrize("cents", [0, 41, -1, 2.5, "5", True])
def test_rule_3_a_sum_is_a_whole_number_from_1_to_40(cents):
    begun().rejects(0, "ask_wealth", to="river", place="river", comparison="less", cents=cents)


def test_rule_3_a_question_may_be_repeated_and_may_name_a_sum_that_no_coins_make():
    game = begun()
    for _ in range(2):
        game.play(0, "ask_wealth", to=SOUTH_QUEEN, place="river", comparison="equal", cents=2)
        ask_the_king(game.play(1, "answer", yes=False))
    assert game.turns == 4


@pytest.mark.parametrize(
    ("place", "comparison", "cents", "truth"),
    [
        ("river", "equal", 35, True),
        ("river", "less", 35, False),
        ("river", "greater", 35, False),
        ("river", "less", 36, True),
        ("river", "greater", 34, True),
        ("valley", "equal", 5, True),
        ("mountain", "less", 1, False),
        ("mountain", "equal", 2, False),
    ],
)
def test_rule_4_the_queen_is_true_the_tax_collector_false_and_the_king_either(
    place, comparison, cents, truth
):
    expected = {SOUTH_QUEEN: {truth}, SOUTH_TAX_COLLECTOR: {not truth}, SOUTH_KING: {True, False}}
    for to, legal in expected.items():
        game = begun().play(0, "ask_wealth", to=to, place=place, comparison=comparison, cents=cents)
        assert answers(game) == legal
        for yes in {True, False} - legal:
            game.refuses(1, "answer", yes=yes)


def test_rule_4_a_question_of_homes_is_about_the_answerers_region():
    for who, place in product(SOUTH["homes"].values(), PLACES):
        game = begun().play(0, "ask_home", to=SOUTH_QUEEN, who=who, place=place)
        assert answers(game) == {SOUTH["homes"][place] == who}


@pytest.mark.parametrize(
    ("place", "comparison", "cents"), [("valley", "greater", 40), ("river", "less", 1)]
)
def test_rule_4_a_place_may_hold_all_41_cents_or_none(place, comparison, cents):
    game = begun(first=1)
    game.play(1, "ask_wealth", to="mountain", place=place, comparison=comparison, cents=cents)
    assert answers(game) == {True}


def test_rule_4_the_king_chooses_afresh_each_time():
    game = begun()
    for yes in (True, True, False, False):
        ask_the_king(game, yes)
    assert [e["yes"] for e in game.events("answered") if e["seat"] == 1] == [True, False]


@pytest.mark.parametrize("to", PLACES)
def test_rule_5_even_a_forced_answer_is_its_owners_move(to):
    game = begun().play(0, "ask_home", to=to, who="king", place="river")
    assert (game.phase, game.waiting_on) == ("answer", [1])
    assert game.offered(0) == {"resign"}
    assert game.refuses(0, "answer", yes=True) == game.refuses(0, "answer", yes=False)


def test_rule_6_a_right_guess_wins():
    game = begun().play(0, "guess", coins=SOUTH["coins"])
    assert game.outcome == {"winners": [0], "scores": [1, 0], "reason": "deduced"}
    assert (game.phase, game.waiting_on) == ("over", [])


def test_rule_6_three_coins_of_four_is_a_wrong_guess_and_public():
    nearly = SOUTH["coins"] | {"penny": "river"}
    game = begun().play(0, "guess", coins=nearly)
    assert game.log[-1] == {"type": "guessed", "seat": 0, "coins": nearly, "right": False}
    assert game.outcome is None


def test_rule_6_a_guess_is_about_the_other_region():
    assert begun().play(0, "guess", coins=NORTH["coins"]).phase == "disclose"


def test_rule_7_a_wrong_guesser_discloses_the_true_home_of_their_own_inhabitant():
    game = begun().play(0, "guess", coins=WRONG)
    assert (game.phase, game.waiting_on) == ("disclose", [0])
    game.refuses(1, "disclose", who="queen")
    game.play(0, "disclose", who="queen")
    assert game.disclosed == game.view(1)["disclosed"] == [{"queen": "mountain"}, {}]
    assert (game.phase, game.waiting_on) == ("turn", [1])
    game.refuses(1, "disclose", who="queen")


def test_rule_7_ruling_nobody_is_disclosed_twice_and_a_fourth_wrong_guess_costs_only_the_turn():
    game = begun()
    for who in ("king", "queen", "tax_collector"):
        game.play(0, "guess", coins=WRONG)
        for known in game.disclosed[0]:
            game.refuses(0, "disclose", who=known)
        ask_the_king(game.play(0, "disclose", who=who))
    game.play(0, "guess", coins=WRONG)
    assert (game.phase, game.waiting_on, game.turns) == ("turn", [1], 7)
    assert game.play(1, "guess", coins=WRONG).phase == "disclose"


MOMENTS = {
    "setup": lambda: Script("forsooth"),
    "half set up": lambda: Script("forsooth").play(0, "setup", **NORTH),
    "turn": begun,
    "answer": lambda: begun().play(0, "ask_home", to="river", who="king", place="river"),
    "disclose": lambda: begun().play(0, "guess", coins=WRONG),
}


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("moment", MOMENTS)
def test_rule_8_either_player_may_resign_at_any_moment_before_the_end(moment, seat):
    game = MOMENTS[moment]().play(seat, "resign")
    assert game.outcome == {"winners": [1 - seat], "scores": [seat, 1 - seat], "reason": "resigned"}
    assert game.question is None
    game.refuses(1 - seat, "resign")


def test_a_seat_sees_its_own_region_until_the_end_shows_both_and_the_lies():
    game = begun()
    ask_the_king(game, yes=False)  # South's queen does live in the valley
    ask_the_king(game, yes=False)  # North's does not
    north, south = {"type": "setup", **NORTH}, {"type": "setup", **SOUTH}
    seen = [game.view(seat)["regions"] for seat in (0, 1, None)]
    assert seen == [[north, None], [None, south], [None, None]]
    game.play(0, "resign")
    assert [game.view(seat)["regions"] for seat in (0, 1, None)] == [[north, south]] * 3
    assert game.events("revealed")[0]["lies"] == [1]


def test_option_first_takes_the_first_turn():
    assert begun(first=1).waiting_on == [1]


def test_option_turn_limit_draws_once_that_many_turns_are_complete():
    game = ask_the_king(begun(turn_limit=2)).play(1, "guess", coins=WRONG)
    assert game.outcome is None
    game.play(1, "disclose", who="king")
    assert game.outcome == {"winners": [], "scores": [0, 0], "reason": "turn_limit"}


def test_option_turn_limit_does_not_rob_a_right_guess_on_the_last_turn():
    assert begun(turn_limit=1).play(0, "guess", coins=SOUTH["coins"]).outcome["winners"] == [0]


def test_option_turn_limit_is_200_unless_it_is_null():
    for game, reason in ((begun(), "turn_limit"), (begun(turn_limit=None), None)):
        for turn in range(200):
            to = ("mountain", "river")[turn % 2]
            game.play(turn % 2, "ask_home", to=to, who="king", place="river")
            game.play(1 - turn % 2, "answer", yes=True)
        assert (game.outcome or {}).get("reason") == reason


@pytest.mark.parametrize("options", [{"first": 2}, {"first": None}, {"turn_limit": 0}])
def test_options_out_of_range_are_rejected(options):
    with pytest.raises(parlour.InvalidInput, match=next(iter(options))):
        Script("forsooth", **options)
