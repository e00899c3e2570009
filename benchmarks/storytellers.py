"""How often a person's tale wins against three house tellers. It takes a number of games."""

import sys

from tests.games.munchausen.visitors import PLAIN, TALES, visit

TOLD = ("plain", "Polish", "Japanese", "off the subject", "mash")

if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 200)
    visits = {name: {"passages": TALES[name]} for name in TOLD}
    visits["wagers ignored"] = {"passages": PLAIN, "careful": False}
    visits["told aloud"] = {"passages": (), "careful": False, "telling": "spoken"}
    for name, how in visits.items():
        print(f"{name:16} {sum(visit(seed, **how) for seed in seeds) / len(seeds):.0%}", flush=True)
