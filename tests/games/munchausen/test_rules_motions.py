"""Rules 12 and 13: cutting a tale short."""

import pytest

from tests.games.munchausen.scenes import (
    begin,
    defeat,
    drain,
    introduced,
    tell,
    tell_the_rest,
    telling,
    wagering,
)


def remind(game, seat=2):
    return game.play(seat, "remind", subject="The whale")


def test_rule_12_a_reminder_stakes_a_coin_and_its_subject_is_public_at_once():
    game = remind(telling(5))
    assert (game.phase, game.purses, game.stake) == ("motion", [5, 5, 4, 5, 5], 1)
    assert game.motion["subject"] == "The whale"


def test_rule_12_only_a_listener_with_a_coin_reminds_and_not_in_a_wager():
    for game, seat in ((telling(), 1), (drain(telling(), 2), 2), (wagering(), 3)):
        game.refuses(seat, "remind", subject="The whale")


def test_rule_12_each_other_listener_with_a_coin_answers_once_in_any_order():
    game = remind(drain(telling(8), 0))
    assert game.waiting_on == [3, 4, 5, 6, 7]
    game.play(6, "pledge").play(4, "abstain")
    assert (game.waiting_on, game.stake) == ([3, 5, 7], 2)
    for seat in (0, 1, 2, 4, 6):
        game.refuses(seat, "pledge")
        game.refuses(seat, "abstain")
    assert game.offered(1) == set()


@pytest.mark.parametrize(("seats", "needed"), [(3, 2), (4, 2), (5, 3), (6, 3), (20, 10)])
def test_rule_13_half_of_the_company_carries_it_with_the_teller_counted(seats, needed):
    game = remind(telling(seats))
    for _ in range(needed - 1):
        assert game.phase == "motion"
        game.play(game.waiting_on[0], "pledge")
    assert game.phase == "invited"


def test_rule_13_the_retired_are_not_counted():
    assert remind(defeat(telling(5), 3, 4)).play(3, "pledge").phase == "invited"


def test_rule_13_in_a_company_of_two_the_reminder_carries_by_itself():
    game = remind(defeat(telling(3), 2, 0))
    assert (game.phase, game.waiting_on, game.purses) == ("invited", [2], [0, 6, 9])


def test_rule_13_ruling_the_ousted_teller_takes_the_stake_and_the_next_gets_the_subject():
    game = remind(telling(), 3).play(0, "pledge")
    assert (game.purses, game.stake, game.pot_boy) == ([4, 7, 5, 4], 0, 0)
    assert (game.phase, game.waiting_on, game.tale["subject"]) == ("invited", [2], "The whale")


def test_rule_13_ousting_the_last_teller_starts_the_voting():
    game = begin(tell(tell(tell(introduced()))))
    assert remind(game).play(3, "pledge").phase == "voting"


def test_rule_13_it_fails_as_soon_as_half_is_out_of_reach_and_the_pot_boy_is_paid():
    game = remind(telling(7)).play(3, "pledge").play(4, "abstain").play(5, "abstain")
    assert game.phase == "motion"
    game.play(6, "abstain")
    assert (game.phase, game.waiting_on, game.stake, game.pot_boy) == ("telling", [1], 0, 2)
    game.refuses(0, "pledge")


def test_rule_13_it_fails_at_once_if_too_few_have_a_coin():
    game = remind(drain(drain(telling(), 0), 3))
    assert (game.phase, game.pot_boy, game.motion) == ("telling", 1, None)


def test_rule_13_a_failed_motion_leaves_the_tale_as_it_was():
    game = wagering(3).play(1, "concede").play(0, "toast")
    tale = game.tale
    assert remind(game).play(0, "abstain").tale == tale
    assert remind(game).waiting_on == [0]


def test_rule_13_an_ousted_tale_can_be_voted_for():
    game = tell_the_rest(remind(telling()).play(3, "pledge"))
    assert game.play(0, "vote", target=1).bounties == [0, 5, 0, 0]
