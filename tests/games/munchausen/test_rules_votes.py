"""Rules 19 to 22: the voting, the end and real coins."""

import pytest

import parlour
from parlour.games.munchausen.text import terminal
from parlour.games.munchausen.text.briefing import Briefing
from tests.games.munchausen.scenes import (
    begin,
    decline,
    defeat,
    drain,
    introduced,
    tell,
    tell_the_rest,
    telling,
    voting,
)


def cast(game, *targets):
    for target in targets:
        game.play(game.waiting_on[0], "vote", target=target)
    return game


def voters(game):
    return [event["seat"] for event in game.events("voted")]


def test_rule_19_the_voting_starts_with_the_opener_and_goes_right():
    game = voting(first=2)
    game.refuses(3, "vote", target=0)
    assert voters(cast(game, 0, 0, 1, 0)) == [2, 3, 0, 1]


def test_rule_19_there_is_no_vote_while_a_turn_is_left():
    begin(tell(introduced())).refuses(0, "vote", target=1)


def test_rule_19_an_empty_purse_and_a_retired_opener_are_passed_over():
    game = tell_the_rest(defeat(drain(telling(), 2), 3, 0))
    assert voters(cast(game, 2, 2)) == [1, 3]
    assert game.outcome["winners"] == [2]


def test_rule_19_the_only_candidate_does_not_vote():
    game = cast(decline(decline(tell(introduced(3)))), 1, 1)
    assert (voters(game), game.purses, game.outcome["winners"]) == ([0, 2], [0, 5, 0], [1])


def test_rule_19_one_passed_over_who_wins_coins_in_a_duel_becomes_the_voter():
    game = cast(tell_the_rest(drain(telling(), 0)), 2)
    assert game.waiting_on == [2]
    assert defeat(game, 0, 3).waiting_on == [0]


def test_rule_20_a_vote_moves_the_whole_purse_to_a_bounty_in_public():
    game = voting().play(0, "vote", target=2, text="Superb.")
    assert (game.purses, game.bounties) == ([0, 5, 5, 5], [0, 0, 5, 0])
    assert game.log[-1] == {"type": "voted", "seat": 0, "target": 2, "coins": 5, "text": "Superb."}


def test_rule_20_nobody_votes_for_themself_or_for_an_empty_chair():
    game = voting()
    game.refuses(0, "vote", target=0)
    game.refuses(0, "vote", target=4)


def test_rule_20_coins_won_in_a_duel_after_voting_stay_in_the_purse():
    game = cast(defeat(cast(voting(), 1), 0, 3), 2, 1)
    assert (game.phase, game.purses, game.bounties) == ("over", [5, 0, 0, 0], [0, 10, 5, 0])


def test_rule_21_the_greatest_bounty_wins_and_not_the_most_votes():
    game = cast(tell_the_rest(drain(drain(telling(5), 3), 4)), 2, 0, 1)
    assert game.outcome == {"winners": [0], "scores": [15, 5, 5, 0, 0], "reason": "voted"}
    assert (game.phase, game.waiting_on) == ("over", [])


def test_rule_21_ruling_equal_bounties_share_the_win():
    assert cast(voting(), 3, 3, 1, 1).outcome["winners"] == [1, 3]


def test_rule_21_ruling_with_no_bounty_nobody_wins():
    game = decline(decline(decline(introduced(3))))
    assert game.outcome == {"winners": [], "scores": [0, 0, 0], "reason": "voted"}


def test_rule_21_a_bounty_beats_being_the_last_one_standing():
    game = defeat(defeat(cast(voting(3), 1), 2, 1), 2, 0)
    assert game.outcome == {"winners": [1], "scores": [0, 5, 0], "reason": "last_standing"}


def test_rule_21_a_duel_that_leaves_no_voter_ends_the_game():
    game = defeat(cast(voting(), 1, 2, 1), 0, 3)
    assert game.outcome == {"winners": [1], "scores": [0, 10, 5, 0], "reason": "voted"}


REAL = {"telling": "spoken", "coins": "real"}


def test_rule_22_nothing_is_staked_and_nobody_quarrels():
    game = telling(**REAL)
    game.refuses(2, "interrupt", kind="wager")
    game.refuses(2, "remind", subject="The sun")
    for quarrelling in (game, voting(**REAL)):
        quarrelling.refuses(2, "insult", target=3, about="rank")
        quarrelling.refuses(2, "challenge", target=3)


def test_rule_22_a_vote_gives_the_coins_that_it_names():
    game = voting(**REAL)
    for seat, (target, coins) in enumerate([(1, 0), (2, 2000), (1, 3)]):
        game.play(seat, "vote", target=target, coins=coins)
    assert (list(game.purses), list(game.bounties)) == ([0, 0, 0, 5], [0, 3, 2000, 0])
    assert parlour.load(game.match.record()).record() == game.match.record()


@pytest.mark.parametrize(
    ("options", "coins"), [(REAL, None), (REAL, -1), (REAL, 2001), ({}, 0), ({}, 5)]
)
def test_rule_22_a_vote_counts_coins_just_when_they_are_real(options, coins):
    with pytest.raises(parlour.InvalidInput, match="coins"):
        voting(**options).play(0, "vote", target=1, coins=coins)


def test_rule_22_needs_tales_told_aloud_and_leaves_no_trace_while_it_is_off():
    with pytest.raises(parlour.InvalidInput, match="telling: spoken"):
        introduced(coins="real")
    match = cast(voting(coins=None), 1).match
    assert "coins" not in str([match.record(), parlour.to_json(match.view(1))["legal_moves"]])
    assert "coins" not in parlour.to_json(match.view(1))["options"]


@pytest.mark.parametrize("level", ["random", "normal"])
def test_rule_22_a_bot_stakes_nothing_and_votes_what_it_was_dealt(level):
    match = parlour.new("munchausen", players=list("ABC"), options={**REAL, "purse": 7})
    bots = [parlour.bot("munchausen", level, seed=seat) for seat in range(3)]
    while not match.outcome:
        for seat, bot in enumerate(bots):
            if not match.outcome and (move := bot.choose(match.view(seat))):
                match.play(seat, move)
    votes = [event for event in match.view(None).log if event.type == "voted"]
    assert {vote.coins for vote in votes} == {7}


def test_rule_22_the_terminal_asks_a_voter_to_count():
    view = voting(**REAL).match.view(0)
    assert terminal.interpret(f"vote {view.players[2]}", view, lambda question: "11").coins == 11
    with pytest.raises(parlour.InvalidInput, match="0 to 2000"):
        terminal.interpret(f"vote {view.players[2]}", view, lambda question: "many")


def test_rule_22_a_model_is_told_of_it_in_place_of_the_purses():
    position = Briefing().position(voting(**REAL).match.view(0))
    assert "The coins are real" in position
    assert "Purses" not in position
