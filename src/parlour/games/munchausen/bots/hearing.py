"""What a seat has heard this evening, gathered from its log."""

import zlib
from dataclasses import dataclass, field

from parlour.games.munchausen import events
from parlour.games.munchausen.bots.stock import VOICES, Voice
from parlour.games.munchausen.text.death import OF_DEATH
from parlour.games.munchausen.view import View

# Several times the longest evening of the house's own, and a bound on the time that a choice takes.
LONGEST_MEMORY = 150_000
# Wide, to give a teller the benefit of the doubt.


@dataclass
class HeardTale:
    teller: int
    subject: str
    earlier: str = ""
    """Every word of the evening before this tale began."""
    passages: list[str] = field(default_factory=list)
    interruptions: int = 0
    interrupted_at: int | None = None
    """How many passages had been told at the latest interruption."""
    points: int = 0
    toasts: int = 0
    latest_wager: str | None = None
    dodges: int = 0
    """Coins pocketed for being alive, when the wager had said nothing of death."""
    withdrew: set[int] = field(default_factory=set)
    finished: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.passages)[-LONGEST_MEMORY:]


@dataclass
class Evening:
    view: View
    tales: list[HeardTale]
    said: str
    """Every word so far, so that none of the house's is used twice."""

    @property
    def tale(self) -> HeardTale:
        """The tale in hand, which is empty if it has yet to begin."""
        turn = self.view.tale
        assert turn is not None
        if self.tales and self.tales[-1].teller == turn.teller:
            return self.tales[-1]
        return HeardTale(turn.teller, turn.subject or "", self.said)

    @property
    def voice(self) -> Voice:
        """Dealt round the table from a public starting point, so that neighbours differ."""
        start = zlib.crc32(ascii((self.view.players, self.view.characters)).encode())
        return VOICES[(start + (self.view.seat or 0)) % len(VOICES)]


def hear(view: View) -> Evening:
    tales: list[HeardTale] = []
    said: list[str] = []
    words_before = 0
    for event in view.log:
        if isinstance(event, events.Begun):
            tales.append(HeardTale(event.seat, event.subject))
            words_before = len(said)
        elif tales:
            _note(event, tales[-1])
        if text := getattr(event, "text", None):
            said.append(text)
    if tales:
        tales[-1].earlier = _remembered(said[:words_before])
    return Evening(view, tales, _remembered(said))


def _note(event: object, tale: HeardTale) -> None:
    match event:
        case events.Narrated(text=text):
            tale.passages.append(text)
        case events.Survived() if tale.latest_wager and not OF_DEATH.search(tale.latest_wager):
            tale.dodges += 1
        case events.Interrupted(text=wager):
            tale.latest_wager = wager
            tale.interruptions += 1
            tale.interrupted_at = len(tale.passages)
        case events.Conceded(by_teller=True):
            tale.points += 1
        case events.Conceded(seat=seat):
            tale.withdrew.add(seat)
        case events.Toasted():
            tale.toasts += 1
        case events.TaleEnded(tale.teller, ending="finished", text=text):
            tale.finished = True
            tale.passages += [text] if text else []


def _remembered(said: list[str]) -> str:
    return "\n".join(said)[-LONGEST_MEMORY:]
