"""Prints how well the bots play, with 95% intervals. Exits 1 if a target is missed."""

import argparse
import sys

from benchmarks import faspeel_strength, forsooth_strength

MEASURES = {"forsooth": forsooth_strength.figures, "faspeel": faspeel_strength.figures}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="games a figure (default 2000)")
    parser.add_argument("--only", choices=MEASURES, help="measure one game's bots")
    arguments = parser.parse_args()
    if arguments.games < 2:
        parser.error("an interval needs at least 2 games")
    all_met = True
    for game in [arguments.only] if arguments.only else MEASURES:
        print(game.title(), flush=True)
        for figure in MEASURES[game](arguments.games):
            print(f"  {figure}", flush=True)
            all_met &= figure.met
    sys.exit(0 if all_met else 1)


if __name__ == "__main__":
    main()
