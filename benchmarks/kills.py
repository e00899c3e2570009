"""Kills a busy server again and again, and counts the moves that it lost or played twice.

python -m benchmarks.kills [--kills 100] [--db postgresql://…]
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.kills import FAULTS, run


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--db", help="a PostgreSQL URL; by default, a temporary SQLite file")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        tally = run(arguments.db or Path(folder, "parlour.db"), arguments.kills)
    for name, count in tally.items():
        print(f"{count:>9,}  {name}")
    sys.exit(any(tally[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
