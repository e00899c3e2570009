"""Learns Faspeel from a sparring partner, with NumPy alone, and then sits in the arena.

python train_faspeel.py [ROUNDS]
parlour arena faspeel train_faspeel:Pupil easy --deals 200
"""

import sys

import numpy as np

from parlour.adapters import move_for, observe
from parlour.adapters.batch import Batch

FILE = "pupil.npz"
GAMES, STEPS, HIDDEN, RATE = 512, 16, 48, 0.01
FADE = 0.6  # how much of what follows a move is put down to it
CURIOSITY = 0.003  # the reward for keeping choices open
SEATS = np.arange(GAMES) % 2  # the pupil's

# The partner plays at random and, like most beginners, never lies.
MOVES = [move_for("faspeel", action) for action in range(30)]
PARTNER = np.array([(m.cover == m.secret) / 4 if hasattr(m, "secret") else 1 for m in MOVES])


def features(observation):
    """What matters in an observation, from -1 to 1. docs/adapters.md has its layout."""
    flags = 2 * observation.T - 1
    phase, own, other = observation.T[2:5], flags[8:22], flags[86:100]
    show, secret, score = own[5], own[11], own[13]
    their_show, their_cover, their_score = other[5], other[7], other[13]
    near = np.abs(own[1:5] - other[4:0:-1]).max(axis=0) - 1  # not in opposite corners
    standing = score, their_score, np.sign(score - their_score)
    coins = their_show, show * their_cover, secret * their_show
    return np.column_stack([*phase, *standing, near, *coins])


def think(weights, observation, mask):
    """What goes into each layer, the chance of each action, and the expected reward."""
    seen = features(observation)
    hidden = np.maximum(seen @ weights[0], 0)
    out = hidden @ weights[1]
    odds = np.exp(out[:, :-1].clip(-30, 30)) * mask
    return seen, hidden, odds / odds.sum(axis=1, keepdims=True), out[:, -1]


def draw(odds, dice):
    return (odds / dice.exponential(size=odds.shape)).argmax(axis=1)


def gradient(weights, games, dice):
    """Actor-critic, over the next few steps of every game."""
    steps = []
    for _ in range(STEPS):
        mine = games.seat == SEATS
        seen, hidden, odds, value = think(weights, games.observation, games.mask)
        actions = draw(np.where(mine[:, None], odds, PARTNER * games.mask), dice)
        rewards, done = games.step(actions)
        steps.append((mine, seen, hidden, odds, value, actions, rewards[range(GAMES), SEATS], done))
    slopes, later = [0, 0], np.full(GAMES, np.nan)  # unknown, until the pupil's last move
    for mine, seen, hidden, odds, value, actions, reward, done in reversed(steps):
        later = np.where(done, reward, later)
        surprise = np.nan_to_num(later - value)[:, None]
        later = np.where(mine, value + FADE * surprise[:, 0], later)
        doubt = -odds * np.log(odds + 1e-9)
        push = surprise * (np.eye(len(MOVES))[actions] - odds)
        push += CURIOSITY * (doubt - odds * doubt.sum(axis=1, keepdims=True))
        push = np.hstack([push, surprise], dtype=np.float32) * mine[:, None]
        slopes[0] += seen.T @ (push @ weights[1].T * (hidden > 0))
        slopes[1] += hidden.T @ push
    return slopes


def train(rounds=600):
    dice, games = np.random.default_rng(1), Batch("faspeel", GAMES, seed=1)
    shapes = (features(games.observation).shape[1], HIDDEN), (HIDDEN, len(MOVES) + 1)
    weights, scales = [np.float32(dice.normal(0, 0.1, shape)) for shape in shapes], [0, 0]
    for number in range(rounds):
        for layer, slope in enumerate(gradient(weights, games, dice)):  # RMSProp
            scales[layer] = 0.9 * scales[layer] + 0.1 * slope**2
            weights[layer] += RATE * (1 - number / rounds) * slope / np.sqrt(scales[layer] + 1e-8)
    np.savez(FILE, *weights)


class Pupil:
    def __init__(self, seed=None):
        self.weights, self.dice = [*np.load(FILE).values()], np.random.default_rng(seed)

    def choose(self, view):
        if view.seat not in view.waiting_on:
            return None
        seen = observe(view)
        *_, odds, _ = think(self.weights, seen["observation"][None], seen["action_mask"][None])
        return move_for("faspeel", draw(odds, self.dice)[0])


if __name__ == "__main__":
    train(*map(int, sys.argv[1:]))
