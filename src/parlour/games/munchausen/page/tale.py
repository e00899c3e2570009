"""The tale in hand, as a page shows it."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from parlour.core.events import Event
from parlour.core.messages import Message
from parlour.games.munchausen import bots, events
from parlour.games.munchausen.state import Tale
from parlour.games.munchausen.text import deck
from parlour.games.munchausen.view import View

ASIDES = {"interrupted", "raised", "conceded", "stood_firm", "not_killed", "toasted", "insulted"}
"""The events that stand in the margin of the manuscript."""
BRIEF = 120
_LENGTHS = ((80, "short"), (170, "middling"), (400, "long"))


def under_way(view: View) -> Tale | None:
    return None if view.phase in ("prompting", "invited") else view.tale


def is_last(view: View) -> bool:
    """Whether no turn is left after the one in hand."""
    done = {*view.retired, *(told.teller for told in view.told)}
    return len(view.players) - len(done) <= 1


def subjects_told(view: View) -> dict[int, str]:
    """The subject of each seat whose tale was heard out or cut short."""
    heard = (told for told in view.told if told.ending in ("finished", "ousted"))
    return {told.teller: deck.worded(told.subject or "") for told in heard}


def to_be_toasted(view: View) -> int | None:
    """The teller who has just finished, until the next tale begins or the first vote is cast."""
    fresh = view.phase in ("prompting", "invited", "voting") and view.told and not view.voted
    return view.told[-1].teller if fresh and view.told[-1].ending == "finished" else None


def latest_passage(view: View) -> events.Narrated | None:
    passages = (event for event in reversed(view.log) if isinstance(event, events.Narrated))
    return next(passages) if view.tale and view.tale.passages else None


def brief(text: str) -> str:
    """Enough to recall something that is given in full elsewhere."""
    most = BRIEF * len(text) // max(_width(text), 1)
    return text if len(text) <= most or isinstance(text, Message) else f"{text[:most]}…"


def is_english(words: str, level: str | None, by_house: bool) -> bool:
    """The house knows no other language, but the guided game's lines are worded for the reader."""
    return (by_house or level in bots.LEVELS) and not isinstance(words, Message)


def length_of(text: str) -> str:
    """A class, by which a television sets type small enough for all of a text to fit."""
    return next((name for most, name in _LENGTHS if _width(text) <= most), "endless")


def _width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def reveal(fresh: Iterable[Event]) -> events.HandsShown | events.Voted | None:
    """The latest of these events that deserves a pause: a clash, or the vote that decides."""
    shown = vote = None
    for event in fresh:
        if isinstance(event, events.HandsShown):
            shown = event
        elif isinstance(event, events.Voted):
            vote = event
        elif event.type == "ended":
            return shown or vote
    return shown
