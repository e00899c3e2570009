"""Faspeel, rule by rule. The numbers are those of docs/faspeel.md."""

from collections import Counter

import pytest

import parlour
from tests.games.scripting import Script

HEADS = {"cover": "heads", "side": "heads", "secret": "heads"}
TAILS = {"cover": "tails", "side": "tails", "secret": "tails"}


def begun(second=HEADS, **options):
    """Both show heads and seat 0 hides heads, so that only `second` can make a mismatch."""
    game = Script("faspeel", **options).play(0, "setup", show="heads", **HEADS)
    return game.play(1, "setup", show="heads", **second)


def bumped(second=HEADS, **options):
    """Seat 1 has come to `ne`, and seat 0 has bumped it."""
    return begun(second, first=1, **options).play(1, "move", to="ne").play(0, "bump")


def tossed(bumper, victim, **options):
    return with_toss(bumped(TAILS, **options), bumper, victim)


def with_toss(game, bumper, victim):
    record = game.match.record()
    record["moves"][-1]["move"] = {"type": "toss", "bumper": bumper, "bumped": victim}
    game.match = parlour.load(record)
    return game


def steps(game, seat):
    return {move.to for move in game.match.legal_moves(seat) if move.type == "move"}


@pytest.mark.parametrize("early", [0, 1])
def test_rule_1_both_set_up_once_in_either_order(early):
    game = Script("faspeel")
    assert (game.phase, game.waiting_on, game.squares) == ("setup", [0, 1], ["nw", "se"])
    game.play(early, "setup", show="heads", **HEADS)
    game.refuses(early, "setup", show="tails", **TAILS)
    game.refuses(early, "flip")
    assert (game.phase, game.waiting_on) == ("setup", [1 - early])
    game.play(1 - early, "setup", show="tails", **TAILS)
    assert (game.phase, game.waiting_on) == ("turn", [0])
    game.refuses(0, "setup", show="tails", **TAILS)


def test_rule_1_ruling_neither_sees_the_others_coins_until_both_have_set_up():
    game = Script("faspeel").play(0, "setup", show="tails", **TAILS)
    assert game.view(1)["coins"] == game.coins == [None, None]
    game.play(1, "setup", show="heads", **HEADS)
    assert game.view(1)["coins"][0] == {"show": "tails", **TAILS, "secret": None}


@pytest.mark.parametrize(
    ("kind", "fields"), [("move", {"to": "ne"}), ("flip", {}), ("change", TAILS)]
)
def test_rule_2_turns_alternate(kind, fields):
    game = begun()
    game.refuses(1, kind, **fields)
    assert game.play(0, kind, **fields).waiting_on == [1]
    game.refuses(0, "flip")


def test_rule_2_there_is_no_pass():
    game = begun()
    game.rejects(0, "pass")
    assert game.offered(0) == {"move", "flip", "change", "resign"}


def test_rule_3_two_steps_lead_near_and_one_leads_away():
    game = begun()
    assert steps(game, 0) == {"ne", "sw"}
    game.refuses(0, "move", to="nw")
    game.refuses(0, "move", to="se")
    game.play(0, "move", to="ne")
    assert steps(game, 1) == {"sw"}
    for square in ("ne", "nw", "se"):
        game.refuses(1, "move", to=square)
    assert game.play(1, "move", to="sw").squares == ["ne", "sw"]
    assert steps(game, 0) == {"nw", "se"}


def test_rule_4_a_flip_turns_over_the_show_alone():
    game = begun().play(0, "flip")
    assert game.view(0)["coins"][0] == {"show": "tails", **HEADS}
    assert game.play(1, "flip").play(0, "flip").coins[0]["show"] == "heads"


def test_rule_4_a_change_sets_three_coins_and_shows_two():
    game = begun().play(0, "change", cover="tails", side="heads", secret="tails")
    coins = {"show": "heads", "cover": "tails", "side": "heads"}
    assert game.view(0)["coins"][0] == {**coins, "secret": "tails"}
    assert game.view(1)["coins"][0] == {**coins, "secret": None}


def test_rule_4_a_change_of_nothing_is_a_turn_that_the_opponent_sees():
    game = begun().play(0, "change", **HEADS)
    assert game.waiting_on == [1]
    assert game.events("changed", 1) == [
        {"type": "changed", "seat": 0, "cover": "heads", "side": "heads"}
    ]


def test_rule_5_a_bump_is_legal_only_when_near():
    game = begun()
    game.refuses(0, "bump")
    assert "bump" in game.play(0, "move", to="sw").offered(1)


