"""What Faspeel's points are worth in wins."""

from fractions import Fraction
from math import ceil, comb

from parlour.games.faspeel.state import Options

TWO_TAILS = Fraction(1, 4)


def bumper_chance(options: Options) -> Fraction:
    """The chance that a player wins by making every bump, when every bump is a mismatch."""
    wins = ceil(options.target / options.bumper_points)
    fatal = ceil(options.target / options.bumped_points)
    # The last toss is the bumper's, and the tosses that were lost fall anywhere before it.
    orders = sum(comb(wins - 1 + lost, lost) * TWO_TAILS**lost for lost in range(fatal))
    return (1 - TWO_TAILS) ** wins * orders
