"""Rules 14 to 18: insults, challenges and duels."""

import pytest

from tests.games.munchausen.scenes import (
    begin,
    decline,
    defeat,
    interrupt,
    introduced,
    invite,
    quarrel,
    tell,
    tell_the_rest,
    telling,
    voting,
    wagering,
)
from tests.games.scripting import Script

ENDINGS = {
    "finished": tell,
    "declined": decline,
    "ousted": lambda game: game.play(0, "remind", subject="The whale").play(2, "pledge"),
    "retired": lambda game: defeat(game, 0, 1),
}


def throw(game, second, third):
    return game.play(2, "hand", shape=second).play(3, "hand", shape=third)


def refuses_a_quarrel(game, seat, target):
    game.refuses(seat, "insult", target=target, about="veracity")
    game.refuses(seat, "challenge", target=target)


def test_rule_14_a_quarrel_is_between_two_different_members_of_the_company():
    game = defeat(telling(), 2, 3)
    for seat, target in ((2, 2), (2, 3), (3, 2), (2, 4)):
        refuses_a_quarrel(game, seat, target)


@pytest.mark.parametrize(
    "scene",
    [
        lambda: Script("munchausen", 4),
        introduced,
        lambda: invite(introduced()),
        lambda: telling().play(2, "remind", subject="The whale"),
        lambda: telling().play(2, "challenge", target=3),
        lambda: quarrel(telling(), 2, 3),
    ],
)
def test_rule_14_there_is_no_quarrel_outside_telling_wager_and_voting(scene):
    refuses_a_quarrel(scene(), 0, 1)


def test_rule_14_in_a_wager_only_its_parties_quarrel_whoevers_reply_it_is():
    game = wagering()
    for seat, target in ((3, 1), (1, 3), (2, 3), (0, 3)):
        refuses_a_quarrel(game, seat, target)
    game.play(2, "insult", target=1, about="rank").play(1, "insult", target=2, about="parentage")
    assert (game.phase, game.waiting_on, game.grievances) == ("wager", [1], [[1, 2], [2, 1]])


def test_rule_14_a_second_insult_is_refused_while_the_grievance_stands():
    game = telling().play(2, "insult", target=3, about="rank")
    game.refuses(2, "insult", target=3, about="veracity")
    game.play(2, "insult", target=0, about="rank").play(0, "insult", target=3, about="rank")
    assert game.grievances == [[0, 2], [3, 0], [3, 2]]


def test_rule_14_ruling_nobody_is_forced_to_act_on_a_grievance():
    game = telling().play(2, "insult", target=3, about="rank").play(1, "narrate", text="I flew.")
    assert (game.waiting_on, game.grievances) == ([1], [[3, 2]])


@pytest.mark.parametrize("ending", ENDINGS)
def test_rule_14_ruling_grievances_lapse_however_a_tale_ends(ending):
    game = begin(ENDINGS[ending](telling().play(2, "insult", target=3, about="rank")))
    assert game.grievances == []
    assert game.play(3, "challenge", target=2).phase == "challenged"


def test_rule_14_a_grievance_outlasts_other_peoples_duel():
    game = defeat(telling(5).play(2, "insult", target=3, about="rank"), 0, 4)
    assert game.play(3, "challenge", target=2).phase == "duel"
    assert game.play(2, "yield").grievances == []


def test_rule_15_a_grievance_starts_a_duel_at_once_for_the_injured_only():
    assert (quarrel(telling(), 3, 2).phase, quarrel(telling(), 3, 2).waiting_on) == ("duel", [2, 3])
    game = telling().play(2, "insult", target=3, about="rank")
    assert game.play(2, "challenge", target=3).phase == "challenged"


def test_rule_15_ruling_without_a_grievance_the_accused_chooses():
    game = telling().play(2, "challenge", target=3)
    assert (game.phase, game.waiting_on) == ("challenged", [3])
    assert [game.offered(seat) for seat in range(4)] == [set()] * 3 + [{"fight", "apologise"}]
    assert (game.play(3, "fight").phase, game.waiting_on) == ("duel", [2, 3])


@pytest.mark.parametrize(
    "scene",
    [
        telling,
        wagering,
        lambda: wagering().play(1, "raise"),
        lambda: wagering().play(1, "concede").play(3, "toast"),
        lambda: voting().play(0, "vote", target=1),
    ],
)
def test_rule_15_after_an_apology_play_resumes_unchanged(scene):
    game = scene()
    before = game.view(None)
    game.play(2, "challenge", target=1).play(1, "apologise")
    assert game.view(None) | {"log": None} == before | {"log": None}
    assert game.log[-1] == {"type": "apologised", "seat": 1, "challenger": 2}


def test_rule_15_after_an_apology_that_challenger_needs_a_grievance():
    game = telling().play(2, "challenge", target=3).play(3, "apologise")
    game.refuses(2, "challenge", target=3)
    game.play(3, "challenge", target=2).play(2, "apologise")
    game.play(0, "challenge", target=3).play(3, "apologise")
    assert quarrel(game, 2, 3).phase == "duel"


