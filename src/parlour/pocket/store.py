"""A browser's tables, in IndexedDB. Its other tabs are peers, as other servers would be.

Keys are lists, and are stored, so they may never change. A table's all begin with its code.
"""

import json
import time
from collections.abc import Awaitable, Callable
from typing import Any

from parlour.core.messages import refusal
from parlour.storage.protocol import Conflict, Peers, Replay, Row, Stretch, Unavailable

Key = list[str | float]
Transact = Callable[[str], Awaitable[str]]
"""The function in `site/database.js`."""
Broadcast = Callable[[str, str], None]

_FULL = refusal(
    "device_full",
    "This device has no room left, so that was not saved. Free some space and try again. "
    "The game is safe.",
)
_FORBIDDEN = refusal(
    "device_forbids",
    "This browser does not let Parlour store anything, so it cannot keep a game. "
    "Allow this site to store data, or try another browser.",
)


class BrowserStore(Peers):
    shared = True

    def __init__(self, transact: Transact, broadcast: Broadcast) -> None:
        self._transact, self._broadcast = transact, broadcast

    def announce(self, code: str, notice: str) -> None:
        self._broadcast(code, notice)

    async def create(self, first: Row) -> None:
        await self._do("add", [first.code, "event", 1], first)

    async def append(self, row: Row) -> None:
        before: Key = [row.code, "event", row.sequence - 1]
        await self._do("add", [row.code, "event", row.sequence], row, before)
        self.announce(row.code, str(row.sequence))

    async def log(self, code: str, start: int = 1) -> list[Row]:
        return [Row(*row) for row in await self._do("read", [code, "event"], start)]

    async def delete(self, code: str) -> None:
        await self._do("delete", [code])
        await self.remove_visit("", code)

    async def write_note(self, code: str, name: str, text: str) -> None:
        await self._do("put", [code, "note", name], text)

    async def read_note(self, code: str, name: str) -> str:
        return "".join(await self._do("read", [code, "note", name]))

    async def write_replay(self, key: str, replay: Replay) -> None:
        # Under its table's code, so that it goes when the table does.
        await self._do("put", [replay.code or "", "record", key], replay.record.decode())
        await self._do("put", ["replay", key], replay.code)

    async def read_replay(self, key: str) -> Replay | None:
        for code in await self._do("read", ["replay", key]):
            for record in await self._do("read", [code or "", "record", key]):
                return Replay(code, record.encode())
        return None

    async def add_visit(self, guest: str, code: str) -> None:
        await self._do("put", ["visit", code], (time.time(), code))

    async def remove_visit(self, guest: str, code: str) -> None:
        await self._do("delete", ["visit", code])

    async def visits(self, guest: str, most: int) -> list[str]:
        try:
            return [code for _, code in sorted(await self._do("read", ["visit"]))[::-1][:most]]
        except Unavailable:  # the rules and the puzzles need no storage, and home leads to them
            return []

    async def write_uptime(self, stretch: Stretch) -> None:
        await self._do("put", ["uptime", stretch.began], stretch)

    async def read_uptime(self) -> list[Stretch]:
        return [Stretch(*stretch) for stretch in await self._do("read", ["uptime"])]

    async def _do(self, action: str, key: Key, *arguments: object) -> list[Any]:
        match json.loads(await self._transact(json.dumps([action, key, *arguments]))):
            case list(found):
                return found
            case "ConstraintError":
                raise Conflict
            case error:
                raise Unavailable(_FULL if error == "QuotaExceededError" else _FORBIDDEN)
