"""The two private ways to a seat: a link that works once, and a latchkey that lasts."""

import secrets
import time

import msgspec
from markupsafe import Markup
from msgspec import Struct

from parlour.core.data import encode
from parlour.pages.calls import Call, Reply, Route
from parlour.pages.templates import macros, page
from parlour.pages.viewer import enter
from parlour.tables import devices, keys
from parlour.tables.checks import NotFound, require_person, require_same_device
from parlour.tables.limits import LINK_LIFE, MINUTE, OPERATORS_LINK_LIFE
from parlour.tables.people import Person
from parlour.tables.room import Room


class _Link(Struct):
    digest: str
    keyed_at: int
    expires: float


async def offer_link(call: Call, room: Room, key: str, id: int) -> Markup:
    """Makes a link, which cancels any earlier one to that seat."""
    table, secret = room.table, keys.new_token()
    person = require_person(table, id)
    if is_own := person.bot or not call.place.is_operator or person.device == keys.device_of(key):
        require_same_device(table, key, id)
    life = LINK_LIFE if is_own else OPERATORS_LINK_LIFE
    link = _Link(keys.digest(secret), person.keyed_at, time.time() + life)
    await room.store.write_note(table.code, f"link {id}", encode(link).decode())
    url = f"{call.place.url}/t/{table.code}/seat/{id}/{secret}"
    html: Markup = macros(call.language, "returning.html").link(
        person.name, url, bool(call.place.shared_url), round(life / MINUTE), is_own
    )
    return html


async def offer_latchkey(call: Call, room: Room, key: str, id: int) -> Markup:
    """Makes a latchkey, in place of any earlier one."""
    code, secret = room.table.code, keys.new_latchkey()
    await room.write(lambda table: devices.cut_latchkey(table, key, id, keys.digest(secret)))
    words, url = f"{code.lower()}-{secret}", f"{call.place.url}/t/{code}/key/{secret}"
    html: Markup = macros(call.language, "returning.html").latchkey(
        room.table.people[id].name, words.replace("-", " "), url
    )
    return html


async def use_link(call: Call) -> Reply:
    room, _ = await enter(call)
    code, person = room.table.code, room.table.people.get(call.params["person"])
    stored = person and await room.store.read_note(code, f"link {person.id}")
    link = msgspec.json.decode(stored, type=_Link) if stored else None
    given = keys.digest(call.params["secret"])
    if not (person and link and secrets.compare_digest(link.digest, given)):
        raise NotFound.because(
            "bad_link", "That link is not good. Make a new one on the device that has the seat."
        )
    if link.expires < time.time() or link.keyed_at != person.keyed_at:
        raise NotFound.because("link_spent", "That link has been used, or has expired.")
    return await _take(call, room, person, lasts=False)


async def use_latchkey(call: Call) -> Reply:
    room, viewer = await enter(call)
    call.spend("talk", viewer.key)  # the slowest limit, against guessing
    given = keys.digest(call.params["secret"])
    for person in room.table.seats:
        if secrets.compare_digest(person.latchkey, given):
            return await _take(call, room, person, lasts=True)
    raise NotFound.because(
        "bad_latchkey", "That key fits no seat here. It may be mistyped, or replaced."
    )


async def _take(call: Call, room: Room, person: Person, lasts: bool) -> Reply:
    """A GET only asks, so that a chat app's preview of a link moves nothing."""
    code, keyed_at = room.table.code, person.keyed_at
    if call.method == "POST":
        key = call.require_key(code)
        await room.write(lambda table: devices.rekey(table, key, person.id, keyed_at, lasts))
        await call.note_visit(room)
    elif not lasts or person.device != call.key_at(code):
        values = {"name": person.name, "has_latchkey": bool(person.latchkey)}
        return page(call, "seat.html", code=code, lasts=lasts, **values)
    return call.go_to(f"/t/{code}")


ROUTES = [
    Route("/t/{code}/seat/{person:int}/{secret}", use_link, ("GET", "POST"), needs_secret=True),
    Route("/t/{code}/key/{secret}", use_latchkey, ("GET", "POST"), needs_secret=True),
]
