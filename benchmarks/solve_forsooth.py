"""Finds how many turns always suffice to name Forsooth's coins, and shows that fewer cannot."""

import sys
from time import process_time

from benchmarks.forsooth_solver import Solver
from parlour.games.forsooth import rules
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.knowledge import ANYTHING, LIVES, PLACED, Knowledge
from parlour.games.forsooth.moves import Guess, Setup

STARTS = {
    "With the queen's home known": LIVES["queen", "mountain"],
    "With the king's home known": LIVES["king", "mountain"],
    "With nothing known": ANYTHING,
}


def wins(solver: Solver, region: Setup, known: Knowledge, turns: int) -> bool:
    """Whether the solver's plan finds `region`'s coins in time, whatever the referee allows."""
    move = solver.plan(known, turns)
    if move is None:
        return False
    if isinstance(move, Guess):
        missed = known & ~PLACED[move.coins]
        return move.coins == region.coins or wins(solver, region, missed, turns - 1)
    return all(
        wins(solver, region, known & knowledge.if_answered(move, yes), turns - 1)
        for yes in rules.answers(region, move)
    )


def main() -> None:
    for name, known in STARTS.items():
        solver, start = Solver(), process_time()
        turns = solver.fewest_turns(known)
        cost = f"{solver.positions:,} positions, {process_time() - start:.1f} s of CPU"
        regions = knowledge.setups(known)
        if not all(wins(solver, region, known, turns) for region in regions):
            sys.exit(f"{name}, the plan for {turns} turns fails when it is played.")
        print(f"{name}, {turns} turns always suffice and {turns - 1} cannot ({cost}).")
        print(f"  The plan won against all {len(regions)} set-ups and every answer of the king's.")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
