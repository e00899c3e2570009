"""Forsooth's advice, and its verdict on a move."""

import pytest

import parlour
from parlour.core import records
from parlour.core.reviewing import percent
from parlour.games import find
from parlour.games.forsooth import AskHome, AskWealth, Coins, Disclose, Guess
from parlour.games.forsooth.analysis.coach import foretell, judge, suggest
from parlour.games.forsooth.moves import SETUPS
from parlour.games.forsooth.page import threat
from tests.games.forsooth.hunting import IDLE, REGION, TELLING, begun, take_turns, unopposed

WRONG = Guess(Coins(*["river"] * 4))


def test_a_hint_depends_on_no_secret():
    hints = {suggest(begun((own, other)).view(0)) for own in SETUPS[::99] for other in SETUPS[::99]}
    assert len(hints) == 1


@pytest.mark.parametrize("region", SETUPS[::61])
def test_following_the_hints_finds_the_coins_and_is_never_blamed(region):
    match = begun((REGION, region))
    while not match.outcome:
        view = match.view(0)
        if view.phase == "disclose":
            take_turns(match, view.legal_moves[0])
        else:
            move = suggest(view).move if match.waiting_on == (0,) else IDLE
            assert move is IDLE or not judge(view, move).cost
            take_turns(match, move)
    assert match.outcome.winners == (0,)
    assert match.view(0).turns < 2 * 13


@pytest.mark.parametrize(
    ("told", "words"),
    [
        (0, "the queen must say “No”, the tax collector “Yes”"),
        (1, "after a yes he is not"),
        (
            2,
            "believe her. That place reaches 25¢ only if the 25¢ coin is there. This splits the 81",
        ),
        (4, "only one way now"),
    ],
)
def test_the_reason_suits_the_stage_of_the_hunt(told, words):
    assert words in suggest(unopposed(*TELLING[:told]).view(0)).reason


def test_someone_who_may_be_lying_is_tested_first():
    match = take_turns(begun(first=1), Guess(Coins(*["river"] * 4)), Disclose("king"))
    assert "cannot be the king. This tests them" in suggest(match.view(0)).reason


def test_the_reason_for_a_long_shot_names_the_danger():
    match = take_turns(unopposed(*TELLING[:-1]), TELLING[-1])
    assert suggest(match.view(1)).reason.startswith("The other auditor is close to winning")


@pytest.mark.parametrize(
    ("told", "move", "lesson", "reason"),
    [
        (0, IDLE, "First get away from the king", "may be the king"),
        (0, WRONG, "Guess only what is likely", "81 ways, and this one has a chance of 1%"),
        (2, AskWealth("valley", "river", "less", 9), "Ask where the king cannot be", "may be"),
        (2, TELLING[2], "Hunt one coin at a time", "4 and 77"),  # though it was to be lucky
        (2, AskHome("mountain", "king", "river"), "Hunt one coin at a time", "little of the coins"),
        (3, TELLING[2], "Hunt one coin at a time", "already known"),
        (3, WRONG, "Guess only what is likely", "already been ruled out"),
        (4, IDLE, "When few ways are left, guess", "only one way"),
    ],
)
def test_a_slip_is_judged_by_what_was_known_and_in_plain_words(told, move, lesson, reason):
    verdict = judge(unopposed(*TELLING[:told]).view(0), move)
    assert verdict.lesson == lesson
    assert reason in verdict.played.reason
    assert verdict.better
    assert verdict.cost


@pytest.mark.parametrize(
    ("told", "move", "lesson", "reason"),
    [
        (0, AskHome("valley", "queen", "mountain"), "First get away from the king", "One more"),
        (2, AskWealth("mountain", "river", "greater", 16), "Halve what is left", "27 and 54"),
        (3, AskWealth("mountain", "valley", "less", 5), "Hunt one coin at a time", "2 and 2"),
        (3, Guess(REGION.coins), "When few ways are left, guess", "Still in doubt: 5¢ and 1¢."),
    ],
)
def test_a_good_move_has_its_lesson_too(told, move, lesson, reason):
    verdict = judge(unopposed(*TELLING[:told]).view(0), move)
    assert (verdict.lesson, verdict.cost) == (lesson, 0)
    assert reason in verdict.played.reason


def test_a_sound_question_is_shown_an_evener_one():
    view = unopposed(*TELLING[:2]).view(0)
    sharper = judge(view, suggest(view).move).better
    assert "44 and 37" in sharper.reason
    assert judge(view, sharper.move).better is None


def test_a_disclosure_that_shortens_the_others_hunt_is_a_slip():
    match = take_turns(begun(), WRONG)
    verdict = judge(match.view(0), Disclose("queen"))
    assert verdict.better.move == Disclose("king")
    assert judge(match.view(0), Disclose("king")).better is None
    state = records.load(match.record(), find).state
    assert foretell(state, match.view(0), Disclose("king")).endswith(
        "best guess has a chance of 1%."
    )


def test_a_rival_who_is_likely_to_guess_right_is_warned_of_and_raced():
    # Bo cannot be sure that he has not been asking the king, but it is unlikely.
    trusting = [AskHome("mountain", "king", "mountain"), *TELLING[2:] * 4]
    own = [*TELLING[:3], *[IDLE] * 6]
    match = take_turns(
        begun(), *(move for both in zip(own, trusting, strict=True) for move in both)
    )
    view = match.view(0)
    assert "best guess has a chance of" in threat(view)
    assert threat(begun().view(0)) is None
    assert suggest(view).reason.startswith("The other auditor is close to winning")
    assert judge(view, TELLING[3]).lesson == "Guess before they do"


def test_a_last_chance_calls_for_a_guess():
    view = take_turns(unopposed(*TELLING[:-1]), TELLING[-1]).view(1)
    assert judge(view, TELLING[0]).lesson == "Guess before they do"
    assert judge(view, WRONG).better is None


@pytest.mark.parametrize(
    ("move", "told"),
    [
        (TELLING[2], "The answer would have been yes. The truth, from the queen. Left: 4 ways"),
        (AskHome("river", "king", "river"), "The answer would have been yes. A lie, from the tax"),
        (TELLING[1], "It was the king, who could have said yes or no."),
        (WRONG, "It would have missed."),
        (Guess(REGION.coins), "It would have won."),
    ],
)
def test_another_try_says_what_it_would_have_told(move, told):
    referee = records.load(unopposed(*TELLING[:2]).record(), find)
    assert foretell(referee.state, referee.view(0), move).startswith(told)


def test_a_watcher_or_a_waiting_player_gets_no_hint():
    with pytest.raises(parlour.IllegalMove, match="Only a player"):
        suggest(begun().view(None))
    for view in (begun().view(1), parlour.new("forsooth", ["Ada", "Bo"]).view(0)):
        with pytest.raises(parlour.IllegalMove, match="only on your turn"):
            suggest(view)


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [*map(percent, (0.001, 0.5, 0.999, 1))] == ["under 1%", "50%", "over 99%", "100%"]
