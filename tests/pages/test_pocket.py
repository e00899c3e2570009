"""The pocket site's Python, with a stand-in for the browser."""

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
