"""Looks ahead to the next bump, against a rival who keeps to the habits seen so far.

Three things bear on that bump: the footing; whether we are `exposed`, with our secret the same
as their show; and whether we are `aimed`, with our show the same as our guess at their secret.
"""

from collections.abc import Callable
from functools import cache
from itertools import product
from typing import Literal

from parlour.games.faspeel.analysis.odds import Stakes
from parlour.games.faspeel.analysis.sightings import Footing, Kind

Choice = Literal["move", "flip", "bump", "expose", "shield"]
"""`expose` and `shield` are the changes that leave us exposed, and not."""

DELAY = 0.001
"""What a turn costs, in chance of winning, so that nobody is kept waiting for a crumb."""


class Plan:
    """Backward induction over so many `turns` of ours.

    `insight` is the chance that our guess is right. `odds(footing, after, exposed)` gives the
    chances that they move, flip, change and bump, `after` each kind of turn of ours.
    """

    def __init__(
        self,
        stakes: Stakes,
        insight: float,
        odds: Callable[[Footing, Kind, bool], list[float]],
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
        self._odds = cache(odds)
        positions = list(product(self._next, (False, True), (False, True)))
        # When time is up, we bump if we can, and otherwise come near and are bumped.
        self._later: dict[tuple[Footing, bool, bool], float] = {
            (footing, exposed, aimed): self._bumping[aimed]
            if footing == "near"
            else self._bumped[exposed]
            for footing, exposed, aimed in positions
        }
        for _ in range(turns - 1):
            self._later = {at: max(self.choices(*at).values()) for at in positions}

    def choices(self, footing: Footing, exposed: bool, aimed: bool) -> dict[Choice, float]:
        """Our chance of winning after each."""
        stay, step = self._next[footing]
        worth: dict[Choice, float] = {
            "move": self._reply(step, "move", exposed, aimed),
            "flip": self._reply(stay, "flip", exposed, not aimed),
            "expose": self._reply(stay, "change", True, aimed),
            "shield": self._reply(stay, "change", False, aimed),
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

    def _reply(self, footing: Footing, after: Kind, exposed: bool, aimed: bool) -> float:
        later = self._later
        stay, step = self._next[footing]
        move, flip, change, bump = self._odds(footing, after, exposed)
        return (
            move * later[step, exposed, aimed]
            + flip * later[stay, not exposed, aimed]
            + change * (later[stay, exposed, True] + later[stay, exposed, False]) / 2
            + bump * self._bumped[exposed]
            - DELAY
        )
