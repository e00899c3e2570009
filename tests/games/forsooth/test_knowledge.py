from random import Random

import pytest

from parlour.games.forsooth import AskHome, Coins, Disclose, Guess, rules
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.belief import Belief, ways_round_the_king
from parlour.games.forsooth.analysis.knowledge import ANYTHING, if_answered, kingless, known_to
from parlour.games.forsooth.moves import QUESTIONS, SETUPS
from tests.games.forsooth.hunting import REGION, begun, played, take_turns


def test_an_answer_leaves_just_the_setups_in_which_the_referee_allows_it():
    homes = [question for question in QUESTIONS if isinstance(question, AskHome)]
    for question in homes + Random(0).sample(QUESTIONS, 200):
        allowed = [rules.answers(region, question) for region in SETUPS]
        for yes in (True, False):
            expected = [region for region, may in zip(SETUPS, allowed, strict=True) if yes in may]
            assert knowledge.setups(if_answered(question, yes)) == expected, question


def test_the_questions_fall_into_282_kinds():
    kinds = {frozenset(shown) for shown in knowledge.distinct_questions().values()}
    assert len(knowledge.distinct_questions()) == 282
    assert kinds == {frozenset((if_answered(q, True), if_answered(q, False))) for q in QUESTIONS}


def test_a_wrong_guess_teaches_the_guesser_and_its_disclosure_the_rival():
    wrong = Coins("river", "river", "river", "river")
    log = take_turns(begun(), Guess(wrong), Disclose("king")).view(None).log
    assert knowledge.setups(known_to(0, log)) == [s for s in SETUPS if s.coins != wrong]
    assert knowledge.setups(known_to(1, log)) == [s for s in SETUPS if s.homes.valley == "king"]
    assert knowledge.count_placements(known_to(0, log)) == 80
    assert kingless(known_to(1, log)) == ["mountain", "river"]


def test_a_right_guess_leaves_one_placement():
    log = take_turns(begun(), Guess(REGION.coins)).view(None).log
    assert knowledge.placements(known_to(0, log)) == [REGION.coins]


@pytest.mark.parametrize("seed", range(10))
def test_the_truth_is_never_ruled_out(seed):
    view = played("random", "random", seed=seed).view(None)
    for seat in (0, 1):
        assert view.regions[1 - seat] in knowledge.setups(known_to(seat, view.log))
        assert Belief.of(seat, view.log).known == known_to(seat, view.log)


def test_two_questions_find_a_place_without_the_king():
    def finds(known, questions):
        if kingless(known):
            return True
        ways = ways_round_the_king(known)
        after = (known & if_answered(way, yes) for way in ways for yes in (True, False))
        return questions > 0 and ways and all(finds(left, questions - 1) for left in after)

    assert finds(ANYTHING, 2)
    assert not finds(ANYTHING, 1)


def test_an_answer_halves_the_odds_that_the_king_gave_it():
    belief = Belief().hearing(AskHome("river", "king", "river"), False)
    king, queen = (belief.given(knowledge.LIVES[who, "river"]) for who in ("king", "queen"))
    assert king.mass() == queen.mass() / 2


def test_the_estimate_of_a_whole_hunt_is_the_best_known_mean():
    assert Belief().turns_needed() == pytest.approx(9.27, abs=0.01)
