"""Keeps one page in step with its table, by sending only what has changed."""

from typing import Any

import msgspec
from markupsafe import Markup
from msgspec import Struct
from starlette.requests import HTTPConnection

from parlour.tables import absence
from parlour.tables.cards import fresh_cards
from parlour.tables.room import Room
from parlour.web.pages import assets
from parlour.web.pages.context import Context, Macro, checksum
from parlour.web.pages.party import Party, clock_at, party_at
from parlour.web.pages.templates import shared_url
from parlour.web.pages.viewer import Viewer
from parlour.web.site import site_of


class Cursor(Struct, frozen=True, forbid_unknown_fields=True):
    """How far a page has got. It hands this back when it reconnects or polls."""

    page: str = ""  # when this changes, only a reload will do
    scene: str = ""  # when this changes, the whole table is drawn again
    version: int = 0
    present: int = 0
    log: int = 0
    talk: int = 0


class Updater:
    def __init__(self, caller: HTTPConnection, room: Room, viewer: Viewer) -> None:
        self._room, self._viewer, self._key = room, viewer, viewer.key
        self._site, self._shared_url = site_of(caller), shared_url(caller)
        self._party: tuple[object, Party] | None = None
        self._panels: dict[str, Macro] = {}
        self._sums: dict[str, int] = {}
        try:
            self._cursor = msgspec.json.decode(caller.query_params.get("at", "{}"), type=Cursor)
        except msgspec.DecodeError:
            self._cursor = Cursor()

    @property
    def is_behind(self) -> bool:
        return self._cursor != self._now()

    def context(self) -> Context:
        room, table, match = self._room, self._room.table, self._room.table.match
        person = table.keys.get(self._key or "")
        if self._party is None or self._party[0] != (table.party_version, room.present):
            party = party_at(room, self._site.rooms.roster, self._key, self._shared_url)
            self._party = (table.party_version, room.present), party
        return Context(
            base=self._site.addresses.base,
            game=table.game,
            view=match.referee.view(table.seat_of(person)) if match else None,
            party=self._party[1],
            clock=clock_at(room, self._key),
            viewer=self._viewer,
            may_readmit=absence.may_readmit(table),
            by_house=match.by_house if match else (),
            cards=lambda: fresh_cards(table, person) if person else [],
        )

    def whole(self) -> dict[str, Any]:
        """What a freshly loaded page is drawn from."""
        context, now = self.context(), self._now()
        context.streams = self._streams(context, Cursor())
        return {"c": context, "scene": self._scene(context), "state": self._state(context, now)}

    def news(self) -> dict[str, Any] | None:
        """The message that brings the page up to date, or None if it is so already."""
        before, now = self._cursor, self._now()
        if before == now:
            return None
        if before.page != now.page:
            return {"reload": True}
        known_party, context = self._party, self.context()
        self._cursor, message = now, self._state(context, now)
        if before.scene != now.scene:
            context.streams = self._streams(context, Cursor(talk=before.talk))
            message["redraw"] = {
                "scene": self._scene(context),
                "history": context.stream("history"),
            }
            message["append"] = {"talk": context.stream("talk")}
            self._sums.clear()
        else:
            message["append"] = self._streams(context, before)
            if not self._panels:
                self._scene(context)
        side = context.macros("side.html")
        panels = {**self._panels, "resign": side.resign}
        if self._party is not known_party or before.scene != now.scene:
            panels["people"] = side.people
        message["panels"] = self._changed(context, panels)
        same_match = before.scene.partition(" ")[0] == now.scene.partition(" ")[0]
        if context.view and same_match and (fresh := context.view.log[before.log :]):
            message["announce"] = [
                self._viewer.language.word(context.words.tell(event, context.view))
                for event in fresh[-5:]
            ]
            message["flash"] = context.table.flash(context, fresh[-8:])
        return message

    def _now(self) -> Cursor:
        table, match = self._room.table, self._room.table.match
        person = table.keys.get(self._key or "")
        return Cursor(
            page=f"{assets.edition()} {person and person.id}",
            scene=f"{len(table.series)} {table.status} {table.game.name}",
            version=table.version,
            present=hash(self._room.present) % 2**32,
            log=match.referee.log_length if match else 0,
            talk=len(table.talk),
        )

    def _state(self, context: Context, now: Cursor) -> dict[str, Any]:
        view, match = context.view, self._room.table.match
        seat = view.seat if view else None
        return {
            "at": now,
            "game": context.game.name,
            "script": f"{context.game.name}.js" in assets.files(),
            "title": self._viewer.language.word(context.game.title),
            "code": self._room.table.code,
            "match": len(self._room.table.series),
            "decision": match.decisions[seat] if match and seat is not None else None,
            "awaited": bool(view and seat in view.waiting_on),
        }

    def _scene(self, context: Context) -> Markup:
        html: Markup = context.macros("match.html" if context.view else "lobby.html").scene(context)
        self._panels = dict(context.laid_out)
        return html

    def _streams(self, context: Context, since: Cursor) -> dict[str, Markup]:
        streams = context.entries(context.view.log[since.log :], since.log) if context.view else {}
        if lines := self._room.table.talk[since.talk :][-200:]:
            streams["talk"] = context.macros("side.html").talk(lines)
        return streams

    def _changed(self, context: Context, panels: dict[str, Macro]) -> dict[str, tuple[int, Markup]]:
        changed = {}
        for name, macro in panels.items():
            html = macro(context)
            if self._sums.get(name) != (total := checksum(html)):
                self._sums[name], changed[name] = total, (total, html)
        return changed
