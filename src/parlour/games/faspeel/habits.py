"""How a rival takes their turns, and whether they go by what our message tells them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, get_args

from parlour.games.faspeel.odds import stakes
from parlour.games.faspeel.sightings import Footing, Kind, Turn
from parlour.games.faspeel.state import Options

KINDS: tuple[Kind, ...] = get_args(Kind)

# How many turns' worth of evidence it takes to shift each expectation.
_EVEN_HANDED = 1.5  # that each kind of turn is as likely as another
_HEEDLESS = 4  # that our message makes no difference


class Habit(NamedTuple):
    """`content`: if our cover told the truth, a bump would have gone the way that suits them."""

    kind: Kind
    footing: Footing
    content: bool


def habit(turn: Turn, options: Options) -> Habit:
    content = turn.showing_their_cover == stakes(options, *turn.scores).bumps_to_match
    return Habit(turn.kind, turn.footing, content)


class Habits:
    def __init__(self, seen: Iterable[Habit]) -> None:
        self._seen = Counter[tuple[Kind, Footing, bool]](seen)

    def odds(self, footing: Footing, content: bool) -> list[float]:
        """The chance of each of `KINDS` on their next turn."""
        alike = [self._seen[kind, footing, content] for kind in KINDS]
        overall = [
            count + self._seen[kind, footing, not content] + _EVEN_HANDED
            if kind != "bump" or footing == "near"
            else 0
            for kind, count in zip(KINDS, alike, strict=True)
        ]
        return [
            (count + _HEEDLESS * usual / sum(overall)) / (sum(alike) + _HEEDLESS)
            for count, usual in zip(alike, overall, strict=True)
        ]
