"""Looks ahead to the next bump, against a rival who keeps to the habits seen so far.

Three things bear on that bump: the footing; whether we are `exposed`, with our secret the same
as their show; and whether we are `aimed`, with our show the same as our guess at their secret.
"""

from collections.abc import Callable
from itertools import product
from typing import Literal

from parlour.games.faspeel.odds import Stakes
from parlour.games.faspeel.sightings import Footing

Choice = Literal["move", "flip", "bump", "expose", "shield"]
"""`expose` and `shield` are the changes that leave us exposed, and not."""

DELAY = 0.001
"""What a turn costs, in chance of winning, so that nobody is kept waiting for a crumb."""

_Position = tuple[Footing, bool, bool]


class Plan:
    """Backward induction over so many `turns` of ours.

    `insight` is the chance that our guess is right. `odds(footing, exposed)` gives the chances
    that they move, flip, change and bump.
    """

    def __init__(
        self,
        stakes: Stakes,
        insight: float,
        odds: Callable[[Footing, bool], list[float]],
        arrival: Footing,
        turns: int,
    ) -> None:
        self._bumped = {exposed: stakes.of_being_bumped(exposed) for exposed in (False, True)}
        self._bumping = {True: stakes.of_bumping(insight), False: stakes.of_bumping(1 - insight)}
        # The other player's footing after this one stays put, and after this one moves.
        self._next: dict[Footing, tuple[Footing, Footing]] = {
            "away": ("away", arrival),
            "near": ("near", "away"),
            arrival: ("near", "away"),
        }
        self._odds = {at: odds(*at) for at in product(self._next, (False, True))}
        positions = list(product(self._next, (False, True), (False, True)))
        # When time is up, the bump may fall to either player.
        self._on_their_turn = {
            (footing, exposed, aimed): (self._bumping[aimed] + self._bumped[exposed]) / 2
            for footing, exposed, aimed in positions
        }
        for _ in range(turns):
            on_ours = {at: max(self.choices(*at).values()) for at in positions}
            self._on_their_turn = {at: self._reply(on_ours, *at) for at in positions}

    def choices(self, footing: Footing, exposed: bool, aimed: bool) -> dict[Choice, float]:
        """Our chance of winning after each."""
        after = self._on_their_turn
        stay, step = self._next[footing]
        worth: dict[Choice, float] = {
            "move": after[step, exposed, aimed] - DELAY,
            "flip": after[stay, exposed, not aimed] - DELAY,
            "expose": after[stay, True, aimed] - DELAY,
            "shield": after[stay, False, aimed] - DELAY,
        }
        if footing == "near":
            worth["bump"] = self._bumping[aimed]
        return worth

    def rearrangements(self, aimed: bool) -> dict[Choice, float]:
        """The same for the change after a bump, which is followed by a turn of ours."""
        return {
            "expose": max(self.choices("away", True, aimed).values()),
            "shield": max(self.choices("away", False, aimed).values()),
        }

    def _reply(
        self, after: dict[_Position, float], footing: Footing, exposed: bool, aimed: bool
    ) -> float:
        stay, step = self._next[footing]
        move, flip, change, bump = self._odds[footing, exposed]
        return (
            move * after[step, exposed, aimed]
            + flip * after[stay, not exposed, aimed]
            + change * (after[stay, exposed, True] + after[stay, exposed, False]) / 2
            + bump * self._bumped[exposed]
        )
