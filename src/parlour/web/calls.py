"""One request or socket as a handler is given it: who is calling, their limits, and refusals."""

import asyncio
import re
import secrets
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from http import HTTPStatus
from typing import Annotated, TypeVar
from urllib.parse import urlsplit

from msgspec import Meta, Struct
from starlette import routing
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from parlour import locale
from parlour.core.data import for_a_player, read_json
from parlour.core.errors import InvalidInput, ParlourError
from parlour.core.messages import msg, refusal
from parlour.locale import Language
from parlour.pages import assets
from parlour.pages.calls import NOTHING_HERE, Call, Limit, Place, Reply
from parlour.pages.routes import explain
from parlour.pages.viewer import is_screen
from parlour.tables import keys
from parlour.tables.checks import NotFound, TooMany, too_large
from parlour.tables.room import CLOSED, Room
from parlour.web.addresses import is_loopback
from parlour.web.site import Site
from parlour.web.throttle import MOST_FOR_A_SEAT, UPLOADS, Throttle, address_of

T = TypeVar("T")

SECRET, LANGUAGE, OPERATOR = "parlour_guest", "parlour_language", "parlour_operator"
COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow
SLOWEST_BODY_SECONDS = 60
LONGEST_WAIT = 25
MOST_VALUES = 12_000
SMALL_BODY = 2**10
LONGEST_PREFERENCE = 200
_PREFERENCE = re.compile(r"([\w-]+)\s*(?:;\s*q=(\d(?:\.\d*)?))?", re.ASCII | re.IGNORECASE)

_NOT_HERE = {404: NOTHING_HERE, 405: msg("That method does not apply here.")}
_ABOUT_CODES = "No release changes a code, but one may add codes: go by `status` if it is new."


