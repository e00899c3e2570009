"""How a rival takes their turns."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property
from random import Random
from typing import get_args

from parlour.games.faspeel.analysis.sightings import Footing, Kind, TurnTaken

_KINDS: tuple[Kind, ...] = get_args(Kind)


class Habits:
    def __init__(self, seen: Iterable[TurnTaken]) -> None:
        self._counts: dict[Hashable, Counter[Kind]] = defaultdict(Counter)
        for (kind, footing, after, ahead, showing_our_cover), times in Counter(seen).items():
            # A match suits whoever is ahead, so this is whether our cover promised what they want.
            tempted = (footing, "tempted", showing_our_cover == ahead)
            threatened = ("threatened", after == "flip" and footing != "away" and kind != "bump")
            placed = footing, (footing, after), (footing, ahead)
            for setting in ("any", *placed, tempted, threatened):
                self._counts[setting][kind] += times

    def odds(self, footing: Footing, after: Kind, ahead: bool) -> list[float]:
        """The chance that their next turn is a move, a flip, a change and a bump.

        A game is too short to show every pair of circumstances, so each is weighed by itself.
        """
        usual, prompted, placed = (
            self._counts[setting] for setting in (footing, (footing, after), (footing, ahead))
        )
        # The turns of evidence that it takes to shift an expectation. Method shows soonest.
        doubt = 1 if self.watchful else 6
        kinds = _KINDS if footing == "near" else _KINDS[:-1]
        shares = _shares([usual[kind] + doubt for kind in kinds])
        weights = [
            (prompted[kind] / share + 2 * doubt) * (placed[kind] + 2 * doubt * share)
            for kind, share in zip(kinds, shares, strict=True)
        ]
        return _shares(weights + [0] * (footing != "near"))

    def eagerness(self, tempted: bool, dice: Random) -> float:
        """A guess at how often they bump when our cover has, or has not, `tempted` them."""
        turns = self._counts["near", "tempted", tempted]
        return dice.betavariate(1 + turns["bump"], 3 + turns.total() - turns["bump"])

    @property
    def credulous(self) -> bool:
        """They have bumped whenever our cover tempted them, and at no other time."""
        cold, tempted = (self._counts["near", "tempted", each] for each in (False, True))
        return tempted.total() == tempted["bump"] > 1 and cold.total() > cold["bump"] == 0

    @cached_property
    def watchful(self) -> bool:
        """They keep laying their secret again: on most turns, or when a flip threatens it."""
        settings = self._counts["any"], self._counts["threatened", True]
        return any(2 * turns["change"] > turns.total() + 2 for turns in settings)


def _shares(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]
