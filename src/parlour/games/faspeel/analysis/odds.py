"""What Faspeel's points are worth in wins."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, comb
from typing import Literal, NamedTuple

from parlour.games.faspeel.state import Options

TWO_TAILS = Fraction(1, 4)
_UPSET = float(TWO_TAILS)

# To bound the work, a distant target is brought this near to the leader, and to the laggard.
_FAR, _HOPELESS = 15, 28
# How often a player is taken to get the kind of bump that suits them best.
_GRIP = 0.7

DRAW = 0.5
"""What a stalemate is worth, as a shared win is."""

Rival = Literal["careless", "lurking", "passive", "watchful", "elusive"]
"""What the other player is expected to be like for the rest of the game.

    careless   lets us choose how most bumps go
    lurking    is careless, but seldom lets us be the one to bump
    passive    is careless and never bumps, so a draw is always to be had
    watchful   makes every bump go as badly for us as they can
    elusive    is watchful, and also runs away when behind
"""


def bumper_chance(options: Options) -> Fraction:
    """The chance that a player wins by making every bump, when every bump is a mismatch."""
    wins = ceil(options.target / options.bumper_points)
    fatal = ceil(options.target / options.bumped_points)
    # The last toss is the bumper's, and the tosses that were lost fall anywhere before it.
    orders = sum(comb(wins - 1 + lost, lost) * TWO_TAILS**lost for lost in range(fatal))
    return (1 - TWO_TAILS) ** wins * orders


class Stakes(NamedTuple):
    """A player's rough chance of winning, after each way that the next bump might go."""

    match: float
    bumping: float  # a mismatch, as the bumper
    bumped: float  # a mismatch, as the bumped

    @property
    def bumps_to_match(self) -> bool:
        return self.match > self.bumping

    @property
    def lays_to_match(self) -> bool:
        return self.match > self.bumped

    def of_bumping(self, chance_of_match: float) -> float:
        return chance_of_match * self.match + (1 - chance_of_match) * self.bumping

    def of_being_bumped(self, matching: bool) -> float:
        return self.match if matching else self.bumped


class _Race(NamedTuple):
    match_points: int
    bumper_points: int
    bumped_points: int
    rival: Rival


def stakes(options: Options, own: int, other: int, rival: Rival = "careless") -> Stakes:
    """For a player with `own` points against `other`."""
    points = options.match_points, options.bumper_points, options.bumped_points
    # Far from the end it is enough to count in the smallest award.
    unit = min(points) if options.target - max(own, other) > _FAR else 1
    needs = [ceil((options.target - score) / unit) for score in (own, other)]
    slack = max(min(needs) - _FAR, 0)
    need, rival_need = (min(each - slack, _HOPELESS) for each in needs)
    match, bumper, bumped = (round(each / unit) for each in points)
    return _stakes(_Race(match, bumper, bumped, rival), need, rival_need)


@lru_cache(maxsize=1024)
def _stakes(race: _Race, need: int, rival_need: int) -> Stakes:
    def after(gain: int, rival_gain: int) -> float:
        return _prospects(race, need - gain, rival_need - rival_gain)

    match, bumper, bumped, _ = race
    return Stakes(
        match=after(match, match),
        bumping=(1 - _UPSET) * after(bumper, 0) + _UPSET * after(0, bumped),
        bumped=(1 - _UPSET) * after(0, bumper) + _UPSET * after(bumped, 0),
    )


@lru_cache(maxsize=8192)
def _prospects(race: _Race, need: int, rival_need: int) -> float:
    if need <= 0 or rival_need <= 0:
        return 0 if need > 0 else 1 if rival_need > 0 else DRAW
    match, bumping, bumped = _stakes(race, need, rival_need)
    # A player can fix how a bump on their own secret goes, but must guess at the other's.
    being_bumped = max(match, bumped)
    if race.rival == "elusive":
        return min(being_bumped, DRAW)
    if race.rival == "watchful":
        return min(being_bumped, max(min(match, bumping), DRAW))
    guessing = (match + bumping) / 2
    if race.rival == "passive":
        return max(guessing, DRAW)
    ways = (match, bumped) if race.rival == "lurking" else (match, bumped, guessing)
    return _GRIP * max(ways) + (1 - _GRIP) * sum(ways) / len(ways)
