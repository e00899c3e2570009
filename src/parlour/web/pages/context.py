"""What a template is given: one seat's view, and the means to lay out its panels."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from parlour.core.events import Event
from parlour.core.game import Game, View, Wording
from parlour.core.parts import Page
from parlour.web.pages.party import Chair, Clock, Party
from parlour.web.pages.templates import macros, macros_of
from parlour.web.pages.viewer import Viewer

Macro = Callable[..., Markup]


@dataclass(slots=True)
class Context:
    base: str
    viewer: Viewer
    game: Game
    view: View | None
    """None in the lobby."""
    party: Party | None = None
    """None in a replay."""
    clock: Clock | None = None
    may_readmit: bool = False
    by_house: Container[int] = ()
    cards: Callable[[], list[str]] = list
    """The table's deck, in the order in which this person is offered it."""
    every_view: Sequence[View] = ()
    """Each seat's own view, in a replay only."""
    streams: dict[str, Markup] = field(default_factory=dict)
    laid_out: dict[str, Macro] = field(default_factory=dict)
    words: Wording = field(init=False)
    page: Page | None = field(init=False)
    """The game's `page` package."""
    table: Any = field(init=False)
    """The macros of the game's table."""

    def __post_init__(self) -> None:
        self.words, self.page = self.game.wording, self.game.parts.page()
        self.table = macros_of(self.viewer.language, self.game)

    @property
    def lobby(self) -> Any:
        return macros_of(self.viewer.language, self.game, "lobby.html")

    @property
    def screen(self) -> bool:
        return self.viewer.screen

    def macros(self, template: str) -> Any:
        return macros(self.viewer.language, template)

    def chair(self, seat: int) -> Chair | None:
        return self.party.chairs[seat] if self.party else None

    def own(self, seat: int) -> View | None:
        """The view that knows most about a seat."""
        return self.every_view[seat] if self.every_view else self.view

    def panel(self, name: str, macro: Macro) -> Markup:
        """Lays out a part of the page that is sent again whenever it changes."""
        self.laid_out[name] = macro
        html = macro(self)
        return Markup('<div id="{}" data-sum="{}">{}</div>').format(name, checksum(html), html)

    def stream(self, name: str) -> Markup:
        """The entries so far of a list that is only ever added to."""
        return self.streams.get(name, Markup())

    def entries(self, events: Iterable[Event], start: int) -> dict[str, Markup]:
        """What `events` add to each stream: the history, and any of the game's own."""
        added: dict[str, list[Markup]] = defaultdict(list)
        told = self.macros("side.html").told
        for number, event in enumerate(events, start):
            by_house = number in self.by_house
            added["history"].append(told(self.words.tell(event, self.view), by_house))
            if self.page and (stream := self.page.stream_of(event)):
                added[stream].append(self.table.entry(self, event))
        return {name: Markup("".join(html)) for name, html in added.items()}


def checksum(html: str) -> int:
    return zlib.crc32(html.encode())
