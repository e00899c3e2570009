"""The private, single-use link that moves a seat to another device."""

import secrets
import time

import msgspec
from markupsafe import Markup
from msgspec import Struct

from parlour.core.messages import refusal
from parlour.core.writing import encode
from parlour.pages.calls import (
    Call,
    Reply,
    Route,
)
from parlour.pages.templates import macros, page
from parlour.pages.viewer import enter
from parlour.tables import devices, keys
from parlour.tables.errors import NotFound
from parlour.tables.limits import LINK_LIFE, MINUTE
from parlour.tables.people import Person
from parlour.tables.room import Room


class _Link(Struct):
    digest: str
    keyed_at: int
    expires: float


async def offer_link(call: Call, room: Room, person: Person) -> Markup:
    """Makes a link, which cancels any earlier one of theirs."""
    secret, code = keys.new_token(), room.table.code
    link = _Link(keys.digest(secret), person.keyed_at, time.time() + LINK_LIFE)
    await room.store.write_note(code, f"link {person.id}", encode(link).decode())
    url = f"{call.place.url}/t/{code}/seat/{person.id}/{secret}"
    html: Markup = macros(call.language, "side.html").seat_link(
        person.name, url, bool(call.place.shared_url), minutes=round(LINK_LIFE / MINUTE)
    )
    return html


async def use_link(call: Call) -> Reply:
    """A GET only asks, so that a chat app's preview of the link does not spend it."""
    room, _ = await enter(call)
    code, person = room.table.code, room.table.people.get(call.params["person"])
    stored = person and await room.store.read_note(code, f"link {person.id}")
    link = msgspec.json.decode(stored, type=_Link) if stored else None
    given = keys.digest(call.params["secret"])
    if not (person and link and secrets.compare_digest(link.digest, given)):
        raise NotFound(
            refusal(
                "bad_link", "That link is not good. Make a new one on the device that has the seat."
            )
        )
    if link.expires < time.time() or link.keyed_at != person.keyed_at:
        raise NotFound(refusal("link_spent", "That link has been used, or has expired."))
    if call.method != "POST":
        return page(call, "seat.html", name=person.name, code=code)
    key = call.require_key(code)
    await room.write(lambda table: devices.rekey(table, key, person.id, link.keyed_at))
    await call.note_visit(room)
    return call.go_to(f"/t/{code}")


ROUTES = [Route("/t/{code}/seat/{person:int}/{secret}", use_link, ("GET", "POST"), seats=True)]