class WebCall(Call):
    """What a program's move does not need is worked out only if it is asked for."""

    def __init__(self, caller: HTTPConnection) -> None:
        self.caller = caller
        self.site: Site = caller.app
        self.rooms = self.site.rooms
        self.throttle: Throttle = self.site.throttle
        self.address = address_of(caller)
        self.method, self.path = caller.get("method", "GET"), caller["path"]
        self.params = caller.path_params
        self.cookies_to_set: dict[str, str] = {}
        self._room: Room | None = None

    @cached_property
    def query(self) -> Mapping[str, str]:  # type: ignore[override]
        return self.caller.query_params

    @cached_property
    def secret(self) -> str | None:  # type: ignore[override]
        return self.caller.cookies.get(SECRET)

    @cached_property
    def language(self) -> Language:  # type: ignore[override]
        """By the address, then by what was last chosen, then by the browser's own list."""
        accepted = self.caller.headers.get("accept-language", "")[:LONGEST_PREFERENCE]
        weights = {code: float(weight or 1) for code, weight in _PREFERENCE.findall(accepted)}
        listed = sorted(filter(weights.get, weights), key=lambda code: -weights[code])
        chosen = self.query.get("lang", ""), self.caller.cookies.get(LANGUAGE, "")
        return locale.best([each.lower() for each in (*chosen, *listed)])

    @cached_property
    def place(self) -> Place:  # type: ignore[override]
        addresses, url = self.site.addresses, self.caller.url
        base, public_url = addresses.base, addresses.public_url
        own_url = f"{'https' if url.is_secure else 'http'}://{url.netloc}{base}"
        serves_friends = not (public_url or is_loopback(url.hostname or "localhost"))
        return Place(
            base=base,
            static=f"{base}/static/{assets.edition()}",
            own_url=own_url,
            shared_url=own_url if serves_friends else addresses.shared_url,
            is_public=bool(public_url),
            is_temporary=addresses.is_tunnelled,
            is_operator=self.is_operators(self.caller.cookies.get(OPERATOR, "")),
            may_let_phones_in=addresses.is_private and not public_url and self._is_direct(),
            phones_are_in=not (addresses.is_private or public_url),
            has_scribe=self.site.scribe is not None,
            has_push=self.site.subscribe is not None,
        )

    def is_operators(self, token: str) -> bool:
        """A proxy need leave no trace, so seeming to come from this computer is not enough."""
        ours = self.site.addresses.operators_token
        return secrets.compare_digest(keys.digest(token), keys.digest(ours)) and self._is_direct()

    async def body(self, largest: int, is_counted: bool = True) -> bytes:
        assert isinstance(self.caller, Request)
        if int(self.caller.headers.get("content-length", 0)) > largest:
            raise too_large(largest)
        body = bytearray()
        try:
            async with asyncio.timeout(SLOWEST_BODY_SECONDS):
                async for chunk in self.caller.stream():
                    body += chunk
                    if len(body) > largest:
                        raise too_large(largest)
                    if is_counted and len(body) > SMALL_BODY:
                        self.throttle.count_received(self.address, chunk)
        except TimeoutError:
            late = refusal("too_slow", "The request took too long to arrive.")
            raise InvalidInput(late) from None
        return bytes(body)

    def data_in(self, text: bytes, what: str = "The request") -> object:
        """The JSON in a body or message, unless it would be slow to check."""
        values = [read_json(text, what)]
        for value in values if len(text) > MOST_VALUES else ():
            if isinstance(value, list | dict):
                values += value.values() if isinstance(value, dict) else value
                if len(values) > MOST_VALUES:
                    raise InvalidInput(f"{what} holds more than {MOST_VALUES:,} values.")
        return values[0]

    async def room(self, code: str, key: str | None) -> Room:
        self._room = await self.site.room(self.address, key, code)
        return self._room

    def spend(self, limit: Limit, key: str | None = None) -> None:
        throttle = self.throttle
        rate = {"requests": throttle.acts, "talk": throttle.talk}.get(limit, throttle.tables)
        if limit == "uploads" and not rate.allows(self.address):
            raise TooMany(UPLOADS)
        if self._room:
            throttle.spend_at(self._room.table, rate, self.address, key)
        else:
            rate.spend(self.address)

    async def in_turn(self, job: Callable[[], Awaitable[T]], is_long: bool = False) -> T:
        queue = self.site.studies if is_long else self.site.hints
        return await queue.take_turn(self.address, job)

    async def wait_until(self, room: Room, key: str | None, changed: Callable[[], bool]) -> None:
        async def watch() -> None:
            while not (changed() or room.closed or self.rooms.closing):
                await room.wait_for_change(room.changes)

        async def hang_up() -> None:
            assert isinstance(self.caller, Request)
            while (await self.caller.receive())["type"] != "http.disconnect":
                pass

        if not changed():
            with self.waiting(room, key), room.visit(None):
                waits = [asyncio.create_task(watch()), asyncio.create_task(hang_up())]
                try:
                    await asyncio.wait(waits, timeout=LONGEST_WAIT, return_when="FIRST_COMPLETED")
                finally:
                    for task in waits:
                        task.cancel()
        if room.closed:
            raise NotFound(CLOSED)

    def waiting(self, room: Room, key: str | None) -> AbstractContextManager[None]:
        """Counts a socket or long poll at a table. Watchers cannot crowd out the players."""
        seat = room.table.code, key if key in room.table.keys else None
        return self.throttle.counting(seat, MOST_FOR_A_SEAT)

    def respond(self, reply: Reply) -> Response:
        media_type = None if reply.status == 204 else reply.media_type
        response = Response(reply.body, reply.status, reply.headers, media_type)
        is_chosen = media_type == "text/html" and self.query.get("lang") == self.language.code
        # A television keeps its choice in its address: it may be a tab of the host's browser.
        if is_chosen and not is_screen(self.path):
            self.cookies_to_set[LANGUAGE] = self.language.code
        for name, value in self.cookies_to_set.items():
            path, secure = self.site.addresses.base or "/", self._is_secure()
            response.set_cookie(
                name, value, COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="lax"
            )
        return response

    def _is_direct(self) -> bool:
        caller = self.caller
        hosts = caller.client.host if caller.client else "", caller.url.hostname or ""
        is_relayed = any(re.search("forwarded|^via$|-ip$", name) for name in caller.headers)
        return all(map(is_loopback, hosts)) and not is_relayed

    def _is_secure(self) -> bool:
        url, public = self.caller.url, urlsplit(self.site.addresses.public_url or "")
        return url.is_secure or (public.scheme == "https" and public.hostname == url.hostname)


def served(
    path: str,
    answer: Callable[[WebCall], Awaitable[Reply]],
    methods: Iterable[str] = ("GET",),
    needs_secret: bool = False,
) -> routing.Route:
    """Takes what a page's `Route` holds."""

    async def endpoint(request: Request) -> Response:
        call = WebCall(request)
        reply = await answer(call)
        call.throttle.count_sent(call.address, reply.body)
        if needs_secret and call.method != "POST":  # the secret alone holds no seat
            call.cookies_to_set[SECRET] = call.secret or keys.new_token()
        return call.respond(reply)

    return routing.Route(path, endpoint, methods=[*methods])


class Problem(Struct):
    """A refusal. `detail` is fit to show to a player, and `code` names the cause for a program."""

    type: str
    title: str
    status: int
    detail: str
    code: Annotated[str, Meta(description=_ABOUT_CODES, examples=["not_your_turn"])]


def problem_for(call: WebCall, error: Exception) -> Problem:
    """An RFC 9457 document: in English for a program, and in a player's own words for a page."""
    if isinstance(error, HTTPException):
        status, detail = error.status_code, _NOT_HERE.get(error.status_code, error.detail)
    else:
        status, detail = explain(error)
        # Its frames may hold a whole upload, in a cycle with the task that raised it.
        error.__traceback__ = error.__context__ = None
    code = error.code if isinstance(error, ParlourError) else HTTPStatus(status).name.lower()
    if not is_api(call):
        detail = call.language.word(for_a_player(detail))
    return Problem("about:blank", HTTPStatus(status).phrase, status, detail, code)


def is_api(call: WebCall) -> bool:
    return call.path.startswith("/api/")
