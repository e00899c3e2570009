"""Steps a CPU-second, each with its observation and mask, beside OpenSpiel's C++ and Pgx.

Each contender first plays at random, and is timed on playing the same actions again, so that
choosing them is no part of the figure. New games and chance are, but do not count as steps.

Pgx brings JAX, so give it an environment of its own:

    python -m venv /tmp/pgx && /tmp/pgx/bin/pip install ".[research]" pgx
    /tmp/pgx/bin/python -m benchmarks.batch --pgx
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyspiel

from benchmarks.figures import print_rates
from parlour.adapters.batch import Batch
from parlour.adapters.pettingzoo import env

Chooser = Callable[[Any], Any]
"""From a mask to an action, or from many to many."""
Contender = Callable[[Chooser], int]
"""Plays from a fixed seed, and gives the number of steps."""

SINGLE_STEPS = 10_000
BATCH_STEPS = 150  # long enough for games to end and restart


def play_batch(game: str, size: int, choose: Chooser) -> int:
    games = Batch(game, size, seed=1)
    for _ in range(BATCH_STEPS):
        games.step(choose(games.mask))
    return size * BATCH_STEPS


def play_pettingzoo(game: str, choose: Chooser) -> int:
    environment = env(game)
    environment.reset(seed=1)
    for _ in range(SINGLE_STEPS):
        environment.step(choose(environment.last()[0]["action_mask"]))
        if any(environment.terminations.values()) or any(environment.truncations.values()):
            environment.reset()
    return SINGLE_STEPS


def play_liars_dice(choose: Chooser) -> int:
    game, steps = pyspiel.load_game("liars_dice"), 0
    while steps < SINGLE_STEPS:
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(steps % 6)
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(choose(state.legal_actions_mask()))
            steps += 1
    return steps


def pgx_leduc(size: int) -> Contender:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    game = pgx.make("leduc_holdem")
    start = jax.jit(jax.vmap(game.init))
    step = jax.jit(jax.vmap(auto_reset(game.step, game.init)))
    first, *keys = jax.random.split(jax.random.key(1), (BATCH_STEPS + 1, size))

    def play(choose: Chooser) -> int:
        state = start(first)
        for key in keys:
            state = step(state, choose(state.legal_action_mask), key)
        jax.block_until_ready(state)
        return size * BATCH_STEPS

    return play


def rehearse(contender: Contender) -> list[Any]:
    """The actions of its random play. This also builds its tables and compiles its code."""
    dice, actions = np.random.default_rng(1), []

    def choose(mask: Any) -> Any:
        mask = np.asarray(mask, bool)
        chosen = ((1 + dice.random(mask.shape, np.float32)) * mask).argmax(axis=-1)
        actions.append(chosen if chosen.ndim else int(chosen))
        return actions[-1]

    contender(choose)
    return actions


def rate(contender: Contender, actions: list[Any]) -> float:
    script, start = iter(actions), time.process_time()
    steps = contender(lambda mask: next(script))
    return steps / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--size", type=int, default=4096, help="games in a batch")
    parser.add_argument("--pgx", action="store_true", help="include Pgx's Leduc hold'em")
    arguments = parser.parse_args()
    contenders: dict[str, Contender] = {"OpenSpiel liars_dice": play_liars_dice}
    if arguments.pgx:
        contenders["Pgx leduc_holdem"] = pgx_leduc(arguments.size)
    yardsticks = {}
    for game in ("faspeel", "forsooth"):
        contenders[f"PettingZoo {game}"] = partial(play_pettingzoo, game)
        contenders[f"Batch {game}"] = partial(play_batch, game, arguments.size)
        yardsticks[f"Batch {game}"] = f"PettingZoo {game}"
    scripts = {name: rehearse(contender) for name, contender in contenders.items()}
    rounds = [
        {name: rate(contender, scripts[name]) for name, contender in contenders.items()}
        for _ in range(arguments.rounds)
    ]
    print_rates("steps/s", rounds, yardsticks)


if __name__ == "__main__":
    main()
