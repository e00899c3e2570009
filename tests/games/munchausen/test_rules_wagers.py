"""Rules 9 to 11: wagers and objections."""

import pytest

from tests.games.munchausen.scenes import (
    begin,
    drain,
    interrupt,
    introduced,
    invite,
    telling,
    voting,
    wagering,
)


def points(game):
    return [point["text"] for point in game.tale["points"]]


@pytest.mark.parametrize("kind", ["wager", "objection"])
def test_rule_9_an_interruption_stakes_exactly_one_coin(kind):
    game = telling().play(2, "interrupt", kind=kind, text="Wolves.")
    assert (game.phase, game.purses, game.stake) == ("wager", [5, 5, 4, 5], 1)


def test_rule_9_only_a_listener_with_a_coin_interrupts_and_only_in_a_tale():
    for game, seat in (
        (telling(), 1),
        (drain(telling(), 2), 2),
        (invite(introduced()), 2),
        (voting(), 2),
    ):
        game.refuses(seat, "interrupt", kind="wager", text="Wolves.")


def test_rule_9_one_interruption_is_open_at_a_time_and_holds_up_the_tale():
    game = wagering()
    assert game.offered(3) == set()
    game.refuses(3, "interrupt", kind="wager", text="Bears.")
    game.refuses(1, "narrate", text="I flew on.")
    game.refuses(1, "decline")


def test_rule_9_the_teller_replies_first_and_then_the_two_alternate():
    game = wagering()
    for replier, other in ((1, 2), (2, 1), (1, 2)):
        assert game.waiting_on == [replier]
        game.refuses(other, "raise")
        game.refuses(other, "concede")
        game.play(replier, "raise")
    assert (game.purses, game.stake) == ([5, 3, 3, 5], 4)


def test_rule_10_a_raise_needs_a_coin():
    wagering(purse=1).play(1, "raise").refuses(2, "raise")


def test_rule_10_a_teller_who_concedes_takes_the_stake_and_owes_the_point():
    game = wagering().play(1, "raise").play(2, "raise").play(1, "concede")
    assert (game.purses, game.stake, points(game)) == ([5, 7, 3, 5], 0, ["There were wolves."])
    assert (game.phase, game.waiting_on, game.wager) == ("telling", [1], None)


def test_rule_10_an_interrupter_who_concedes_takes_the_stake_and_nothing_is_owed():
    game = wagering().play(1, "raise").play(2, "concede")
    assert (game.purses, game.stake, points(game)) == ([5, 4, 6, 5], 0, [])
    assert (game.phase, game.waiting_on) == ("telling", [1])


def test_rule_10_only_a_passage_clears_a_conceded_point():
    game = wagering().play(1, "concede").play(1, "companion", name="Ulrich").play(3, "toast")
    interrupt(game, 3).play(1, "not_killed")
    interrupt(game, 3).play(1, "raise").play(3, "concede")
    game.play(0, "interrupt", kind="objection", text="Bears.").play(1, "concede")
    assert points(game) == ["There were wolves.", "Bears."]
    assert points(game.play(1, "narrate", text="I fed them all.")) == []


def test_rule_10_a_conceded_point_ends_with_its_tale():
    assert points(begin(wagering().play(1, "concede").play(1, "decline"))) == []


def test_rule_10_standing_firm_needs_an_empty_purse_and_starts_a_duel():
    game = wagering(purse=1)
    game.refuses(1, "stand_firm")
    game.refuses(2, "stand_firm")
    game.play(1, "raise").play(2, "stand_firm")
    assert (game.phase, game.waiting_on, game.stake) == ("duel", [1, 2], 2)


def test_rule_10_an_empty_purse_may_still_concede():
    assert wagering(purse=1).play(1, "raise").play(2, "concede").purses == [1, 0, 2, 1]


def test_rule_11_not_killed_takes_the_coin_in_public_with_nothing_to_build_in():
    game = wagering().play(1, "not_killed")
    assert (game.phase, game.purses, game.stake, points(game)) == ("telling", [5, 6, 4, 5], 0, [])
    assert game.log[-1] == {"type": "not_killed", "seat": 1, "interrupter": 2}


def test_rule_11_not_killed_is_the_tellers_first_reply_only():
    game = wagering()
    game.refuses(2, "not_killed")
    game.play(1, "raise").refuses(2, "not_killed")
    game.play(2, "raise").refuses(1, "not_killed")


def test_rule_11_an_apology_does_not_use_up_the_first_reply():
    game = wagering().play(1, "challenge", target=2).play(2, "apologise")
    assert "not_killed" in game.offered(1)
