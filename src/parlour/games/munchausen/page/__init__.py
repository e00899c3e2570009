"""What Baron Munchausen's templates need beyond the view."""

from parlour.core.events import Event
from parlour.games.munchausen import moves
from parlour.games.munchausen.analysis.souvenir import souvenir, toast_to_winners
from parlour.games.munchausen.page import dock, guide, tale
from parlour.games.munchausen.rules import dealt_purse
from parlour.games.munchausen.text import cards, lines, places, titles
from parlour.games.munchausen.text.death import OF_DEATH
from parlour.games.munchausen.text.deck import worded as subject
from parlour.games.munchausen.text.deeds import deed, quoted, words_of
from parlour.games.munchausen.text.titles import style

__all__ = [
    "OF_DEATH", "cards", "dealt_purse", "deed", "dock", "guide", "lines", "moves",
    "places", "quoted", "souvenir", "stream_of", "style", "subject", "tale", "titles",
    "toast_to_winners", "words_of",
]  # fmt: skip

_UNWRITTEN = {"threw", "polled", "proposed", "ended"}


def stream_of(event: Event) -> str | None:
    return None if event.type in _UNWRITTEN else "manuscript"
