"""What Forsooth's pages are told, and its guided game."""

from random import Random

import pytest

import parlour
from parlour.core import moments, records
from parlour.games import find
from parlour.games.forsooth import Coins, Disclose, Guess, Resign, page
from parlour.games.forsooth.page import guide
from tests.games.forsooth.hunting import IDLE, TELLING, begun, take_turns, unopposed

WRONG = Guess(Coins(*["river"] * 4))


def lesson(strays=0, dice=None):
    """A guided game, in which the learner first makes `strays` moves of their own."""
    match, tutor = parlour.new("forsooth", ["Ada", "Bo"], guide.OPTIONS), guide.Tutor(seed=0)
    match.play(0, guide.first_move(match.view(0)))
    while not match.outcome:
        step, seat = guide.step(match.view(0)), match.waiting_on[0]
        if seat == 1:
            move = tutor.choose(match.view(1))
        elif strays:
            move = dice.choice([each for each in match.legal_moves(0) if each != Resign()])
            strays -= 1
        else:
            move = step.move or match.legal_moves(0)[0]
        match.play(seat, move)
    return match


def test_the_lesson_is_won_in_seven_turns_of_which_the_review_blames_none():
    match = lesson()
    assert (match.outcome.winners, match.view(0).turns) == ((0,), 13)
    found = moments.of(records.load(match.record(), find), 0)
    assert [moment.verdict.cost for moment in found] == [0] * 3


def test_a_learner_who_asks_something_else_is_told_so():
    match, tutor = parlour.new("forsooth", ["Ada", "Bo"], guide.OPTIONS), guide.Tutor(seed=0)
    steps = []
    for move in (guide.first_move(match.view(0)), IDLE):
        match.play(0, move)
        while (view := match.view(0)).phase != "turn" or view.waiting_on == (1,):
            seat = view.waiting_on[0]
            match.play(seat, tutor.choose(match.view(1)) if seat else view.legal_moves[0])
        steps.append(guide.step(match.view(0)))
    assert steps[0].move == steps[1].move
    assert "different question" in steps[1].idea


@pytest.mark.parametrize("seed", range(8))
def test_a_learner_who_strays_is_still_led_to_the_coins(seed):
    assert lesson(strays=2 * seed + 1, dice=Random(seed)).outcome.winners == (0,)


def test_advice_brings_the_notes_up_to_date_before_it_fills_in_its_question():
    view = unopposed(*TELLING[:3]).view(0)
    filled = [*page.fillings(view, TELLING[3]).items()]
    assert dict(filled[:3]) == {
        "guess note-mountain": "queen",
        "guess note-quarter": "river",
        "guess note-dime": "river",
    }
    assert filled[3] == ("ask_wealth to", "mountain")


def test_the_news_is_what_the_other_did_since_ones_own_turn():
    match = take_turns(begun(), IDLE, WRONG, Disclose("king"))
    assert page.news(match.view(0)) == [
        "You asked the person by the mountain: “Does the queen live by the mountain?” "
        "The answer was yes.",
        "Bo guesses: 25¢, 10¢, 5¢ and 1¢ by the river. Wrong.",
        "Bo discloses their own king, who lives in the valley.",
    ]
    assert page.news(match.view(1)) == []


def test_the_headline_is_an_open_question_or_a_guess_with_its_price():
    match = begun()
    match.play(0, TELLING[0])
    assert page.headline(match.view(None)).startswith("Ada asks the person by the mountain")
    match.play(1, match.legal_moves(1)[0])
    assert not page.headline(match.view(None))
    take_turns(match, WRONG, Disclose("king"))
    assert "Wrong. Bo discloses" in page.headline(match.view(None))
