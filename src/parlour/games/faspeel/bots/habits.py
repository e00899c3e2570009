"""How a rival takes their turns, and how far they go by our cover and our last turn."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from operator import add
from typing import NamedTuple, get_args

from parlour.games.faspeel.analysis.odds import stakes
from parlour.games.faspeel.analysis.sightings import Footing, Kind, Turn
from parlour.games.faspeel.state import Options

KINDS: tuple[Kind, ...] = get_args(Kind)

# How many turns' worth of evidence it takes to shift each expectation.
_EVEN_HANDED = 1.5  # that each kind of turn is as likely as another
_HEEDLESS = 4  # that what we say and do makes no difference
_MANY = 16  # that they will bump some time, and will not run for ever

_TURNS_A_SLIP = 16  # one who slips more often than this has no method

_FOOTINGS = get_args(Footing)
_THREATS = ("near", "flip"), ("waiting", "flip")  # our flip, with a bump to follow


class Habit(NamedTuple):
    """`content`: if our cover told the truth, a bump would have gone the way that suits them."""

    kind: Kind
    footing: Footing
    after: Kind
    content: bool


@lru_cache(maxsize=4096)  # every decision goes over the same turns again
def habit(turn: Turn, options: Options) -> Habit:
    content = turn.showing_their_cover == stakes(options, *turn.scores).bumps_to_match
    return Habit(turn.kind, turn.footing, turn.after, content)


class Habits:
    def __init__(self, seen: Iterable[Habit]) -> None:
        self._counts: dict[Hashable, list[int]] = defaultdict(lambda: [0] * len(KINDS))
        for (kind, footing, after, content), times in Counter(seen).items():
            for setting in (footing, (footing, after), (footing, content)):
                self._counts[setting][KINDS.index(kind)] += times

    def odds(self, footing: Footing, after: Kind, content: bool) -> list[float]:
        """The chance of each of `KINDS` on their next turn.

        A game is too short to show every pair of circumstances, so each is weighed by itself.
        """
        usual = self._usual(footing)
        prompted, persuaded = self._counts[footing, after], self._counts[footing, content]
        return _shares(
            (one + _HEEDLESS * share) * (other + _HEEDLESS * share) / share if share else 0
            for share, one, other in zip(usual, prompted, persuaded, strict=True)
        )

    @property
    def lurking(self) -> bool:
        """They wait to be approached and then pounce, so we will seldom be the one to bump."""
        (comes_near, *_), (*_, pounces) = self._usual("away"), self._usual("near")
        return comes_near < 0.2 and pounces > 0.35

    @property
    def bumping(self) -> bool:
        return self._count("bump", "near") > 0

    @property
    def passive(self) -> bool:
        """They have let many chances to bump go by, and taken none."""
        return not self.bumping and self._count(None, "near") >= _MANY

    @property
    def fleeing(self) -> bool:
        """They step away far more often than not."""
        return 2 * self._count("move", "near") >= self._count(None, "near") + _MANY

    @property
    def watchful(self) -> bool:
        """They keep laying their secret again: on most turns, or when a flip threatens it."""
        return any(
            2 * self._count("change", *settings) > self._count(None, *settings) + 2
            for settings in (_FOOTINGS, _THREATS)
        )

    @property
    def lapsing(self) -> bool:
        """They have left a threatened secret as it was."""
        return self._count("flip", *_THREATS) + self._count("move", *_THREATS) > 0

    @property
    def methodical(self) -> bool:
        """With few slips, they keep to one kind of turn while away and mend a threatened secret."""
        away = self._counts["away"]
        slips = sum(away) - max(away) + self._count("flip", *_THREATS)
        return _TURNS_A_SLIP * slips <= self._count(None, "away", *_THREATS)

    def _count(self, kind: Kind | None, *settings: Hashable) -> int:
        """Their turns of one kind, or of any."""
        rows = (self._counts[setting] for setting in settings)
        return sum(row[KINDS.index(kind)] if kind else sum(row) for row in rows)

    def _usual(self, footing: Footing) -> list[float]:
        even = [_EVEN_HANDED * (kind != "bump" or footing == "near") for kind in KINDS]
        return _shares(map(add, self._counts[footing], even))


def _shares(weights: Iterable[float]) -> list[float]:
    total = sum(weights := list(weights))
    return [weight / total for weight in weights]