def test_rule_5_option_bump_patient_gives_the_first_chance_to_whoever_came_near():
    game = begun(bump="patient").play(0, "move", to="ne")
    game.refuses(1, "bump")
    assert "bump" in game.play(1, "flip").offered(0)
    assert "bump" in game.play(0, "flip").offered(1)


def test_rule_5_option_bump_patient_applies_to_each_approach():
    game = begun(bump="patient").play(0, "move", to="ne").play(1, "move", to="sw")
    game.play(0, "move", to="nw").refuses(1, "bump")
    assert "bump" in game.play(1, "change", **HEADS).offered(0)


def test_rule_6_the_bumper_goes_to_the_diagonal_and_only_the_bumped_secret_is_shown():
    game = bumped(TAILS)
    assert game.squares == ["sw", "ne"]
    assert game.coins[0] == {"show": "heads", **HEADS, "secret": None}
    assert game.view(1)["coins"][0]["secret"] is None
    for seat in (0, 1, None):
        assert game.events("bumped", seat)[0]["found"]["secret"] == "tails"


def test_rule_6_a_match_scores_for_both_with_no_toss():
    game = bumped()
    assert (game.scores, game.events("tossed")) == ([1, 1], [])


def test_rule_6_it_is_the_bumpers_show_that_is_compared():
    game = begun(TAILS).play(0, "flip").play(1, "move", to="ne").play(0, "bump")
    assert game.scores == [1, 1]


@pytest.mark.parametrize(
    ("bumper", "victim", "scores"),
    [
        ("tails", "tails", [0, 3]),
        ("tails", "heads", [1, 0]),
        ("heads", "tails", [1, 0]),
        ("heads", "heads", [1, 0]),
    ],
)
def test_rule_6_two_tails_pay_the_bumped_and_anything_else_the_bumper(bumper, victim, scores):
    assert tossed(bumper, victim).scores == scores


@pytest.mark.parametrize(("face", "scores"), [("tails", [3, 0]), ("heads", [0, 1])])
def test_rule_6_the_awards_follow_the_bumper_and_not_the_seat(face, scores):
    game = begun(first=1).play(1, "flip").play(0, "move", to="ne").play(1, "bump")
    assert with_toss(game, face, face).scores == scores


def test_rule_6_the_tosses_are_fair():
    record = bumped(TAILS).match.record()
    del record["moves"][-1]
    tosses = Counter(str(parlour.load(record, seed).record()["moves"][-1]) for seed in range(800))
    assert len(tosses) == 4
    assert all(160 < count < 240 for count in tosses.values())


def test_rule_6_a_seat_never_plays_the_toss():
    for game in (Script("faspeel"), begun(), bumped(TAILS)):
        for seat in (0, 1):
            game.refuses(seat, "toss", bumper="tails", bumped="tails")


def test_rule_7_the_bumped_player_must_change_and_then_takes_the_turn():
    game = bumped()
    assert (game.phase, game.waiting_on) == ("rearrange", [1])
    assert game.offered(1) == {"change", "resign"}
    game.refuses(1, "flip")
    game.refuses(0, "change", **TAILS)
    game.play(1, "change", **HEADS)
    assert (game.phase, game.waiting_on, game.coins[1]["secret"]) == ("turn", [1], None)


def test_rule_8_the_game_ends_at_once_and_scores_are_not_cut_down():
    game = tossed("tails", "tails", target=2)
    assert game.outcome == {"winners": [1], "scores": [0, 3], "reason": "target"}
    assert (game.phase, game.waiting_on) == ("over", [])


def test_rule_9_ruling_two_who_arrive_together_share_the_win():
    assert bumped(target=1).outcome == {"winners": [0, 1], "scores": [1, 1], "reason": "target"}


def test_rule_9_option_mode_cooperative_has_both_winners_or_none():
    assert bumped(mode="cooperative", target=1).outcome["winners"] == [0, 1]
    short = tossed("heads", "heads", mode="cooperative", target=1)
    assert short.outcome == {"winners": [], "scores": [1, 0], "reason": "target"}


@pytest.mark.parametrize("mode", ["competitive", "cooperative"])
def test_rules_8_and_9_the_result_is_written_lower_score_over_target(mode):
    view = tossed("tails", "tails", mode=mode, target=2).match.view(0)
    told = parlour.games.find("faspeel").wording.tell(view.log[-1], view)
    assert "0/2" in told
    assert ("win" in told) == (mode == "competitive")


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("moment", [lambda: Script("faspeel"), begun, bumped])
def test_rule_10_either_player_may_resign_at_any_moment_before_the_end(moment, seat):
    game = moment()
    expected = {"winners": [1 - seat], "scores": game.scores, "reason": "resigned"}
    assert (game.play(seat, "resign").outcome, game.waiting_on) == (expected, [])
    game.refuses(1 - seat, "resign")


