"""Keeps one page in step with its table, by sending only what has changed."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup
from msgspec import Struct, structs

from parlour.core.data import encode
from parlour.core.events import Event
from parlour.pages import assets
from parlour.pages.calls import Place
from parlour.pages.context import Context, Panel, checksum
from parlour.pages.party import Party, clock_at, scribe_at
from parlour.pages.viewer import Choice, Viewer, choices, is_private, settle
from parlour.tables.bots import Roster
from parlour.tables.cards import fresh_cards
from parlour.tables.devices import may_readmit
from parlour.tables.people import Person
from parlour.tables.room import Room

MOST_TALK = 200
# A long history is sent a part at a time. An evening of twenty tales fits in one.
MOST_EVENTS = 1_000
MOST_BYTES = 100_000
_SIDE_PANELS = ("people", "affairs", "resign", "talking")  # they change only with the party


class Frame(Struct, frozen=True):
    """What is round the table. When this changes, only a reload will do."""

    edition: str = ""
    has_scribe: bool = False
    shared: bool = False
    owner: int | None = None


class Scene(Struct, frozen=True):
    """When this changes, the whole table is drawn again."""

    match: int = 0
    status: str = ""
    game: str = ""
    person: int | None = None
    is_private: bool = True
    is_teaching: bool = False


class Cursor(Struct, frozen=True, forbid_unknown_fields=True):
    """How far a page has got. It hands this back when it reconnects or polls."""

    frame: Frame = Frame()
    scene: Scene = Scene()
    choice: Choice | None = None
    version: int = 0
    present: int = 0
    lacks_voice: bool = False
    time_lost: int = 0
    log: int = 0
    talk: int = 0


class Updater:
    def __init__(
        self, room: Room, roster: Roster, place: Place, viewer: Viewer, cursor: Cursor | None = None
    ) -> None:
        self._room, self._roster, self._place = room, roster, place
        self._cursor = cursor or Cursor()
        self._viewer = structs.replace(viewer, shared=self._cursor.frame.shared)
        self._settled_at = -1
        self._party: tuple[object, Party] | None = None
        self._panels: dict[str, Panel] = {}
        self._inputs: dict[str, object] = {}
        self._sums: dict[str, int] = {}

    @property
    def is_behind(self) -> bool:
        return self._cursor != self._now()

    @property
    def viewer(self) -> Viewer:
        table = self._room.table
        # Only a change in the party can matter to a device that holds one person.
        version = table.version if self._viewer.shared else table.party_version
        if self._settled_at != version:
            self._viewer, self._settled_at = settle(table, self._viewer), version
        return self._viewer

    def context(self) -> Context:
        room, table, match = self._room, self._room.table, self._room.table.match
        viewer, person = self.viewer, self._person()
        unlogged = room.present, room.lacks_voice, room.time_lost
        stamp = table.party_version, unlogged, viewer, may_readmit(table)
        if self._party is None or self._party[0] != stamp:
            self._party = stamp, Party(room, self._roster, viewer, self._place)
            self._inputs.clear()
        party, seat = self._party[1], table.seat_of(person)
        decision = match.decisions[seat] if match and seat is not None else 0
        context = Context(
            place=self._place,
            viewer=viewer,
            game=table.game,
            view=match.referee.view(seat) if match else None,
            options=match.referee.options if match else party.options,
            party=party,
            clock=clock_at(room, viewer.key),
            scribe=scribe_at(table, party) if self._place.has_scribe else None,
            guided=table.is_guided,
            is_aloud=bool(match and match.is_aloud),
            asked=f"{person.id if person else 0}-{decision}",
            is_private=is_private(table, viewer),
            by_house=match.by_house if match else (),
            cards=lambda: fresh_cards(table, person) if person else [],
            decisions=match.decisions if match else (),
        )
        if viewer.shared and match and not match.is_over:
            offered = choices(match, table.on_device(viewer.device))
            context.choices = {match.seats.index(each): choice for each, choice in offered.items()}
            context.menus = {each: match.referee.legal_moves(each) for each in context.choices}
        elif context.view and seat is not None:
            context.menus = {seat: context.view.legal_moves}
        return context

    def whole(self) -> dict[str, object]:
        """What a freshly loaded page is drawn from."""
        context, now = self.context(), self._now()
        context.streams = self._streams(context, 0)
        return {"c": context, "scene": self._scene(context), "state": self._state(context, now)}

    def earlier_history(self, before: int) -> Markup:
        context = self._for_the_room(self.context())
        if context.view is None:
            return Markup()
        end = min(max(before, 0), len(context.view.log))
        start = _start_of_part(context.view.log, end)
        entries = context.entries(context.view.log[start:end], start, start > 0)
        return entries.get("history", Markup())

    def news(self) -> dict[str, object] | None:
        """The message that brings the page up to date, or None if it is so already."""
        before, now = self._cursor, self._now()
        if before == now:
            return None
        if before.frame != now.frame:
            return {"reload": True}
        known_party, context = self._party, self.context()
        self._cursor, message = now, self._state(context, now)
        log = context.view.log if context.view else ()
        too_far_behind = _start_of_part(log, now.log, before.log) != before.log
        if redraw := before.scene != now.scene or too_far_behind:
            context.streams = self._streams(context, before.talk)
            scene = self._scene(context)
            message["redraw"] = {"scene": scene, "history": context.stream("history")}
            message["append"] = {"talk": context.stream("talk")}
            self._sums.clear()
            self._inputs.clear()
        else:
            message["append"] = self._streams(context, before.talk, before.log)
            if not self._panels:
                self._scene(context)
        panels = self._panels
        if not context.screen and (self._party is not known_party or redraw):
            side = context.macros("side.html")
            panels = panels | {name: Panel(getattr(side, name)) for name in _SIDE_PANELS}
        message["panels"] = self._changed(context, panels)
        if before.scene.match == now.scene.match:
            # What is announced or flashed lingers in the page, and may outlast a curtain's fall.
            message |= _events(self._public(context) if context.shared else context, before.log)
        return message

    def _person(self) -> Person | None:
        viewer = self.viewer
        return None if viewer.curtained else self._room.table.keys.get(viewer.key or "")

    def _now(self) -> Cursor:
        table, match, viewer = self._room.table, self._room.table.match, self.viewer
        person = each.id if (each := self._person()) else None
        owner, private = None if viewer.shared else person, is_private(table, viewer)
        teaching = bool(table.setting.card)
        return Cursor(
            frame=Frame(assets.edition(), self._place.has_scribe, viewer.shared, owner),
            scene=Scene(
                len(table.series), table.status, table.game.name, person, private, teaching
            ),
            choice=viewer.choice,
            version=table.version,
            present=hash(self._room.present) % 2**32,
            lacks_voice=self._room.lacks_voice,
            # Never less, since two servers may differ by a few seconds.
            time_lost=max(round(self._room.time_lost), self._cursor.time_lost),
            log=match.referee.log_length if match else 0,
            talk=len(table.talk),
        )

    def _state(self, context: Context, now: Cursor) -> dict[str, object]:
        view, match = context.view, self._room.table.match
        seat = view.seat if view else None
        awaited = context.choices if context.viewer.curtained else view and seat in view.waiting_on
        return {
            "at": now,
            "as": str(now.choice or ""),
            "shared": context.shared,
            "game": context.game.name,
            "script": f"{context.game.name}.js" in assets.files(),
            "title": context.viewer.language.word(context.game.title),
            "code": self._room.table.code,
            "match": len(self._room.table.series),
            "decision": match.decisions[seat] if match and seat is not None else None,
            "awaited": bool(awaited),
        }

    def _scene(self, context: Context) -> Markup:
        name = "match" if context.view else "teaching" if context.card else "lobby"
        html: Markup = context.macros(f"{name}.html").scene(context)
        self._panels = dict(context.laid_out)
        return html

    def _streams(self, context: Context, talk: int, log: int | None = None) -> dict[str, Markup]:
        """What follows those places in the talk and the log, or else the log's latest part."""
        streams, shown = {}, self._for_the_room(context)
        if view := shown.view:
            start = _start_of_part(view.log, len(view.log)) if log is None else log
            streams = shown.entries(view.log[start:], start, cut=log is None and start > 0)
        if lines := self._room.table.talk[talk:][-MOST_TALK:]:
            streams["talk"] = context.macros("side.html").talk(lines)
        return streams

    def _for_the_room(self, context: Context) -> Context:
        """A tablet in the middle of the table shows nobody's earlier secrets."""
        return context if context.is_private else self._public(context)

    def _public(self, context: Context) -> Context:
        match = self._room.table.match
        return replace(context, view=match.referee.view(None)) if match else context

    def _changed(self, context: Context, panels: dict[str, Panel]) -> dict[str, tuple[int, Markup]]:
        changed = {}
        for name, panel in panels.items():
            inputs = [read(context) for read in panel.reads]
            if inputs and self._inputs.get(name) == inputs:
                continue
            self._inputs[name] = inputs
            html = context.drawn.get(name) or panel.macro(context)
            if self._sums.get(name) != (total := checksum(html)):
                self._sums[name], changed[name] = total, (total, html)
        return changed


def _events(context: Context, since: int) -> dict[str, object]:
    """What has just happened, for a screen reader and for the eye."""
    view = context.view
    if view is None or not (fresh := view.log[max(since, len(view.log) - 8, 0) :]):
        return {}
    told = [context.tell(*each) for each in enumerate(fresh, len(view.log) - len(fresh))]
    return {"announce": told[-5:], "flash": context.table.flash(context, fresh)}


def _start_of_part(log: Sequence[Event], end: int, earliest: int = 0) -> int:
    """Where the part that ends before `end` starts. It has at least one event, if any is left."""
    earliest, size = max(earliest, end - MOST_EVENTS, 0), 0
    for start in range(end - 1, earliest, -1):
        if (size := size + len(encode(log[start]))) >= MOST_BYTES:
            return start
    return min(earliest, end)
