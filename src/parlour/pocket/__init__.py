"""The pages, answered inside a browser. `site/worker.js` puts each request here."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import ClassVar, TypeVar
from urllib.parse import parse_qsl, unquote

from msgspec.structs import replace

from parlour import locale
from parlour.core.data import encode, for_a_player
from parlour.pages import templates
from parlour.pages.calls import NOTHING_HERE, Call, Place, Reply
from parlour.pages.home import error_page
from parlour.pages.routes import ROUTES, explain
from parlour.pocket.store import Broadcast, BrowserStore, Transact
from parlour.tables.checks import NotFound, too_large
from parlour.tables.room import Room
from parlour.tables.rooms import Rooms, keep_up

T = TypeVar("T")

BASE = "../../#"
"""From the frame in which a page is shown. A file host never sees what follows the `#`."""
SECRET = "pocket"
"""Every table here is this browser's own, so its keys need not be hard to guess."""
TEMPLATES = Path(__file__).with_name("templates.bin")
"""Compiled when the site is built."""
LONGEST_WAIT = 25


@dataclass(kw_only=True)
class _Call(Call):
    content: bytes
    waiting: ClassVar[asyncio.Task[object] | None] = None

    async def body(self, largest: int) -> bytes:
        if len(self.content) > largest:
            raise too_large(largest)
        return self.content

    async def wait_until(self, room: Room, key: str | None, changed: Callable[[], bool]) -> None:
        # A tab shows one page, so nobody is listening for an earlier wait.
        if _Call.waiting:
            _Call.waiting.cancel()
        _Call.waiting = asyncio.current_task()
        # As nobody, since a leaving at each poll's end would be news to the next one.
        with suppress(TimeoutError), room.visit(None):
            async with asyncio.timeout(LONGEST_WAIT):
                while not (changed() or room.closed):
                    await room.wait_for_change(room.changes)


class Pocket:
    def __init__(self, store: BrowserStore, url: str) -> None:
        self.rooms = Rooms(store, _after_replies, peers=store)
        self._place = Place(BASE, static=".", own_url=f"{url}#", has_server=False)

    async def answer(
        self, method: str, address: str, language: str, content: bytes, wants_page: bool
    ) -> str:
        """A reply, as JSON."""
        path, _, query = address.partition("?")
        call = _Call(
            rooms=self.rooms,
            place=self._place,
            language=locale.language(language),
            method=method,
            path=unquote(path),
            params={},
            query=dict(parse_qsl(query, keep_blank_values=True)),
            secret=SECRET,
            content=bytes(content),
        )
        reply = await self._reply(call, wants_page)
        body = reply.body if isinstance(reply.body, str) else reply.body.decode()
        return encode(replace(reply, body=body)).decode()

    async def _reply(self, call: Call, wants_page: bool) -> Reply:
        try:
            return await _route(call)
        except Exception as error:
            status, detail = explain(error)
        detail = for_a_player(detail)
        if wants_page:
            return error_page(call, status, detail)
        return Reply(encode({"detail": call.language.word(detail)}), status)


def start(transact: Transact, broadcast: Broadcast, url: str) -> Pocket:
    templates.recall_compiled(TEMPLATES)
    pocket = Pocket(BrowserStore(transact, broadcast), url)
    pocket.rooms.spawn(keep_up(pocket.rooms))
    return pocket


async def _route(call: Call) -> Reply:
    for route in ROUTES:
        if call.method in route.methods and (match := _pattern(route.path).fullmatch(call.path)):
            call.params = {
                name: int(part) if f"{{{name}:int}}" in route.path else part
                for name, part in match.groupdict().items()
            }
            return await route.answer(call)
    raise NotFound(NOTHING_HERE)


@cache
def _pattern(path: str) -> re.Pattern[str]:
    named = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", path)
    return re.compile(re.sub(r"{(\w+):int}", r"(?P<\1>[0-9]{1,9})", named))


async def _after_replies(work: Callable[[], T], /) -> T:
    """There is one thread, so the page is shown a person's move before a bot thinks about it."""
    await asyncio.sleep(0.01)
    return work()
