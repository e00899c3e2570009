import pickle
import re
import runpy
from collections import Counter
from pathlib import Path
from random import Random

import pyspiel
import pytest

import parlour.adapters.openspiel
from parlour.games import forsooth
from parlour.games.forsooth.moves import QUESTIONS, SETUPS
from tests.adapters.twins import VARIANTS, twins


def states(name, options, numbered, entries):
    state = pyspiel.load_game(f"parlour_{name}", options).new_initial_state()
    for seat, move in entries:
        chance = numbered.game.chance
        state = state.child(chance.index(move) if seat is None else state.action_for(move))
        yield state


def random_game(name, options, seed):
    dice, state = Random(seed), pyspiel.load_game(f"parlour_{name}", options).new_initial_state()
    yield state
    while not state.is_terminal():
        state = state.child(dice.choice(state.legal_actions()))
        yield state


def all_that_is_given_to(player, state):
    return (
        state.information_state_string(player),
        state.observation_string(player),
        state.observation_tensor(player),
        state.legal_actions(player),
        state.current_player(),
    )


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_it_passes_openspiels_own_suite(name, options):
    game = pyspiel.load_game(f"parlour_{name}", options)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize(("name", "options"), VARIANTS)
@pytest.mark.parametrize("owner", [0, 1])
def test_twin_games_look_the_same_to_the_outsider_and_resample_alike(name, options, owner):
    outsider, told_apart = 1 - owner, 0
    for seed in range(6):
        numbered, *games = twins(name, options, owner, seed)
        for pair in zip(*(states(name, options, numbered, game) for game in games), strict=True):
            first, second = (all_that_is_given_to(outsider, state) for state in pair)
            assert first == second
            first, second = (s.resample_from_infostate(outsider, Random(seed).random) for s in pair)
            assert first.history() == second.history()
            told_apart += len({state.information_state_string(owner) for state in pair}) == 2
    assert told_apart > 6


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_a_resampled_state_is_in_the_same_information_set(name, options):
    dice, changed = Random(1), 0
    for state in random_game(name, options, 1):
        for player in (0, 1):
            other = state.resample_from_infostate(player, dice.random)
            assert all_that_is_given_to(player, other) == all_that_is_given_to(player, state)
            changed += other.history() != state.history()
    assert changed > 20


def test_resampling_weighs_a_king_by_the_chance_that_he_would_answer_so():
    state = pyspiel.load_game("parlour_forsooth").new_initial_state()
    # "Do you live here, king?" The queen must say no, the tax collector yes, and the king may.
    for move in (SETUPS[0], SETUPS[0], QUESTIONS[0], forsooth.Answer(True)):
        state.apply_action(state.action_for(move))
    dice = Random(1)
    regions = (state.resample_from_infostate(0, dice.random).history()[1] for _ in range(600))
    speakers = Counter(SETUPS[region].homes.mountain for region in regions)
    assert speakers == pytest.approx({"king": 200, "tax_collector": 400}, abs=40)


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_an_information_state_recalls_the_players_own_moves(name, options):
    for state in random_game(name, options, 2):
        if (player := state.current_player()) >= 0:
            actions = state.legal_actions()[:20]
            after = {state.child(action).information_state_string(player) for action in actions}
            assert len(after) == len(actions)
            past = state.information_state_string(player).removesuffix("]}")
            assert all(later.startswith(past) for later in after)


def test_a_toss_is_a_chance_node():
    state = next(state for state in random_game("faspeel", {}, 1) if state.is_chance_node())
    assert state.chance_outcomes() == [(0, 0.25), (1, 0.25), (2, 0.25), (3, 0.25)]
    assert state.action_to_string(3) == "Toss tails and tails"


def test_a_cooperating_pair_shares_its_mark():
    *_, end = random_game("faspeel", {"mode": "cooperative"}, 1)
    assert end.returns() == [min(end.view(None).scores) / 10] * 2
    assert end.get_game().get_type().utility == pyspiel.GameType.Utility.IDENTICAL


def test_a_limit_of_nought_is_none_and_a_game_can_be_pickled():
    game = pickle.loads(pickle.dumps(pyspiel.load_game("parlour_forsooth(turn_limit=0)")))
    state = pickle.loads(pickle.dumps(game.new_initial_state().child(7)))
    assert state.view(0).options.turn_limit is None
    assert state.view(0).regions[0] == SETUPS[7]


def test_a_showdown_is_off_at_nought_and_fits_the_longest_game():
    off = pyspiel.load_game("parlour_faspeel(showdown=0)").new_initial_state()
    assert not off.view(0).options.showdown
    for seed in range(20):
        *_, end = random_game("faspeel", {"showdown": 2, "stalemate": 3, "target": 1}, seed)
        assert end.view(0).outcome.reason == "target"
        assert len(end.history()) - 1 <= end.get_game().max_game_length()


def test_an_illegal_action_changes_nothing():
    state = pyspiel.load_game("parlour_faspeel").new_initial_state()
    with pytest.raises(parlour.IllegalMove):
        state.apply_action(29)
    assert state.history() == []


def test_the_example_plays_is_mcts_against_the_house(capsys):
    example = Path(__file__).parents[2] / "examples" / "openspiel_ismcts.py"
    runpy.run_path(str(example))["main"](games=2, simulations=10)
    lines = capsys.readouterr().out.splitlines()
    assert [sum(map(int, re.findall(r"\d+", line))) for line in lines] == [2, 2]


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_the_short_cuts_agree_with_openspiels_own_methods(name, options):
    for state in random_game(name, options, 1):
        assert state.is_chance_node() == pyspiel.State.is_chance_node(state)
        for player in ((), (0,), (1,)):
            state.legal_actions(*player).clear()
            assert state.legal_actions(*player) == pyspiel.State.legal_actions(state, *player)


def test_asking_for_an_information_state_tensor_says_what_to_use():
    game = pyspiel.load_game("parlour_faspeel")
    for ask in (
        game.new_initial_state().information_state_tensor,
        game.information_state_tensor_size,
    ):
        with pytest.raises(parlour.InvalidInput, match="Use observation_tensor"):
            ask()
