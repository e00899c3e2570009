import gc
import sys
from random import Random
from statistics import fmean

import pytest

import parlour
from parlour.games.forsooth import Answer, AskHome, AskWealth, Coins, Disclose, Guess
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.belief import Belief
from parlour.games.forsooth.analysis.knowledge import PLACED
from parlour.games.forsooth.analysis.strategy import Race
from parlour.games.forsooth.events import Asked
from parlour.games.forsooth.moves import PLACES, SETUPS
from tests.games.forsooth.hunting import (
    IDLE,
    REGION,
    TELLING,
    begun,
    play_on,
    played,
    players,
    take_turns,
    unopposed,
)
from tests.support.bouts import bouts, house
from tests.support.forsooth_rivals import Yardstick, turns_to_find

THINKERS = ("easy", "normal", "hard")
WRONG = Guess(Coins("river", "river", "river", "river"))


def choice(level, match, seed=0):
    return parlour.bot("forsooth", level, seed).choose(match.view(match.waiting_on[0]))


@pytest.mark.parametrize(
    ("upper", "lower"), [("easy", "random"), ("normal", "easy"), ("hard", "normal")]
)
def test_each_level_beats_the_one_below(upper, lower):
    games = bouts("forsooth", house("forsooth", upper), house("forsooth", lower), 40)
    assert fmean(bout.score for bout in games) >= 0.55


def test_hard_beats_the_yardstick():
    games = bouts("forsooth", house("forsooth", "hard"), Yardstick, 30)
    assert fmean(bout.score for bout in games) >= 0.75


def test_hard_finds_the_coins_of_an_idle_rival_quickly():
    regions = enumerate(Random(0).sample(SETUPS, 30))
    turns = [turns_to_find(parlour.bot("forsooth", "hard", n), region, n) for n, region in regions]
    assert fmean(turns) < 10


@pytest.mark.parametrize("seed", range(3))
def test_against_every_setup_and_every_king_hard_is_quick_and_never_misled(seed):
    dice, found = Random(seed), set()

    def total_turns(belief, turn):
        if not belief.known:
            return 0
        assert turn <= 13
        move = Race(belief, rival=Belief(), rival_turns=turn).best_move(dice)
        if isinstance(move, Guess):
            assert belief.known & PLACED[move.coins]
            found.update(knowledge.setups(belief.known & PLACED[move.coins]))
            return belief.mass() + total_turns(belief.given(~PLACED[move.coins]), turn + 1)
        heard = (belief.hearing(move, yes) for yes in (True, False))
        return belief.mass() + sum(total_turns(after, turn + 1) for after in heard)

    assert total_turns(Belief(), 1) / len(SETUPS) <= 9.4
    assert found == set(SETUPS)


def test_hard_takes_a_long_shot_only_when_its_rival_is_about_to_win():
    assert not isinstance(choice("hard", unopposed(*TELLING[:2])), Guess)
    behind = take_turns(begun(first=1), *(m for told in TELLING[:-1] for m in (told, IDLE)))
    assert isinstance(choice("hard", take_turns(behind, TELLING[-1])), Guess)


def test_hard_stops_fearing_a_rival_who_will_not_name_the_coins():
    match = unopposed(*TELLING, *[IDLE] * 30)
    assert not isinstance(choice("hard", take_turns(match, IDLE)), Guess)


def test_hards_king_does_not_give_the_queen_away():
    match = unopposed(TELLING[0])
    match.play(0, TELLING[1])  # yes would show where the queen lives
    assert {choice("hard", match, seed) for seed in range(10)} == {Answer(False)}


def test_hard_discloses_the_queen_once_its_rival_has_found_her():
    match = take_turns(unopposed(TELLING[0]), TELLING[1], WRONG)
    assert {choice("hard", match, seed) for seed in range(10)} == {Disclose("queen")}


def test_hard_first_discloses_the_king_who_is_no_use_to_ask():
    match = take_turns(begun(), WRONG)
    assert {choice("hard", match, seed) for seed in range(10)} == {Disclose("king")}


def test_hard_questions_someone_whom_its_rival_has_disclosed():
    match = take_turns(begun(first=1), WRONG, Disclose("tax_collector"))
    move = choice("hard", match)
    assert isinstance(move, AskWealth)
    assert move.to == "river"


def test_easy_sometimes_forgets_what_the_answers_have_proved():
    match = unopposed(*TELLING, IDLE, IDLE)
    remembered = [choice("easy", match, seed) == Guess(REGION.coins) for seed in range(40)]
    assert 5 < sum(remembered) < 35


def test_easy_trusts_one_person_without_testing_them():
    def first_informants(level, seed):
        log = played(level, "random", seed=seed, turn_limit=8).view(None).log
        return {event.question.to for event in log if isinstance(event, Asked) and event.seat == 0}

    assert fmean(len(first_informants("easy", seed)) for seed in range(10)) < 1.5
    assert fmean(len(first_informants("normal", seed)) for seed in range(10)) > 1.5


@pytest.mark.parametrize("level", THINKERS)
def test_setups_and_openings_vary(level):
    fresh = parlour.new("forsooth", ["Ada", "Bo"])
    assert len({choice(level, fresh, seed) for seed in range(40)}) > 30
    openings = {choice(level, begun(), seed) for seed in range(60)}
    assert len(openings) > 5
    assert {question.to for question in openings} == set(PLACES)


def calls_made(action):
    """The functions that `action` calls, in order: its work, measured without a clock."""
    calls, before = [], sys.getprofile()
    gc.disable()  # a collection would add the calls of its own callbacks
    sys.setprofile(lambda frame, event, _: calls.append((event, frame.f_code.co_name)))
    try:
        action()
    finally:
        sys.setprofile(before)
        gc.enable()
    return calls


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    "move", [AskHome("river", "queen", "valley"), AskWealth("river", "river", "less", 20), WRONG]
)
def test_the_work_of_a_reply_is_the_same_whatever_is_hidden(level, move):
    def work(region):
        match = begun((region, region))
        match.play(0, move)
        choice(level, match)  # fills the tables that any decision shares
        bot, view = parlour.bot("forsooth", level, 0), match.view(*match.waiting_on)
        return calls_made(lambda: bot.choose(view))

    first, *others = (work(region) for region in SETUPS[7::41] if region.coins != WRONG.coins)
    assert all(other == first for other in others)


def test_hards_questions_do_not_depend_on_its_own_region():
    moves = {choice("hard", begun((region, REGION))) for region in SETUPS[::50]}
    assert len(moves) == 1


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("seed", range(12))
def test_a_bot_takes_over_after_aimless_play_and_finishes(level, seed):
    match = parlour.new("forsooth", ["Ada", "Bo"])
    events = 2 + seed * seed
    play_on(match, players("random", "random", seed=seed), lambda view: len(view.log) >= events)
    play_on(match, players(level, "random", seed=seed))
    assert match.outcome.winners == (0,)


@pytest.mark.parametrize("level", THINKERS)
def test_a_restarted_bot_chooses_the_same(level):
    match, bots = parlour.new("forsooth", ["Ada", "Bo"]), players(level, level)
    while match.waiting_on:
        seat = match.waiting_on[0]
        move = bots[seat].choose(match.view(seat))
        assert move == players(level, level)[seat].choose(match.view(seat))
        match.play(seat, move)
