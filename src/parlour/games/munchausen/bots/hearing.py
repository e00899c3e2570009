"""What a seat has heard at this table, gathered from its logs."""

import zlib
from dataclasses import dataclass, field

from parlour.games.munchausen import events
from parlour.games.munchausen.bots.english import is_english
from parlour.games.munchausen.bots.stock import PATTERNS, VOICES, Voice
from parlour.games.munchausen.view import View

# About ten games of four, and a bound on the time that a choice takes.
LONGEST_MEMORY, MOST_TALES = 150_000, 40


@dataclass(frozen=True)
class Point:
    """A wager that the teller conceded, `after` so many passages."""

    text: str | None
    after: int


@dataclass
class HeardTale:
    teller: int
    subject: str
    passages: list[str] = field(default_factory=list)
    wagers: list[str | None] = field(default_factory=list)
    interrupted_at: int | None = None
    """How many passages had been told at the latest interruption."""
    points: list[Point] = field(default_factory=list)
    toasts: int = 0
    dodges: int = 0
    """Coins pocketed for being alive, when the wager had said nothing of death."""
    withdrew: set[int] = field(default_factory=set)
    finished: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.passages)[-LONGEST_MEMORY:]


@dataclass
class Evening:
    view: View
    tales: list[HeardTale]
    old_tales: list[HeardTale]
    """Those of earlier games."""
    said: str
    """Every word so far, so that none of the house's is used twice."""
    earlier: str
    """Every word before the tale in hand began."""

    @property
    def tale(self) -> HeardTale:
        """The tale in hand, which is empty if it has yet to begin."""
        turn = self.view.tale
        assert turn is not None
        if self.tales and self.tales[-1].teller == turn.teller:
            return self.tales[-1]
        return HeardTale(turn.teller, turn.subject or "")

    @property
    def past_tales(self) -> list[HeardTale]:
        """All that are over, the latest last."""
        over = {told.teller for told in self.view.told}
        return [*self.old_tales, *(tale for tale in self.tales if tale.teller in over)]

    @property
    def purse(self) -> int:
        return self.view.purses[self.view.seat or 0]

    @property
    def voice(self) -> Voice:
        """Dealt round the table from a public starting point, so that neighbours differ."""
        start = zlib.crc32(ascii((self.view.players, self.view.characters)).encode())
        return VOICES[(start + (self.view.seat or 0)) % len(VOICES)]


def hear(view: View, last_game: Evening | None = None) -> Evening:
    tales: list[HeardTale] = []
    said = [last_game.said] if last_game else []
    before = len(said)
    for event in view.log:
        if isinstance(event, events.Begun):
            tales.append(HeardTale(event.seat, event.subject))
        elif tales:
            _note(event, tales[-1])
        if text := getattr(event, "text", None):
            said.append(text)
        if isinstance(event, events.TaleEnded):
            before = len(said)
    old_tales = last_game.past_tales[-MOST_TALES:] if last_game else []
    return Evening(view, tales, old_tales, _remembered(said), _remembered(said[:before]))


def _note(event: object, tale: HeardTale) -> None:
    match event:
        case events.Narrated(text=text):
            tale.passages.append(text)
        case events.Survived():
            wager = tale.wagers[-1] or ""
            tale.dodges += is_english(wager) and not PATTERNS["hinting_at_death"].search(wager)
        case events.Interrupted(text=text):
            tale.wagers.append(text)
            tale.interrupted_at = len(tale.passages)
        case events.Conceded(by_teller=True):
            tale.points.append(Point(tale.wagers[-1], len(tale.passages)))
        case events.Conceded(seat=seat):
            tale.withdrew.add(seat)
        case events.Toasted():
            tale.toasts += 1
        case events.TaleEnded(tale.teller, ending="finished", text=text):
            tale.finished = True
            tale.passages += [text] if text else []


def _remembered(said: list[str]) -> str:
    return "\n".join(said)[-LONGEST_MEMORY:]
