"""The tale in hand, as a page shows it."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from parlour.core.events import Event
from parlour.core.messages import Message
from parlour.games.munchausen import bots, events
from parlour.games.munchausen.text import deck
from parlour.games.munchausen.view import View

ASIDES = {"interrupted", "raised", "conceded", "stood_firm", "not_killed", "toasted", "insulted"}
"""The events that stand in the margin of the manuscript."""
_NEWS = {"conceded", "not_killed", "toasted", "motion_settled", "apologised", "duel_ended"}
BRIEF = 120
_LENGTHS = ((80, "short"), (170, "middling"), (400, "long"))


def is_last(view: View) -> bool:
    """Whether no turn is left after the one in hand."""
    done = {*view.retired, *(told.teller for told in view.told)}
    return len(view.players) - len(done) <= 1


def subjects_told(view: View) -> dict[int, str]:
    """The subject of each seat whose tale was heard out or cut short."""
    heard = (told for told in view.told if told.ending in ("finished", "ousted"))
    return {told.teller: deck.worded(told.subject or "") for told in heard}


def just_told(view: View) -> bool:
    """Whether the company is between tales, or voting, with a tale that it could quote."""
    return view.phase in ("prompting", "invited", "voting") and bool(subjects_told(view))


def news(view: View) -> Event | None:
    """The last event, if the show would not otherwise tell of it."""
    match view.log[-1] if view.log else None:
        case None | events.Narrated() | events.Interrupted() | events.Conceded(_, _, True, None):
            return None
        case last:
            return last if last.type in _NEWS or getattr(last, "text", None) else None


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


def length_of_names(view: View) -> str:
    """That of all the names together, each with room for a purse."""
    return length_of("".join(f"{name} (00) " for name in view.players))


def _width(text: str) -> int:
    wide = 0 if text.isascii() else sum(east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide


def reveal(fresh: Sequence[Event]) -> Event | None:
    """The latest of these that deserves a pause: a clash, an insult, an ending, the last vote."""
    for event in reversed(fresh):
        match event:
            case events.HandsShown() | events.Insulted() | events.TaleEnded(ending="finished"):
                return event
            case events.Voted() if fresh[-1].type == "ended":
                return event
    return None