def test_rule_10_nobody_wins_a_cooperative_game_by_resignation():
    assert begun(mode="cooperative").play(0, "resign").outcome["winners"] == []


def at_showdown(**options):
    """Seat 0 must bump, from the far corner."""
    return begun(showdown=2, **options).play(0, "change", **HEADS).play(1, "change", **HEADS)


def kinds(game, seat):
    return [move.type for move in game.match.legal_moves(seat)]


def test_rule_11_a_bump_falls_due_wherever_the_coins_stand():
    game = at_showdown()
    assert (game.phase, kinds(game, 0)) == ("turn", ["flip", "bump", "resign"])
    game.refuses(0, "move", to="ne")
    game.refuses(0, "change", **TAILS)
    game.refuses(1, "bump")
    game.play(0, "bump")
    assert (game.squares, game.scores, game.quiet_turns) == (["nw", "se"], [1, 1], 0)


def test_rule_11_one_flip_may_come_first_and_is_no_turn():
    game = at_showdown(stalemate=3).play(0, "flip")
    assert (game.phase, game.waiting_on, game.quiet_turns) == ("turn", [0], 2)
    assert kinds(game, 0) == ["bump", "resign"]
    game.refuses(0, "flip")
    assert game.play(0, "bump").events("bumped")[0]["show"] == "tails"
    game.play(1, "change", **HEADS).play(1, "flip").play(0, "flip")
    assert kinds(game, 1) == ["flip", "bump", "resign"]


def test_rule_11_a_bump_that_is_due_need_not_be_patient():
    game = begun(showdown=2, bump="patient").play(0, "flip").play(1, "move", to="ne")
    assert game.play(0, "bump").squares == ["sw", "ne"]


def test_rule_11_a_stalemate_of_the_same_number_comes_first():
    assert at_showdown(stalemate=2).outcome["reason"] == "stalemate"


def test_rule_11_leaves_no_trace_while_it_is_off():
    off, on = begun(showdown=None), begun(showdown=20)
    assert "showdown" not in off.options | off.match.record()["options"]
    assert on.options["showdown"] == parlour.load(on.match.record()).view(0).options.showdown == 20


def test_the_end_shows_everyone_every_secret():
    game = begun().play(0, "change", **TAILS).play(1, "resign")
    assert [coins["secret"] for coins in game.coins] == ["tails", "heads"]
    assert game.events("revealed")[0]["secrets"] == [["heads", "tails"], ["heads"]]


def test_the_options_have_the_rulebooks_defaults():
    assert Script("faspeel").options == {
        "mode": "competitive", "first": 0, "target": 10, "match_points": 1, "bumper_points": 1,
        "bumped_points": 3, "bump": "near", "stalemate": 100,
        "claims": False,
    }  # fmt: skip


def test_option_first_takes_the_first_turn():
    assert begun(first=1).waiting_on == [1]


def test_options_match_bumper_and_bumped_points_set_the_awards():
    points = {"match_points": 2, "bumper_points": 5, "bumped_points": 7}
    assert bumped(**points).scores == [2, 2]
    assert tossed("heads", "tails", **points).scores == [5, 0]
    assert tossed("tails", "tails", **points).scores == [0, 7]


@pytest.mark.parametrize("mode", ["competitive", "cooperative"])
def test_option_stalemate_draws_after_so_many_turns_without_a_bump(mode):
    game = begun(stalemate=3, mode=mode).play(0, "move", to="ne").play(1, "change", **TAILS)
    assert game.outcome is None
    assert game.play(0, "flip").outcome == {"winners": [], "scores": [0, 0], "reason": "stalemate"}


def test_option_stalemate_counts_afresh_after_a_bump_and_skips_the_compulsory_change():
    game = bumped(stalemate=2).play(1, "change", **TAILS).play(1, "flip")
    assert game.outcome is None
    assert game.play(0, "flip").outcome == {"winners": [], "scores": [1, 1], "reason": "stalemate"}


def test_option_stalemate_null_has_no_limit():
    game = begun(stalemate=None)
    for turn in range(150):
        game.play(turn % 2, "flip")
    assert game.outcome is None


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "solo"}, {"first": 2}, {"target": 0}, {"target": 101}, {"match_points": 0},
        {"bumper_points": 11}, {"bumped_points": 11}, {"bump": "far"}, {"stalemate": 0},
        {"showdown": 1}, {"showdown": 1001},
    ],
)  # fmt: skip
def test_options_out_of_range_are_rejected(options):
    with pytest.raises(parlour.InvalidInput, match=next(iter(options))):
        Script("faspeel", **options)
