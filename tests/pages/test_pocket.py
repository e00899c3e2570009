"""The pocket site's Python, with a stand-in for the browser."""

import asyncio
import json

from parlour.pocket import Pocket
from parlour.pocket.store import BrowserStore


async def test_where_storage_is_forbidden_home_opens_and_a_game_is_refused_plainly():
    async def forbid(order):
        return '"SecurityError"'

    site = Pocket(BrowserStore(forbid, print), "https://example.org/")
    home = json.loads(await site.answer("GET", "/", "en", b"", wants_page=True))
    game = json.loads(await site.answer("POST", "/quick/faspeel", "en", b"", wants_page=True))
    assert (home["status"], game["status"]) == (200, 503)
    assert "does not let Parlour store anything" in game["body"]


async def test_a_bot_sets_up_on_a_loop_that_refuses_a_deadline_just_past(monkeypatch, caplog):
    """Pyodide's does, and any deadline may pass while it is being set."""
    stored = []

    async def transact(order):
        match json.loads(order):
            case ["add", _, row, *_]:
                stored.append(row)
            case ["read", [_, "event"], start]:
                return json.dumps(stored[start - 1 :])
        return "[]"

    def refuse(*_, **__):
        raise ValueError("Can't schedule in the past")

    loop = asyncio.get_running_loop()
    call_at = loop.call_at
    monkeypatch.setattr(loop, "call_later", lambda wait, *job: call_at(loop.time() + wait, *job))
    monkeypatch.setattr(loop, "call_at", refuse)
    site = Pocket(BrowserStore(transact, print), "https://example.org/")
    await site.answer("POST", "/quick/faspeel", "en", b"", wants_page=True)
    (room,) = site.rooms.loaded.values()
    while site.rooms.is_busy(room.table.code) and not caplog.records:
        await asyncio.sleep(0.01)
    assert [seat for seat, *_ in room.table.match.referee.entries] == [0, 1], caplog.text
