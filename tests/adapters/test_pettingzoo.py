from functools import partial

import numpy as np
import pytest
from pettingzoo import test as suite

import parlour
from parlour.adapters.pettingzoo import env
from parlour.games import faspeel, find, forsooth
from parlour.games.forsooth.moves import GUESSES, QUESTIONS, SETUPS
from tests.adapters.twins import VARIANTS, twins

HEADS = faspeel.Setup("heads", "heads", "heads", "heads")


def played(name, moves, **options):
    environment = env(name, **options)
    for move in moves:
        environment.step(np.int64(find(name).every_move.index(move)))
    return environment


# The suite excuses its own games from these by name; a mask makes the observation a dict.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize(("name", "options"), [*VARIANTS, ("forsooth", {}), ("faspeel", {})])
def test_it_passes_pettingzoos_own_suite(name, options):
    suite.api_test(env(name, **options), num_cycles=300)
    suite.seed_test(partial(env, name, **options), num_cycles=300)
    suite.render_test(partial(env, name, **options))


@pytest.mark.parametrize(("name", "options"), VARIANTS)
@pytest.mark.parametrize("owner", [0, 1])
def test_twin_games_look_the_same_to_the_outsider(name, options, owner):
    outsider, told_apart = f"player_{1 - owner}", 0
    for seed in range(8):
        numbered, *games = twins(name, options, owner, seed)
        pair = [env(name, "ansi", **options) for _ in games]
        for environment in pair:
            environment.reset(seed=seed)
        for entries in zip(*games, strict=True):
            if entries[0][0] is None:
                continue
            for environment, (_, move) in zip(pair, entries, strict=True):
                environment.step(numbered.numbers[move])
            if any(pair[0].terminations.values()):  # the environment tosses its own coins
                break
            np.testing.assert_equal(*(each.observe(outsider) for each in pair))
            assert pair[0].render() == pair[1].render()
            assert pair[0].infos == pair[1].infos
            own = [each.observe(f"player_{owner}")["observation"] for each in pair]
            told_apart += not np.array_equal(*own)
    assert told_apart > 8


def test_a_player_acts_twice_in_a_row_and_a_right_guess_wins():
    environment = played("forsooth", [SETUPS[0], SETUPS[5], GUESSES[0]])
    assert environment.agent_selection == "player_0"
    assert environment.last()[0]["action_mask"].sum() == 3
    assert not environment.observe("player_1")["action_mask"].any()
    environment = played("forsooth", [SETUPS[0], SETUPS[5], GUESSES[5]])
    assert environment.rewards == {"player_0": 1, "player_1": -1}
    assert all(environment.terminations.values())
    assert not any(environment.truncations.values())


@pytest.mark.parametrize(
    ("name", "moves", "limit"),
    [
        ("forsooth", [*SETUPS[:2], QUESTIONS[0], forsooth.Answer(True)], "turn_limit"),
        ("faspeel", [HEADS, HEADS, faspeel.Flip()], "stalemate"),
    ],
)
def test_a_limit_on_turns_is_a_truncation(name, moves, limit):
    assert played(name, moves, **{limit: 1}).last()[1:4] == (0, False, True)


@pytest.mark.parametrize(("mode", "reward"), [("cooperative", 1), ("competitive", 0)])
def test_arriving_together_is_a_full_mark_or_a_shared_win(mode, reward):
    moves = [HEADS, HEADS, faspeel.Step("ne"), faspeel.Bump()]
    environment = played("faspeel", moves, target=1, mode=mode)
    assert environment.rewards == {"player_0": reward, "player_1": reward}


def test_an_observation_holds_what_each_side_has_ruled_out():
    moves = [SETUPS[0], SETUPS[5], GUESSES[1], forsooth.Disclose("king")]
    numbers = played("forsooth", moves).observe("player_0")["observation"]
    own, other = numbers[-2 * 489 :].reshape(2, 489)
    assert own[:3].tolist() == [1, 0, 0]
    assert own[3:].tolist() == [setup.coins != GUESSES[1].coins for setup in SETUPS]
    assert other[3:].tolist() == [setup.homes.mountain == "king" for setup in SETUPS]


def test_an_observation_recalls_what_bumps_found():
    environment = played("faspeel", [HEADS, HEADS, faspeel.Step("ne"), faspeel.Bump()])
    for _ in range(2):
        found = environment.observe("player_1")["observation"][-64:]
        assert found.tolist() == [1, 0] * 4 + [0] * 56


@pytest.mark.parametrize("action", [-1, 30, None, 1.0, "0", 29])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    environment = env("faspeel")
    before = environment.last()
    with pytest.raises(parlour.IllegalMove if action == 29 else parlour.InvalidInput):
        environment.step(action)
    np.testing.assert_equal(environment.last(), before)


def test_changing_a_mask_does_not_change_the_next():
    environment = env("faspeel")
    environment.last()[0]["action_mask"][:] = 0
    assert environment.last()[0]["action_mask"].sum() == 16


@pytest.mark.parametrize(
    ("name", "arguments", "complaint"),
    [
        ("munchausen", {}, "no adapter"),
        ("faspeel", {"target": 0}, "at least 1"),
        ("faspeel", {"render_mode": "rgb_array"}, "ansi or human"),
    ],
)
def test_a_bad_request_names_its_fault(name, arguments, complaint):
    with pytest.raises(parlour.InvalidInput, match=complaint):
        env(name, **arguments)
