"""What Baron Munchausen's templates need beyond the view."""

from collections.abc import Mapping, Sequence
from random import Random
from unicodedata import east_asian_width

from msgspec.structs import asdict

from parlour.core.events import Event
from parlour.core.messages import Message
from parlour.core.moves import Menu, Move, is_blank
from parlour.games.munchausen import bots, events, moves
from parlour.games.munchausen.analysis.souvenir import souvenir, toast_to_winners
from parlour.games.munchausen.page import guide
from parlour.games.munchausen.rules import dealt_purse
from parlour.games.munchausen.text import lines, titles
from parlour.games.munchausen.text.deck import worded as subject
from parlour.games.munchausen.text.deeds import deed, quoted, words_of
from parlour.games.munchausen.text.titles import style
from parlour.games.munchausen.text.wording import is_unsaid
from parlour.games.munchausen.view import View

__all__ = [
    "dealt_purse", "deed", "guide", "is_unsaid", "lines", "moves", "quoted", "souvenir",
    "stream_of", "style", "subject", "titles", "toast_to_winners", "words_of",
]  # fmt: skip

_UNWRITTEN = {"threw", "polled", "proposed", "ended"}

ASIDES = {"interrupted", "raised", "conceded", "stood_firm", "not_killed", "toasted", "insulted"}
"""The events that stand in the margin of the manuscript."""
_NEWS = {"conceded", "not_killed", "toasted", "motion_settled", "apologised", "duel_ended"}
BRIEF = 120
_LENGTHS = ((80, "short"), (170, "middling"), (400, "long"))

OFFERED = 3
_COSTLY = {"interrupt", "raise", "remind", "pledge"}
_GRAVE = {"decline", "finish", "stand_firm", "challenge", "fight", "yield", "vote"}

Menus = Mapping[int, Menu[Move]]
"""The legal moves of each seat that a device holds."""


def stream_of(event: Event) -> str | None:
    return None if event.type in _UNWRITTEN else "manuscript"


def is_last(view: View) -> bool:
    """Whether no turn is left after the one in hand."""
    done = {*view.retired, *(told.teller for told in view.told)}
    return len(view.players) - len(done) <= 1


def subjects_told(view: View) -> dict[int, str]:
    """The subject of each seat whose tale was heard out or cut short."""
    heard = (told for told in view.told if told.ending in ("finished", "ousted"))
    return {told.teller: subject(told.subject or "") for told in heard}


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


def request(move: Move) -> dict[str, object]:
    """The move, less the blanks that a form fills."""
    given = {name: value for name, value in asdict(move).items() if not is_blank(value)}
    return {"type": move.type, **given}


def weight(move: Move) -> str:
    """A grave move can be taken back for a moment. So can a costly one, on a shared device."""
    return "data-grave" if move.type in _GRAVE else "data-costly" if move.type in _COSTLY else ""


def role(view: View) -> str | None:
    """`teller` or `listener`. It lasts the whole tale, so that others' moves shift no control."""
    if view.tale is None or view.phase in ("prompting", "invited") or view.seat in view.retired:
        return None
    return "teller" if view.seat == view.tale.teller else "listener"


def is_called_away(view: View) -> bool:
    """Whether something besides the tale needs this seat."""
    duelling = view.duel is not None and view.seat in view.duel.seats
    return duelling or (view.phase != "telling" and view.seat in view.waiting_on)


def is_cued(view: View, menus: Menus) -> bool:
    """Whether someone here has a wager to say. A device that must also reply cued it at the tap."""
    is_here = view.wager is not None and view.wager.seat in menus
    return is_here and is_unsaid(view) and view.seat not in view.waiting_on


def is_going_broke(view: View) -> bool:
    """Whether this seat may spend its last coin now, with its own tale still to come."""
    if view.seat is None or view.options.coins or role(view) != "listener":
        return False
    return view.purses[view.seat] == 1 and all(told.teller != view.seat for told in view.told)


def may(menus: Menus, kind: str) -> bool:
    return any(menu.of(kind) for menu in menus.values())


def all_but(view: View, menus: Menus, other: int) -> list[int]:
    """Those of the company who are at this device, less one."""
    return sorted(menus.keys() - {other, *view.retired})


def listeners(view: View, menus: Menus) -> list[int]:
    return all_but(view, menus, view.tale.teller) if view.tale else []


def rivals(menus: Menus) -> set[int]:
    """Those with whom someone here may quarrel now."""
    legal = (move for menu in menus.values() for move in menu)
    return {move.target for move in legal if isinstance(move, moves.Insult | moves.Challenge)}


def redress(view: View, menus: Menus) -> list[tuple[int, moves.Challenge]]:
    """The challenges that a grievance backs, each with the seat that may make it."""
    backed = ((seat, moves.Challenge(other)) for seat, other in view.grievances)
    return [(seat, move) for seat, move in backed if move in menus.get(seat, ())]


def suggestion(view: View) -> str:
    return bots.suggest(view, Random()) if role(view) else ""


def offered(cards: list[str], page: int) -> list[str]:
    """One page of the deck, which goes round again when it is used up."""
    return [cards[(page * OFFERED + n) % len(cards)] for n in range(min(OFFERED, len(cards)))]
