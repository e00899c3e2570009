"""What a game may add to its rules, and what each such part must offer.

A part is usually a module. mypy checks it where the game hands it over.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from parlour.core.hosting import Hosting
from parlour.core.own_types import MoveIn, OptionsIn, StateIn, ViewIn
from parlour.core.parts.encoding import Batch, Encoding
from parlour.core.parts.laboratory import Briefing, Scoring
from parlour.core.parts.table import (
    Bots,
    Clock,
    Coach,
    Deck,
    GameSoFar,
    Guide,
    Level,
    Page,
    Puzzles,
    Review,
    Speech,
    Terminal,
)

__all__ = [
    "Batch", "Bots", "Briefing", "Clock", "Coach", "Deck", "Encoding", "GameSoFar", "Guide",
    "Level", "Page", "Parts", "Puzzles", "Review", "Scoring", "Speech", "Terminal",
]  # fmt: skip


def _none() -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class Parts(Generic[StateIn, MoveIn, ViewIn, OptionsIn]):
    """Each loads its part when called, so that refereeing a game never pays for studying it."""

    hosting: Callable[[], Hosting[StateIn, ViewIn, OptionsIn]] = Hosting
    clock: Callable[[], Clock[StateIn, OptionsIn] | None] = _none
    deck: Callable[[], Deck | None] = _none
    bots: Callable[[], Bots[ViewIn] | None] = _none
    page: Callable[[], Page | None] = _none
    guide: Callable[[], Guide[ViewIn] | None] = _none
    puzzles: Callable[[], Puzzles | None] = _none
    speech: Callable[[], Speech[StateIn, OptionsIn] | None] = _none
    terminal: Callable[[], Terminal[ViewIn] | None] = _none
    briefing: Callable[[], Briefing[ViewIn]] = Briefing
    review: Callable[[], Review[StateIn, ViewIn] | None] = _none
    coach: Callable[[], Coach[StateIn, ViewIn] | None] = _none
    scoring: Callable[[], Scoring[StateIn, MoveIn, ViewIn, OptionsIn]] = Scoring
    encoding: Callable[[], Encoding[ViewIn, OptionsIn] | None] = _none
    batch: Callable[[], Batch[OptionsIn] | None] = _none
