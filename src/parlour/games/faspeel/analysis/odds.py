"""What Faspeel's points are worth in wins."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, comb
from typing import Literal, NamedTuple

from parlour.games.faspeel.state import Options, has_showdown

TWO_TAILS = Fraction(1, 4)
_UPSET = float(TWO_TAILS)

# To bound the work, a distant target is brought this near to the leader, and to the laggard.
_FAR, _HOPELESS = 15, 28
# How often a player is taken to get the kind of bump that suits them best.
_GRIP = 0.7

DRAW = 0.5
"""What a stalemate is worth, as a shared win is."""

Rival = Literal["careless", "watchful"]
"""Whether the other player lets us choose how most bumps go, or gives nothing away."""


def bumper_chance(options: Options) -> Fraction:
    """The chance that a player wins by making every bump, when every bump is a mismatch."""
    wins = ceil(options.target / options.bumper_points)
    fatal = ceil(options.target / options.bumped_points)
    # The last toss is the bumper's, and the tosses that were lost fall anywhere before it.
    orders = sum(comb(wins - 1 + lost, lost) * TWO_TAILS**lost for lost in range(fatal))
    return (1 - TWO_TAILS) ** wins * orders


class Stakes(NamedTuple):
    """A player's chance of winning, after each way that the next bump might go."""

    match: float  # as the bumper
    bumping: float  # a mismatch, as the bumper
    matched: float  # as the bumped
    bumped: float  # a mismatch, as the bumped

    @property
    def bumps_to_match(self) -> bool:
        return self.match > self.bumping

    @property
    def lays_to_match(self) -> bool:
        return self.matched > self.bumped

    def of_bumping(self, chance_of_match: float) -> float:
        return chance_of_match * self.match + (1 - chance_of_match) * self.bumping

    def of_being_bumped(self, matching: bool) -> float:
        return self.matched if matching else self.bumped

    def of_showdown(self, forced: bool) -> float:
        """Either player can make a match an even chance, by tossing a coin."""
        return (self.match + self.bumping if forced else self.matched + self.bumped) / 2


class _Race(NamedTuple):
    match_points: int
    bumper_points: int
    bumped_points: int
    rival: Rival
    opener_forced: bool | None  # at a showdown, if there is one to be had


def stakes(options: Options, own: int, other: int, rival: Rival = "careless") -> Stakes:
    """For a player with `own` points against `other`."""
    points = options.match_points, options.bumper_points, options.bumped_points
    # Far from the end it is enough to count in the smallest award.
    unit = min(points) if options.target - max(own, other) > _FAR else 1
    needs = [ceil((options.target - score) / unit) for score in (own, other)]
    slack = max(min(needs) - _FAR, 0)
    need, rival_need = (min(each - slack, _HOPELESS) for each in needs)
    match, bumper, bumped = (round(each / unit) for each in points)
    exact = rival == "watchful" and has_showdown(options)
    opener_forced = (options.showdown or 0) % 2 == 0 if exact else None
    return _stakes(_Race(match, bumper, bumped, rival, opener_forced), need, rival_need)


@lru_cache(maxsize=8192)
def _stakes(race: _Race, need: int, rival_need: int) -> Stakes:
    def after(gain: int, rival_gain: int, opens: bool) -> float:
        return _prospects(race, need - gain, rival_need - rival_gain, opens)

    match, bumper, bumped, *_ = race
    return Stakes(
        match=after(match, match, False),
        bumping=(1 - _UPSET) * after(bumper, 0, False) + _UPSET * after(0, bumped, False),
        matched=after(match, match, True),
        bumped=(1 - _UPSET) * after(0, bumper, True) + _UPSET * after(bumped, 0, True),
    )


def _prospects(race: _Race, need: int, rival_need: int, opens: bool) -> float:
    if need <= 0 or rival_need <= 0:
        return 0 if need > 0 else 1 if rival_need > 0 else DRAW
    match, bumping, _, bumped = at_stake = _stakes(race, need, rival_need)
    if race.opener_forced is not None:
        # Either can keep away until the showdown, so its value is the exact value of the game.
        return at_stake.of_showdown(forced=opens == race.opener_forced)
    # A player can fix how a bump on their own secret goes, but must guess at the other's.
    if race.rival == "watchful":
        return min(max(match, bumped), max(min(match, bumping), DRAW))
    ways = match, bumped, (match + bumping) / 2
    return _GRIP * max(ways) + (1 - _GRIP) * sum(ways) / len(ways)
