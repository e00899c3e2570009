import pickle
from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace
from pettingzoo import test as suite

import parlour
from parlour.adapters import move_for, observe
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


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_a_view_from_a_match_or_from_json_is_observed_as_in_the_environment(name, options):
    environment = env(name, **options)
    environment.reset(seed=1)
    match, dice = parlour.new(name, ["Ada", "Bo"], options, seed=1), np.random.default_rng(1)
    while match.waiting_on:
        seen, view = environment.last()[0], match.view(match.waiting_on[0])
        for each in (view, find(name).read_view(parlour.to_json(view))):
            np.testing.assert_equal(observe(each), seen)
        action = dice.choice(seen["action_mask"].nonzero()[0])
        environment.step(action)
        match.play(view.seat, move_for(name, action))


def test_at_a_table_the_second_seat_may_set_up_first():
    assert observe(parlour.new("faspeel", ["Ada", "Bo"]).view(1))["action_mask"].sum() == 16


def test_only_a_seats_whole_view_is_observed_and_only_an_action_has_a_move():
    match = parlour.new("faspeel", ["Ada", "Bo"])
    for view in (match.view(None), replace(match.view(0), log_from=3), {"game": "faspeel"}):
        with pytest.raises(parlour.InvalidInput, match="An observation"):
            observe(view)
    with pytest.raises(parlour.InvalidInput, match="0 to 29"):
        move_for("faspeel", 30)


@pytest.mark.parametrize("name", ["faspeel", "forsooth"])
def test_a_pickled_environment_plays_on_alike(name):
    environment = env(name)
    environment.reset(seed=1)
    for _ in range(12):
        twin = pickle.loads(pickle.dumps(environment))
        action = environment.last()[0]["action_mask"].argmax()
        environment.step(action)
        twin.step(action)
        np.testing.assert_equal(twin.last(), environment.last())
