"""Decisions a CPU-second in random play, beside OpenSpiel's and PettingZoo's own Python games.

Each contender lists the legal moves, picks one evenly and plays it, new games and chance
included; chance's moves are not counted. They take turns in short rounds, so that a busy machine
slows all alike. PettingZoo's tic-tac-toe needs pygame.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import open_spiel.python.games  # noqa: F401 (registers python_kuhn_poker)
import pyspiel
from pettingzoo.classic import tictactoe_v3

import parlour
import parlour.adapters.openspiel
from benchmarks.figures import print_rates
from parlour.adapters.pettingzoo import env
from parlour.core.moves import Resign

Contender = Callable[[Random], int]
"""Plays one game, and gives the number of decisions in it."""

KUHN, TICTACTOE = "OpenSpiel python_kuhn_poker", "PettingZoo tictactoe_v3"


def play_match(game: str, dice: Random) -> int:
    match = parlour.new(game, ["North", "South"], seed=dice.getrandbits(32))
    decisions = 0
    while waiting_on := match.waiting_on:
        moves = match.legal_moves(waiting_on[0])
        while isinstance(move := dice.choice(moves), Resign):
            pass
        match.play(waiting_on[0], move)
        decisions += 1
    return decisions


def play_openspiel(game: Any, dice: Random) -> int:
    state = game.new_initial_state()
    decisions = 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(dice.choice(state.chance_outcomes())[0])
        else:
            state.apply_action(dice.choice(state.legal_actions()))
            decisions += 1
    return decisions


def play_pettingzoo(environment: Any, dice: Random) -> int:
    environment.reset(seed=dice.getrandbits(32))
    decisions = 0
    for _ in environment.agent_iter():
        observation, _, terminated, truncated, _ = environment.last()
        if terminated or truncated:
            environment.step(None)
        else:
            environment.step(dice.choice(observation["action_mask"].nonzero()[0].tolist()))
            decisions += 1
    return decisions


def contenders() -> dict[str, tuple[Contender, str]]:
    """Each by name, with the name of its yardstick."""
    entries: dict[str, tuple[Contender, str]] = {
        KUHN: (partial(play_openspiel, pyspiel.load_game("python_kuhn_poker")), KUHN),
        TICTACTOE: (partial(play_pettingzoo, tictactoe_v3.env()), TICTACTOE),
    }
    for game in ("faspeel", "forsooth"):
        spiel = pyspiel.load_game(f"parlour_{game}")
        entries[f"Match {game}"] = partial(play_match, game), KUHN
        entries[f"OpenSpiel {game}"] = partial(play_openspiel, spiel), KUHN
        entries[f"PettingZoo {game}"] = partial(play_pettingzoo, env(game)), TICTACTOE
    return entries


def rate(contender: Contender, dice: Random, seconds: float) -> float:
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        decisions += sum(contender(dice) for _ in range(10))
    return decisions / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.3, help="of CPU, a contender a round")
    arguments = parser.parse_args()
    entries, dice = contenders(), Random(1)
    rounds = [
        {name: rate(contender, dice, arguments.seconds) for name, (contender, _) in entries.items()}
        for _ in range(arguments.rounds)
    ]
    yardsticks = {name: other for name, (_, other) in entries.items() if other != name}
    print_rates("decisions/s", rounds, yardsticks)


if __name__ == "__main__":
    main()
