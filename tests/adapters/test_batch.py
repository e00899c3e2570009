import copy
import pickle
from itertools import product

import numpy as np
import pytest

import parlour
from parlour.adapters import sparring
from parlour.adapters.batch import Batch
from parlour.adapters.numbered import Numbered, Watch
from parlour.games import find
from parlour.games.forsooth import rules
from parlour.games.forsooth.moves import QUESTIONS, SETUPS

FASPEEL = [
    {},
    {"target": 1, "stalemate": 1},
    {"target": 3, "stalemate": 6, "first": 1, "bump": "patient", "claims": True},
    {"target": 5, "stalemate": 9, "mode": "cooperative", "match_points": 2},
    {"target": 100, "stalemate": None, "match_points": 10, "bumper_points": 7, "bumped_points": 9},
    {"target": 2, "stalemate": 2**53, "mode": "cooperative", "bump": "patient", "bumped_points": 1},
    {"target": 4, "showdown": 2, "stalemate": None},
    {"target": 4, "showdown": 3, "stalemate": 4, "bump": "patient"},
    {"target": 4, "showdown": 4, "stalemate": 4},
]
FORSOOTH = [{}, {"turn_limit": 1}, {"turn_limit": 11, "first": 1}, {"turn_limit": None, "first": 1}]


class Shadow:
    """One of a batch's games, followed on the referee."""

    def __init__(self, numbered):
        self.numbered, self.referee = numbered, numbered.referee()
        self.watches = [Watch(numbered, seat) for seat in (0, 1)]

    def shows(self, seat, observation, mask):
        seen = self.watches[seat].observe(self.referee)
        return (
            seat == self.referee.state.waiting_on[0]
            and np.array_equal(seen["observation"], observation)
            and np.array_equal(seen["action_mask"], mask)
        )

    def sequels(self, action):
        """Each game that `action` may lead to, with its rewards and whether this one ended."""
        self.referee.enter(self.referee.state.waiting_on[0], self.numbered.move(action))
        to_toss = not (self.referee.state.waiting_on or self.referee.state.outcome)
        for toss in self.numbered.game.chance if to_toss else [None]:
            sequel = copy.deepcopy(self) if toss else self
            if toss:
                sequel.referee.enter(None, toss)
            done = sequel.referee.state.outcome is not None
            rewards = np.float32(sparring.rewards(sequel.referee))
            yield Shadow(self.numbered) if done else sequel, rewards.tolist(), done


def any_legal(games, dice, weights=1):
    return (dice.random(games.mask.shape) ** (1 / weights) * games.mask).argmax(axis=1)


@pytest.mark.parametrize(
    ("name", "options"), [*product(["faspeel"], FASPEEL), *product(["forsooth"], FORSOOTH)]
)
def test_a_batch_agrees_with_the_referee_move_for_move(name, options):
    numbered, dice = Numbered(find(name), options), np.random.default_rng(1)
    # Each kind of move is as likely as another, or there would be few bumps and guesses.
    kinds = [move.type for move in numbered.moves]
    weights = 1 / np.array([kinds.count(kind) for kind in kinds]) * len(kinds) / 30
    games, ended = Batch(name, 8, seed=1, **options), 0
    shadows = [Shadow(numbered) for _ in range(8)]
    assert all(map(Shadow.shows, shadows, games.seat, games.observation, games.mask))
    for _ in range(300):
        actions = any_legal(games, dice, weights)
        rewards, done = games.step(actions)
        ended += done.sum()
        for at, shadow in enumerate(shadows):
            agreeing = [
                sequel
                for sequel, *result in shadow.sequels(actions[at])
                if result == [rewards[at].tolist(), done[at]]
                and sequel.shows(games.seat[at], games.observation[at], games.mask[at])
            ]
            assert agreeing, (at, shadow.referee.entries)
            shadows[at] = agreeing[0]
    assert ended >= 3
    arrays = games.observation, games.mask, rewards, done
    assert [each.dtype for each in arrays] == [np.float32, bool, np.float32, bool]


def test_every_question_has_the_referees_answers():
    regions = np.arange(len(QUESTIONS)) * 7 % len(SETUPS)
    games = Batch("forsooth", len(QUESTIONS))
    for actions in (regions, regions, len(SETUPS) + np.arange(len(QUESTIONS))):
        games.step(actions)
    for region, question, mask in zip(regions, QUESTIONS, games.mask, strict=True):
        said = {1674 + yes for yes in rules.answers(SETUPS[region], question)}
        assert set(mask.nonzero()[0]) == said


def mismatches(seed):
    games = Batch("faspeel", 4000, seed, target=1)
    for action in (1, 0, 17):  # seat 0 hides tails and comes near, and seat 1 shows heads
        games.step([action] * 4000)
    return games.step([29] * 4000)[0][:, 0]


def test_each_game_tosses_its_own_coins_and_a_seed_fixes_them():
    assert np.mean(mismatches(1) == 1) == pytest.approx(1 / 4, abs=0.02)
    assert mismatches(1).tolist() == mismatches(1).tolist() != mismatches(-2).tolist()


@pytest.mark.parametrize("name", ["faspeel", "forsooth"])
def test_a_pickled_batch_plays_on_alike_and_old_arrays_stay_as_they_were(name):
    games, dice = Batch(name, 50, seed=1), np.random.default_rng(1)
    games.step(any_legal(games, dice))
    kept = games.seat, games.observation, games.mask
    before, twin = copy.deepcopy(kept), pickle.loads(pickle.dumps(games))
    for _ in range(41):
        actions = any_legal(games, dice)
        np.testing.assert_equal(games.step(actions), twin.step(actions))
    np.testing.assert_equal(games.observation, twin.observation)
    np.testing.assert_equal(kept, before)


@pytest.mark.parametrize(
    ("actions", "error", "complaint"),
    [
        ([0, 29], parlour.IllegalMove, "Action 29 is not in the mask of game 1"),
        ([0, 30], parlour.InvalidInput, "no action 30"),
        ([0, -30], parlour.InvalidInput, "no action -30"),
        ([0], parlour.InvalidInput, "2 whole numbers"),
        ([0.0, 1.0], parlour.InvalidInput, "not float64"),
        ([True, False], parlour.InvalidInput, "not bool"),
        ([0, [1]], parlour.InvalidInput, "2 whole numbers"),
        (None, parlour.InvalidInput, "2 whole numbers"),
    ],
)
def test_a_bad_action_changes_no_game(actions, error, complaint):
    games, twin = Batch("faspeel", 2), Batch("faspeel", 2)
    games.mask[:] = True
    with pytest.raises(error, match=complaint):
        games.step(actions)
    for each in (games, twin):
        each.step(np.uint8([3, 4]))
    np.testing.assert_equal(games.observation, twin.observation)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"game": "munchausen"}, "no adapter"),
        ({"size": 0}, "1 to 1,048,576 games"),
        ({"size": 10**12}, "1 to 1,048,576 games"),
        ({"size": 2.5}, "not 2.5"),
        ({"seed": "one"}, "whole number"),
        ({"target": 0}, "at least 1"),
    ],
)
def test_a_bad_request_names_its_fault(arguments, complaint):
    with pytest.raises(parlour.InvalidInput, match=complaint):
        Batch(**{"game": "faspeel", "size": 4} | arguments)
