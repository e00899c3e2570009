"""Bots leave people time. Only lower bounds are checked, which a slow machine cannot break."""

import time

from parlour.tables.bots import TYPING_HOLD
from tests.support.servers import Server
from tests.web.guests import party

PACE = 0.2


def test_a_bot_waits_for_someone_who_is_typing(tmp_path):
    with Server(tmp_path / "parlour.db", pace=PACE) as server:
        (ada,) = party(server, "munchausen", ["Ada"], start=False, first=0)
        for _ in range(2):
            ada.do("seatbot", level="normal")
        ada.step("start")
        table = ada.table()
        while table["view"]["phase"] == "introductions":
            table = ada.watcher.look(after=table["version"])
        began = time.monotonic()
        ada.step("hold")
        ada.play("propose", subject="How you kept us waiting")
        ada.watcher.look(after=table["version"] + 1)
        assert time.monotonic() - began >= TYPING_HOLD * PACE
