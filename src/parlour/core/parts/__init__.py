"""What a game may add to its rules, and what each such part must offer.

A part is usually a module. Its views, states and options are the game's own types, so they are
`Any` here; mypy checks the rest where the game hands its parts over.
"""

from collections.abc import Callable
from dataclasses import dataclass

from parlour.core.hosting import Hosting
from parlour.core.parts.deck import Deck
from parlour.core.parts.encoding import Encoding
from parlour.core.parts.laboratory import Briefing, Scoring
from parlour.core.parts.puzzles import Puzzles
from parlour.core.parts.table import Bots, Clock, Guide, Page, Review, Speech, Terminal

__all__ = [
    "Bots",
    "Briefing",
    "Clock",
    "Deck",
    "Encoding",
    "Guide",
    "Page",
    "Parts",
    "Puzzles",
    "Review",
    "Scoring",
    "Speech",
    "Terminal",
]


def _none() -> None:
    return None


@dataclass(frozen=True, kw_only=True)
class Parts:
    """Each loads its part when called, so that refereeing a game never pays for studying it."""

    hosting: Callable[[], Hosting] = Hosting
    clock: Callable[[], Clock | None] = _none
    deck: Callable[[], Deck | None] = _none
    bots: Callable[[], Bots | None] = _none
    page: Callable[[], Page | None] = _none
    guide: Callable[[], Guide | None] = _none
    puzzles: Callable[[], Puzzles | None] = _none
    speech: Callable[[], Speech | None] = _none
    terminal: Callable[[], Terminal | None] = _none
    briefing: Callable[[], Briefing | None] = _none
    review: Callable[[], Review | None] = _none
    scoring: Callable[[], Scoring | None] = _none
    encoding: Callable[[], Encoding | None] = _none
