"""OpenSpiel's own IS-MCTS plays a short game of Faspeel against Parlour's bots.

python examples/openspiel_ismcts.py [GAMES] [SIMULATIONS]
"""

import sys

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import parlour
import parlour.adapters.openspiel  # registers the games

GAME = pyspiel.load_game("parlour_faspeel", {"target": 3, "stalemate": 20})


def play(level, searcher_seat, simulations, seed):
    """The searcher's return from one game: 1, 0 or -1."""
    dice = np.random.RandomState(seed)
    rollouts = mcts.RandomRolloutEvaluator(random_state=dice)
    # The Python IS-MCTS: the C++ one crashes on games written in Python.
    searcher = ismcts.ISMCTSBot(GAME, rollouts, 1.0, simulations, random_state=dice)
    searcher.set_resampler(lambda state, seat: state.resample_from_infostate(seat, dice.uniform))
    bot = parlour.bot("faspeel", level, seed)

    state = GAME.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            actions, odds = zip(*state.chance_outcomes(), strict=True)
            action = dice.choice(actions, p=odds)
        elif state.current_player() == searcher_seat:
            action = searcher.step(state)
        else:
            action = state.action_for(bot.choose(state.view(state.current_player())))
        state.apply_action(action)
    return state.returns()[searcher_seat]


def main(games=10, simulations=100):
    for level in ("random", "normal"):
        returns = [play(level, number % 2, simulations, number) for number in range(games)]
        won, drawn, lost = map(returns.count, (1, 0, -1))
        print(f"IS-MCTS against {level}: {won} won, {drawn} drawn, {lost} lost")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
