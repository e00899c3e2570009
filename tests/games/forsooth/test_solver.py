from functools import cache
from random import Random

import pytest

from benchmarks.forsooth_solver import Solver
from benchmarks.solve_forsooth import wins
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.knowledge import ANYTHING, LIVES, PLACED
from parlour.games.forsooth.moves import PLACEMENTS, SETUPS


@pytest.mark.parametrize(("who", "turns"), [("queen", 8), ("tax_collector", 8), ("king", 9)])
def test_the_worst_case_with_one_home_known(who, turns):
    assert Solver().fewest_turns(LIVES[who, "valley"]) == turns


def test_eleven_turns_beat_every_setup_and_every_king():
    solver = Solver()
    assert all(wins(solver, region, ANYTHING, 11) for region in SETUPS)


def test_no_plan_wins_in_too_few_turns():
    assert not wins(Solver(), SETUPS[0], ANYTHING, 7)


@cache
def suffices(known, turns):
    """The same search with no bound and no ordering."""
    if not known or turns == 1:
        return knowledge.count_placements(known) <= 1
    guesses = {(known & ~PLACED[coins],) for coins in knowledge.placements(known)}
    asks = {(known & yes, known & no) for yes, no in knowledge.distinct_questions().values()}
    return any(all(suffices(left, turns - 1) for left in move) for move in guesses | asks)


@pytest.mark.parametrize("seed", range(8))
def test_the_solver_agrees_with_brute_force(seed):
    dice = Random(seed)
    columns = sum(PLACED[coins] for coins in dice.sample(PLACEMENTS, 6))
    known = columns & sum(1 << at for at in dice.sample(range(len(SETUPS)), 120))
    turns = Solver().fewest_turns(known)
    assert suffices(known, turns)
    assert not suffices(known, turns - 1)
