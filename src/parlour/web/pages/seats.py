"""The private, single-use link that moves a seat to another device."""

import secrets
import time

import msgspec
from markupsafe import Markup
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.core.messages import refusal
from parlour.core.writing import encode
from parlour.tables import devices, keys
from parlour.tables.errors import NotFound
from parlour.tables.limits import LINK_LIFE, MINUTE
from parlour.tables.people import Person
from parlour.tables.room import Room
from parlour.web.pages import cookies
from parlour.web.pages.templates import go_to, macros, own_url, page, shared_url
from parlour.web.pages.viewer import enter, language_of


class _Link(Struct):
    digest: str
    keyed_at: int
    expires: float


async def offer_link(request: Request, room: Room, person: Person) -> Markup:
    """Makes a link, which cancels any earlier one of theirs."""
    secret, code = keys.new_token(), room.table.code
    link = _Link(keys.digest(secret), person.keyed_at, time.time() + LINK_LIFE)
    await room.store.write_note(code, f"link {person.id}", encode(link).decode())
    shared = shared_url(request)
    url = f"{shared or own_url(request)}/t/{code}/seat/{person.id}/{secret}"
    html: Markup = macros(language_of(request), "side.html").seat_link(
        person.name, url, bool(shared), minutes=round(LINK_LIFE / MINUTE)
    )
    return html


async def use_link(request: Request) -> Response:
    """A GET only asks, so that a chat app's preview of the link does not spend it."""
    room, _ = await enter(request)
    code, person = room.table.code, room.table.people.get(request.path_params["person"])
    stored = person and await room.store.read_note(code, f"link {person.id}")
    link = msgspec.json.decode(stored, type=_Link) if stored else None
    given = keys.digest(request.path_params["secret"])
    if not (person and link and secrets.compare_digest(link.digest, given)):
        raise NotFound(
            refusal(
                "bad_link", "That link is not good. Make a new one on the device that has the seat."
            )
        )
    if link.expires < time.time() or link.keyed_at != person.keyed_at:
        raise NotFound(refusal("link_spent", "That link has been used, or has expired."))
    if request.method != "POST":
        return cookies.greet(request, page(request, "seat.html", name=person.name, code=code))
    key = cookies.needed_key(request, code)
    await room.write(lambda table: devices.rekey(table, key, person.id, link.keyed_at))
    await cookies.note_visit(request, room)
    return go_to(request, f"/t/{code}")


ROUTES = [Route("/t/{code}/seat/{person:int}/{secret}", use_link, methods=["GET", "POST"])]
