"""What a template is given: one seat's view, and the means to lay out its panels."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from markupsafe import Markup

from parlour.core.events import Event
from parlour.core.game import Game, Options, View, Wording
from parlour.core.moves import Menu, Move
from parlour.core.parts import Page
from parlour.pages.calls import Place
from parlour.pages.party import Chair, Clock, Party, Scribe
from parlour.pages.templates import macros, macros_of
from parlour.pages.viewer import Choice, Viewer

Macro = Callable[..., Markup]
Reader = Callable[["Context"], object]


class Panel(NamedTuple):
    macro: Macro
    reads: tuple[Reader, ...] = ()


@dataclass(slots=True)
class Context:
    place: Place
    viewer: Viewer
    game: Game
    view: View | None
    """None in the lobby."""
    options: Options | None = None
    party: Party | None = None
    """None in a replay."""
    clock: Clock | None = None
    scribe: Scribe | None = None
    guided: bool = False
    is_aloud: bool = False
    """Whether people are speaking now, so never in a replay."""
    asked: str = ""
    """Changes just when what this person is being asked does."""
    is_private: bool = True
    """False for a shared device that everyone may be looking at."""
    choices: Mapping[int, Choice] = field(default_factory=dict)
    """By seat, those who may take a shared device now."""
    menus: Mapping[int, Menu[Move]] = field(default_factory=dict)
    """By seat, the legal moves of those for whom this page may act."""
    decisions: Sequence[int] = ()
    by_house: Container[int] = ()
    cards: Callable[[], list[str]] = list
    """The table's deck, in the order in which this person is offered it."""
    every_view: Sequence[View] = ()
    """Each seat's own view, in a replay only."""
    streams: dict[str, Markup] = field(default_factory=dict)
    laid_out: dict[str, Panel] = field(default_factory=dict)
    drawn: dict[str, Markup] = field(default_factory=dict)
    words: Wording = field(init=False)
    page: Page | None = field(init=False)
    """The game's `page` package."""
    table: Any = field(init=False)
    """The macros of the game's table."""
    _told: dict[int, str] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        self.words, self.page = self.game.wording, self.game.parts.page()
        self.table = macros_of(self.viewer.language, self.game)

    @property
    def base(self) -> str:
        return self.place.base

    @property
    def lobby(self) -> Any:
        return macros_of(self.viewer.language, self.game, "lobby.html")

    @property
    def teaching(self) -> Any:
        return macros_of(self.viewer.language, self.game, "teaching.html")

    @property
    def card(self) -> int:
        """Of the room's lesson, or 0. Whoever has yet to sit down is left in the lobby."""
        if not (self.party and (self.party.you or self.screen)):
            return 0
        return min(self.party.setting.card, len(getattr(self.teaching, "cards", ())))

    @property
    def screen(self) -> bool:
        return self.viewer.screen

    @property
    def shared(self) -> bool:
        return self.viewer.shared

    @property
    def guide(self) -> Any:
        return macros_of(self.viewer.language, self.game, "guide.html")

    @property
    def replaceable(self) -> list[Chair]:
        """Those for whom this person could ask the house to stand in."""
        if not (self.party and self.party.you and self.view) or self.view.outcome:
            return []
        return [c for c in self.party.chairs if not (c.is_here or c.is_automatic or c.deadline)]

    @property
    def to_remind(self) -> list[str]:
        """In a game by post, the people elsewhere whose turn it is, once this one's is over."""
        view, by_post = self.view, self.party and self.party.setting.pace == "post"
        if not (view and by_post) or view.seat in view.waiting_on:
            return []
        return [chair.name for chair in self.replaceable if chair.seat in view.waiting_on]

    @property
    def missed(self) -> list[Chair]:
        """Those who are awaited at a live table, and not connected."""
        party, view = self.party, self.view
        if not (view and party and party.you and party.setting.pace == "live"):
            return []
        return [party.chairs[seat] for seat in view.waiting_on if party.chairs[seat].away]

    def replay(self, match: int) -> str:
        return f"{self.base}/t/{self.party and self.party.code}/replay/{match}"

    def macros(self, template: str) -> Any:
        return macros(self.viewer.language, template)

    def chair(self, seat: int) -> Chair | None:
        return self.party.chairs[seat] if self.party else None

    def own(self, seat: int) -> View | None:
        """The view that knows most about a seat."""
        return self.every_view[seat] if self.every_view else self.view

    def panel(self, name: str, macro: Macro, *reads: str | Callable[[View], object]) -> Markup:
        """Lays out a part of the page that is sent again whenever it changes.

        With `reads`, it is drawn again only when one of them or the party has changed. Each is a
        function of the view, or names a field of the view or of this context.
        """
        self.laid_out[name] = Panel(macro, tuple(_reader(self.game, each) for each in reads))
        html = self.drawn[name] = macro(self)
        return Markup('<div id="{}" data-sum="{}">{}</div>').format(name, checksum(html), html)

    @staticmethod
    def from_view(macro: Macro, given: Callable[..., tuple[object, ...]], *fixed: object) -> Macro:
        """For a panel that most moves change. A `remembered` macro is then seldom run at all."""
        return lambda context: macro(*given(context.view, *fixed))

    @staticmethod
    def standing(view: View, words: Wording) -> tuple[str, str]:
        kind = "verdict" if view.outcome else "yours" if view.seat in view.waiting_on else "theirs"
        return kind, words.status(view)

    def stream(self, name: str) -> Markup:
        """The entries so far of a list that is only ever added to."""
        return self.streams.get(name, Markup())

    def tell(self, number: int, event: Event) -> str:
        """Worded once, for both the history and a screen reader."""
        if number not in self._told:
            self._told[number] = self.viewer.language.word(self.words.tell(event, self.view))
        return self._told[number]

    def entries(self, events: Iterable[Event], start: int, cut: bool = False) -> dict[str, Markup]:
        """What `events` add to each stream: the history, and any of the game's own.

        `cut` says that there are earlier events which the page does not hold.
        """
        added: dict[str, list[Markup]] = defaultdict(list)
        side = self.macros("side.html")
        if cut:
            added["history"].append(side.earlier(self, start))
        for number, event in enumerate(events, start):
            by_house = number in self.by_house
            added["history"].append(side.told(self.tell(number, event), by_house))
            if self.page and (stream := self.page.stream_of(event)):
                added[stream].append(self.table.entry(self, event, by_house))
        return {name: Markup("".join(html)) for name, html in added.items()}


@cache
def _reader(game: Game, what: str | Callable[[Any], object]) -> Reader:
    if callable(what):
        return lambda context: what(context.view)
    return attrgetter(f"view.{what}" if hasattr(game.view_type, what) else what)


def checksum(html: str) -> int:
    return zlib.crc32(html.encode())
