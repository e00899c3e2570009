"""The `parlour` command, with Fib in its catalogue."""

from parlour.cli import main
from parlour.games import CATALOGUE
from tests.fourth import fib

if __name__ == "__main__":
    CATALOGUE["fib"] = fib.GAME
    main()
