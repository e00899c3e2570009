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
from parlour.web.pages.drawing import macros, shared_url
from parlour.web.pages.look import Look, Macro, checksum
from parlour.web.pages.party import Party, clock_at, party_at
from parlour.web.site import site_of


class Cursor(Struct, frozen=True, forbid_unknown_fields=True):
    """How far a page has got. It hands this back when it reconnects or polls."""

    page: str = ""  # when this changes, only a reload will do
    scene: str = ""  # when this changes, the whole table is drawn again
    version: int = 0
    present: int = 0
    log: int = 0
    talk: int = 0


class Painter:
    def __init__(
        self, caller: HTTPConnection, room: Room, key: str | None, screen: bool = False
    ) -> None:
        self._room, self._key, self._screen = room, key, screen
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

    def look(self) -> Look:
        room, table, sitting = self._room, self._room.table, self._room.table.sitting
        person = table.keys.get(self._key or "")
        if self._party is None or self._party[0] != (table.party_version, room.present):
            party = party_at(room, self._site.house.roster, self._key, self._shared_url)
            self._party = (table.party_version, room.present), party
        return Look(
            base=self._site.addresses.base,
            game=table.game,
            view=sitting.referee.view(table.seat_of(person)) if sitting else None,
            party=self._party[1],
            clock=clock_at(room, self._key),
            screen=self._screen,
            may_readmit=absence.may_readmit(table),
            by_house=sitting.by_house if sitting else (),
            cards=lambda: fresh_cards(table, person) if person else [],
        )

    def whole(self) -> dict[str, Any]:
        """What a freshly loaded page is drawn from."""
        look, now = self.look(), self._now()
        look.streams = self._streams(look, Cursor())
        return {"c": look, "scene": self._scene(look), "state": self._state(look, now)}

    def news(self) -> dict[str, Any] | None:
        """The message that brings the page up to date, or None if it is so already."""
        before, now = self._cursor, self._now()
        if before == now:
            return None
        if before.page != now.page:
            return {"reload": True}
        known_party, look = self._party, self.look()
        self._cursor, message = now, self._state(look, now)
        if before.scene != now.scene:
            look.streams = self._streams(look, Cursor(talk=before.talk))
            message["redraw"] = {"scene": self._scene(look), "history": look.stream("history")}
            message["append"] = {"talk": look.stream("talk")}
            self._sums.clear()
        else:
            message["append"] = self._streams(look, before)
            if not self._panels:
                self._scene(look)
        side = macros("side.html")
        panels = {**self._panels, "resign": side.resign}
        if self._party is not known_party or before.scene != now.scene:
            panels["people"] = side.people
        message["panels"] = self._changed(look, panels)
        same_match = before.scene.partition(" ")[0] == now.scene.partition(" ")[0]
        if look.view and same_match and (fresh := look.view.log[before.log :]):
            message["announce"] = [look.words.tell(event, look.view) for event in fresh[-5:]]
            message["flash"] = look.table.flash(look, fresh[-8:])
        return message

    def _now(self) -> Cursor:
        table, sitting = self._room.table, self._room.table.sitting
        person = table.keys.get(self._key or "")
        return Cursor(
            page=f"{assets.edition()} {person and person.id}",
            scene=f"{len(table.series)} {table.status} {table.game.name}",
            version=table.version,
            present=hash(self._room.present) % 2**32,
            log=sitting.referee.log_length if sitting else 0,
            talk=len(table.talk),
        )

    def _state(self, look: Look, now: Cursor) -> dict[str, Any]:
        view, sitting = look.view, self._room.table.sitting
        seat = view.seat if view else None
        return {
            "at": now,
            "game": look.game.name,
            "script": f"{look.game.name}.js" in assets.files(),
            "title": look.game.title,
            "code": self._room.table.code,
            "match": len(self._room.table.series),
            "decision": sitting.decisions[seat] if sitting and seat is not None else None,
            "awaited": bool(view and seat in view.waiting_on),
        }

    def _scene(self, look: Look) -> Markup:
        html: Markup = macros("match.html" if look.view else "lobby.html").scene(look)
        self._panels = dict(look.laid_out)
        return html

    def _streams(self, look: Look, since: Cursor) -> dict[str, Markup]:
        streams = look.entries(look.view.log[since.log :], since.log) if look.view else {}
        if lines := self._room.table.talk[since.talk :][-200:]:
            streams["talk"] = macros("side.html").talk(lines)
        return streams

    def _changed(self, look: Look, panels: dict[str, Macro]) -> dict[str, tuple[int, Markup]]:
        changed = {}
        for name, macro in panels.items():
            html = macro(look)
            if self._sums.get(name) != (total := checksum(html)):
                self._sums[name], changed[name] = total, (total, html)
        return changed
