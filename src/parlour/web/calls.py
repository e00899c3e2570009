"""Brings requests to the pages, and takes their replies back."""

import re
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlsplit

from starlette import routing
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from parlour import locale
from parlour.locale.language import Language
from parlour.pages import assets
from parlour.pages.calls import Call, Limit, Place, Reply, Route
from parlour.pages.viewer import is_screen
from parlour.tables import keys
from parlour.tables.errors import TooMany
from parlour.tables.room import Room
from parlour.web.addresses import is_loopback
from parlour.web.bodies import body_of, data_in
from parlour.web.site import address_of, site_of
from parlour.web.throttle import UPLOADS

T = TypeVar("T")

SECRET, LANGUAGE, OPERATOR = "parlour_guest", "parlour_language", "parlour_operator"
COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow
LONGEST_PREFERENCE = 200
_PREFERENCE = re.compile(r"([\w-]+)\s*(?:;\s*q=(\d(?:\.\d*)?))?", re.ASCII | re.IGNORECASE)


@dataclass(kw_only=True)
class WebCall(Call):
    caller: HTTPConnection
    _found: Room | None = None

    async def body(self, largest: int) -> bytes:
        assert isinstance(self.caller, Request)
        return await body_of(self.caller, largest)

    async def wait_until(self, room: Room, key: str | None, changed: Callable[[], bool]) -> None:
        assert isinstance(self.caller, Request)
        await site_of(self.caller).wait_until(self.caller, room, key, changed)

    async def room(self, code: str, key: str | None) -> Room:
        self._found = await site_of(self.caller).room(self.caller, key, code)
        return self._found

    async def in_turn(self, job: Callable[[], Awaitable[T]], is_long: bool = False) -> T:
        site = site_of(self.caller)
        queue = site.studies if is_long else site.hints
        return await queue.take_turn(address_of(self.caller), job)

    def spend(self, limit: Limit, key: str | None = None) -> None:
        throttle, address = site_of(self.caller).throttle, address_of(self.caller)
        rate = {"requests": throttle.acts, "talk": throttle.talk}.get(limit, throttle.tables)
        if limit == "uploads" and not rate.allows(address):
            raise TooMany(UPLOADS)
        if self._found:
            throttle.spend_at(self._found.table, rate, address, key)
        else:
            rate.spend(address)

    def data_in(self, text: bytes) -> object:
        return data_in(text, "The request")


def call_of(caller: HTTPConnection) -> WebCall:
    return WebCall(
        caller=caller,
        rooms=site_of(caller).rooms,
        place=_place_of(caller),
        language=language_of(caller),
        method=caller.scope.get("method", "GET"),
        path=caller.scope["path"],
        params=caller.path_params,
        query=caller.query_params,
        secret=caller.cookies.get(SECRET),
    )


def served(route: Route) -> routing.Route:
    async def answer(request: Request) -> Response:
        call = call_of(request)
        reply = await route.answer(call)
        site_of(request).throttle.weigh(address_of(request), reply.body)
        response = respond(call, reply)
        if route.seats and call.method != "POST":  # the secret alone holds no seat
            keep(request, response, SECRET, call.secret or keys.new_token())
        return response

    return routing.Route(route.path, answer, methods=route.methods)


def respond(call: WebCall, reply: Reply) -> Response:
    response = Response(reply.body, reply.status, reply.headers, reply.media_type)
    is_chosen = reply.media_type == "text/html" and call.query.get("lang") == call.language.code
    # A television keeps its choice in its address, since it may be a tab of the host's browser.
    if is_chosen and not is_screen(call.path):
        keep(call.caller, response, LANGUAGE, call.language.code)
    return response


def language_of(caller: HTTPConnection) -> Language:
    """By the address, then by what was last chosen, then by the browser's own list."""
    accepted = caller.headers.get("accept-language", "")[:LONGEST_PREFERENCE]
    weights = {code: float(weight or 1) for code, weight in _PREFERENCE.findall(accepted)}
    listed = sorted((code for code in weights if weights[code]), key=lambda code: -weights[code])
    chosen = caller.query_params.get("lang", ""), caller.cookies.get(LANGUAGE, "")
    return locale.best([each.lower() for each in (*chosen, *listed)])


def _place_of(caller: HTTPConnection) -> Place:
    site, url = site_of(caller), caller.url
    addresses = site.addresses
    base, public_url = addresses.base, addresses.public_url
    own_url = f"{'https' if url.is_secure else 'http'}://{url.netloc}{base}"
    serves_friends = not (public_url or is_loopback(url.hostname or "localhost"))
    return Place(
        base=base,
        static=f"{base}/static/{assets.edition()}",
        own_url=own_url,
        shared_url=own_url if serves_friends else addresses.shared_url,
        is_public=bool(public_url),
        is_passing=addresses.is_tunnelled,
        is_operator=is_operators(caller, caller.cookies.get(OPERATOR, "")),
        may_let_phones_in=addresses.is_private and not public_url and _is_direct(caller),
        phones_are_in=not (addresses.is_private or public_url),
        has_scribe=site.scribe is not None,
        has_push=site.subscribe is not None,
    )


def is_operators(caller: HTTPConnection, token: str) -> bool:
    """A proxy need leave no trace, so seeming to come from this computer is not enough."""
    ours = site_of(caller).addresses.operators_token
    return secrets.compare_digest(keys.digest(token), keys.digest(ours)) and _is_direct(caller)


def _is_direct(caller: HTTPConnection) -> bool:
    hosts = caller.client.host if caller.client else "", caller.url.hostname or ""
    is_relayed = any(re.search("forwarded|^via$|-ip$", name) for name in caller.headers)
    return all(map(is_loopback, hosts)) and not is_relayed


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