@pytest.mark.parametrize("ending", ENDINGS)
def test_rule_15_an_apology_protects_until_the_tale_ends(ending):
    game = ENDINGS[ending](telling().play(2, "challenge", target=3).play(3, "apologise"))
    assert begin(game).play(2, "challenge", target=3).phase == "challenged"


def test_rule_15_an_apology_in_the_voting_protects_for_good():
    game = voting().play(2, "challenge", target=3).play(3, "apologise")
    defeat(game.play(0, "vote", target=1), 1, 0).refuses(2, "challenge", target=3)


def test_rule_16_each_duellist_may_arm_once_before_their_own_first_hand():
    game = quarrel(telling(), 2, 3)
    game.refuses(0, "arm")
    game.play(2, "hand", shape="stone").refuses(2, "arm")
    game.play(3, "arm", second="Ulrich", weapon="A ladle").refuses(3, "arm")
    assert game.waiting_on == [3]
    game.play(3, "hand", shape="stone").refuses(2, "arm")


def test_rule_16_hands_are_secret_until_both_are_in():
    game = quarrel(telling(), 2, 3).play(3, "hand", shape="knife")
    game.refuses(3, "hand", shape="paper")
    game.refuses(0, "hand", shape="paper")
    assert (game.waiting_on, game.duel["hands"]) == ([2], [None, None])
    assert game.play(2, "hand", shape="stone").log[-1]["shapes"] == ["stone", "knife"]


@pytest.mark.parametrize(
    ("strong", "weak"), [("knife", "paper"), ("paper", "stone"), ("stone", "knife")]
)
def test_rule_16_draws_do_not_count_and_two_hands_win(strong, weak):
    game = quarrel(telling(), 2, 3)
    for hands in ((strong, weak), (weak, weak), (weak, strong), (strong, strong), (weak, weak)):
        assert throw(game, *hands).waiting_on == [2, 3]
    assert throw(game, weak, strong).retired == [2]
    assert throw(throw(quarrel(telling(), 2, 3), strong, weak), strong, weak).retired == [3]


def test_rule_16_a_duellist_may_yield_even_when_ahead_with_a_hand_thrown():
    game = throw(quarrel(telling(), 2, 3), "paper", "stone").play(2, "hand", shape="knife")
    game.refuses(0, "yield")
    assert game.play(2, "yield").retired == [2]


def test_rule_17_ruling_the_winner_takes_the_losers_purse_and_any_open_stake():
    game = defeat(wagering().play(1, "raise"), 1, 2)
    assert (game.purses, game.stake) == ([5, 10, 0, 5], 0)


def test_rule_17_ruling_the_retired_have_no_moves_and_receive_no_votes():
    game = defeat(begin(tell(introduced())), 3, 1)
    assert game.offered(1) == set()
    game.refuses(1, "toast")
    tell_the_rest(game).refuses(0, "vote", target=1)


def test_rule_17_a_bounty_already_received_stays_and_counts():
    game = defeat(voting().play(0, "vote", target=3).play(1, "vote", target=3), 0, 3)
    game.play(2, "vote", target=0)
    assert game.outcome == {"winners": [3], "scores": [5, 0, 0, 10], "reason": "voted"}


def test_rule_17_the_retired_are_listed_ascending():
    assert defeat(defeat(telling(5), 2, 4), 2, 0).retired == [0, 4]


def test_rule_18_a_teller_who_loses_ends_the_tale():
    game = defeat(wagering(), 2, 1)
    assert (game.phase, game.waiting_on, game.told[0]["ending"]) == ("prompting", [0], "retired")
    assert (game.purses, game.wager) == ([5, 0, 10, 5], None)


def test_rule_18_otherwise_the_tale_resumes_with_nothing_new_to_build_in():
    game = wagering().play(1, "concede")
    tale = game.tale
    defeat(interrupt(game, 3), 1, 3)
    assert (game.phase, game.waiting_on, game.wager, game.tale) == ("telling", [1], None, tale)


@pytest.mark.parametrize("scene", [telling, voting])
@pytest.mark.parametrize(("winner", "loser"), [(1, 2), (2, 1)])
def test_rule_18_ruling_the_game_ends_when_one_is_left(scene, winner, loser):
    game = defeat(defeat(scene(3), winner, 0), winner, loser)
    assert game.outcome == {"winners": [winner], "scores": [0, 0, 0], "reason": "last_standing"}
    assert game.tale is None


def test_rule_18_a_duel_in_the_voting_is_allowed_and_marked_unsporting():
    assert not quarrel(telling(), 2, 3).log[-1]["unsporting"]
    game = quarrel(voting(), 2, 0)
    assert game.log[-1]["unsporting"]
    assert (game.play(0, "yield").phase, game.waiting_on) == ("voting", [1])
