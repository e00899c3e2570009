import pickle

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import parlour
from parlour.adapters.gymnasium import env
from tests.adapters.twins import VARIANTS


def play_out(learner, seed):
    """Each step of a game in which the learner plays at random."""
    _, info = learner.reset(seed=seed)
    learner.action_space.seed(seed)
    steps = []
    while not steps or not any(steps[-1][2:4]):
        assert learner.action_masks().tolist() == info["action_mask"].tolist()
        steps.append(learner.step(learner.action_space.sample(info["action_mask"])))
        info = steps[-1][-1]
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_it_passes_gymnasiums_checker(name, options):
    check_env(env(name, **options))


def test_a_random_learner_sits_in_both_seats_and_loses_to_the_house():
    ends = [play_out(env("forsooth", "easy"), seed)[-1] for seed in range(6)]
    assert {info["seat"] for *_, info in ends} == {0, 1}
    assert {(*end[1:4], end[4]["illegal_action"]) for end in ends} == {(-1, True, False, False)}


def test_any_bot_may_be_the_opponent():
    class Quitter:
        def choose(self, view):
            return {"type": "resign"}

    assert play_out(env("faspeel", Quitter(), seat=0), 1)[-1][1:4] == (1, True, False)


def test_a_limit_on_turns_is_a_truncation():
    steps = play_out(env("forsooth", "easy", seat=1, turn_limit=2), 1)
    assert steps[-1][1:4] == (0, False, True)
    assert steps[0][0][:2].tolist() == [0, 1]


def test_a_seed_fixes_the_game_and_a_pickled_environment_plays_on_alike():
    learner = env("faspeel", "hard", target=3)
    np.testing.assert_equal(play_out(learner, 1), play_out(learner, 1))
    learner.reset()
    learner.step(0)
    twin = pickle.loads(pickle.dumps(learner))
    np.testing.assert_equal(learner.step(20), twin.step(20))


def test_an_action_outside_the_mask_resigns_and_one_outside_the_space_is_refused():
    learner = env("faspeel")
    with pytest.raises(parlour.InvalidInput, match="no action 30"):
        learner.step(30)
    _, reward, terminated, _, info = learner.step(29)
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
    with pytest.raises(parlour.IllegalMove, match="over"):
        learner.step(0)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [({"opponent": "grand"}, "no .grand. bot"), ({"seat": 2}, "no seat 2"), ({"goal": 1}, "goal")],
)
def test_a_bad_request_names_its_fault(arguments, complaint):
    with pytest.raises(parlour.InvalidInput, match=complaint):
        env("faspeel", **arguments)
