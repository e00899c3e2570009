"""One table's trouble is its own."""

import asyncio
import socket
import sqlite3
from contextlib import closing, contextmanager

import pytest
from websockets.exceptions import ConnectionClosed

from parlour.tables import absence
from parlour.tables.table import Table
from tests.support.rooms import SET_UP, rooms_at, sit_down, soon
from tests.support.servers import AFRESH, Server, eventually
from tests.support.tales import line_to, open_tale, passage

DAMAGE = {
    "UPDATE events SET body = 'torn' WHERE code = ? AND sequence = 2": 2,
    "UPDATE events SET body = replace(body, 'setup', 'bump') WHERE code = ?": 4,
    "DELETE FROM events WHERE code = ? AND sequence = 2": 3,
    "DELETE FROM events WHERE code = ? AND sequence = 1": 2,
}

# A server that cannot show a table to one called Jinx.
JINXED = """
from parlour.cli import main
from parlour.web import api

snapshot = api.snapshot
def jinxed(table, roster, person, *more):
    assert not (person.name == "Jinx" and table.match)
    return snapshot(table, roster, person, *more)
api.snapshot = jinxed
main()
"""


def test_a_damaged_table_is_named_and_left_as_it_is_while_the_others_play(tmp_path):
    with Server(tmp_path / "parlour.db") as server:
        (ada, bo), *damaged = [server.table("faspeel") for _ in range(1 + len(DAMAGE))]
        for seat, _ in [(ada, bo), *damaged]:
            seat.play(**SET_UP)
        server.kill()
        with closing(sqlite3.connect(server.db, isolation_level=None)) as db:
            for (seat, _), statement in zip(damaged, DAMAGE, strict=True):
                db.execute(statement, [seat.code])
            rows = db.execute("SELECT * FROM events").fetchall()
            server.start()
            for (_, seat), event in zip(damaged, DAMAGE.values(), strict=True):
                refusal = seat.send(SET_UP)
                assert refusal.status_code == 503
                assert f"damaged at event {event}." in refusal.json()["detail"]
                assert f"Table {seat.code} is damaged" in server.log()
            assert db.execute("SELECT * FROM events").fetchall() == rows
        bo.play(**SET_UP)
        assert len(ada.look()["waiting_on"]) == 1


def test_a_table_from_a_later_release_says_so_and_the_others_play(tmp_path):
    with Server(tmp_path / "parlour.db") as server:
        (ada, _), (later, _) = server.table("faspeel"), server.table("faspeel")
        server.kill()
        with closing(sqlite3.connect(server.db, isolation_level=None)) as db:
            row = [later.code, 4, 0.0, "waltzed", '{"type": "waltzed"}']
            db.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)
        server.start()
        refusal = later.get()
        assert refusal.status_code == 503
        assert "newer Parlour" in refusal.json()["detail"]
        assert ada.play(**SET_UP) == 4


@contextmanager
def deaf_line(seat):
    """A socket that stops reading after a few messages, with little room in its buffers."""
    with socket.socket() as narrow:
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2_048)
        narrow.connect(("127.0.0.1", seat.server.port))
        with line_to(seat, sock=narrow, max_queue=1, close_timeout=0, ping_interval=None) as line:
            yield line


def test_a_client_that_stops_reading_holds_up_nobody_and_no_shutdown(tmp_path):
    # More than the few megabytes that the system would buffer.
    told = [f"{number} {'🎩' * 9_000}" for number in range(150)]
    with Server(tmp_path / "parlour.db", program=AFRESH) as server:
        teller, listener = open_tale(server)
        with deaf_line(listener) as slow, deaf_line(listener.watcher()), line_to(teller) as line:
            for number, text in enumerate(told):
                assert "version" in line.send(number, passage(text))
            server.table("faspeel")[0].play(**SET_UP)

            messages = 0
            while len(slow.passages) < len(told):
                messages += "table" in slow.read()
            assert slow.passages == told
            assert messages < len(told)  # nothing was queued for it: it skipped to the latest

            server.process.terminate()
            assert server.process.wait(60) == 0
        assert server.log() == ""


def test_a_socket_whose_table_cannot_be_shown_is_closed_and_not_left_silent(tmp_path):
    with Server(tmp_path / "parlour.db", program=("-c", JINXED)) as server:
        server.may_fault = True
        ada, jinx = server.table("faspeel", ("Ada", "Jinx"), start=False)
        with line_to(ada) as sound, line_to(jinx) as broken:
            ada.post("/start").raise_for_status()
            with pytest.raises(ConnectionClosed, match="1011"):
                broken.read()
            assert "version" in sound.send(1, SET_UP)
        assert eventually(lambda: f"Table {ada.code} could not be shown" in server.log())


async def test_a_table_whose_memory_is_left_half_changed_is_read_again(tmp_path, monkeypatch):
    async with rooms_at(tmp_path / "parlour.db") as rooms:
        room = await sit_down(rooms, "faspeel")
        with monkeypatch.context() as faulty:
            faulty.setattr(Table, "_fold_move", lambda *_: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                await room.play("Ada", 1, SET_UP, None)
        table = (await rooms.find(room.table.code)).table
        assert table.match.referee.state.waiting_on == (1,)


async def test_a_table_that_trips_the_rounds_does_not_end_them(tmp_path, monkeypatch, caplog):
    visited = []

    def lapse_countdown(table):
        visited.append(table.game.name)
        assert table.game.name != "forsooth"

    monkeypatch.setattr(absence, "lapse_countdown", lapse_countdown)
    async with rooms_at(tmp_path / "parlour.db") as rooms:
        await asyncio.gather(sit_down(rooms, "forsooth"), sit_down(rooms, "faspeel"))
        await soon(lambda: "forsooth" in visited)
        visited.clear()
        await soon(lambda: "faspeel" in visited)
    assert "could not be looked after" in caplog.text
