"""A browser's cookies: one secret, from which its key at each table is derived, and a language."""

import hmac
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import Response

from parlour.core.messages import refusal
from parlour.tables import keys
from parlour.tables.errors import NoSeat
from parlour.tables.room import Room
from parlour.web.site import site_of

SECRET, LANGUAGE = "parlour_guest", "parlour_language"
COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow


def key_at(caller: HTTPConnection, code: str) -> str | None:
    secret = caller.cookies.get(SECRET)
    if not secret:
        return None
    message = (keys.read_code(code) or "").encode()
    return keys.digest(hmac.digest(secret.encode(errors="replace"), message, "sha256").hex())


def needed_key(caller: HTTPConnection, code: str) -> str:
    if (key := key_at(caller, code)) is None:
        raise NoSeat(
            refusal(
                "no_cookie",
                "The parlour keeps your seat with a cookie. Allow it, and reload this page.",
            )
        )
    return key


def name_of(caller: HTTPConnection) -> str:
    """What a browser's list of tables is stored under."""
    return keys.digest(caller.cookies.get(SECRET, ""))


async def note_visit(caller: HTTPConnection, room: Room) -> None:
    await room.store.add_visit(name_of(caller), room.table.code)


def greet(caller: HTTPConnection, response: Response) -> Response:
    """Gives a browser its secret, or renews it. That alone holds no seat."""
    keep(caller, response, SECRET, caller.cookies.get(SECRET) or keys.new_token())
    return response


def keep(caller: HTTPConnection, response: Response, name: str, value: str) -> None:
    addresses = site_of(caller).addresses
    public = urlsplit(addresses.public_url or "")
    by_tls = public.scheme == "https" and public.hostname == caller.url.hostname
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_SECONDS,
        path=addresses.base or "/",
        secure=by_tls or caller.url.is_secure,
        httponly=True,
        samesite="lax",
    )
