"""A server that is stopped, and started again."""

import http.client
import json
import signal

import pytest
from websockets.exceptions import ConnectionClosed

import parlour
from parlour.games import CATALOGUE
from tests.support.servers import AFRESH, Server
from tests.support.tales import line_to, open_tale, passage, passages


def begin_request(seat, method, path, length=0):
    connection = http.client.HTTPConnection("127.0.0.1", seat.server.port, timeout=60)
    headers = {**seat.headers, "Content-Type": "application/json", "Content-Length": str(length)}
    connection.request(method, seat.path + path, headers=headers)
    return connection


@pytest.mark.parametrize(
    ("database", "stop"),
    [("sqlite", signal.SIGTERM), ("sqlite", signal.SIGINT), ("postgres", signal.SIGTERM)],
    indirect=["database"],
)
def test_a_signal_drains_the_server_and_it_exits_0(database, stop):
    body = json.dumps({"id": 1, "move": passage("half sent at the signal")}).encode()
    with Server(database, pace=1_000, program=AFRESH) as server:
        server.table("faspeel", ["Ada"], bots=["normal"])  # with a bot in mid-pause
        teller, listener = open_tale(server)
        version = teller.look()["version"]
        poll = begin_request(listener, "GET", f"?after={version + 1}")
        move = begin_request(teller, "POST", "/moves", len(body))
        with line_to(listener) as line:
            server.process.send_signal(stop)
            with pytest.raises(ConnectionClosed, match="1012"):  # "service restart"
                line.read()
        move.send(body)
        assert json.load(move.getresponse()) == {"version": version + 1}
        assert poll.getresponse().status == 200
        server.process.communicate(timeout=60)
        assert (server.process.returncode, server.log()) == (0, "")


def test_after_a_kill_every_table_is_as_it_was_and_plays_on_with_its_bots(tmp_path):
    def take_turn(seat):
        table = seat.wait_for_turn()
        if table["status"] == "playing":
            view = CATALOGUE[table["game"]].read_view(table["view"])
            move = parlour.bot(table["game"], "normal", seed=1).choose(view)
            seat.send(parlour.to_json(move), decision=table["decision"])
        return table["status"] == "playing"

    with Server(tmp_path / "parlour.db", program=AFRESH) as server:
        lobby, _ = server.table("forsooth", start=False)
        teller, _ = open_tale(server)
        teller.play("narrate", text="Zoë’s 🎩")
        against_bots = [
            *server.table("forsooth", ["Ada"], bots=["normal"]),
            *server.table("faspeel", ["Ada"], bots=["normal"], target=5),
            *server.table("munchausen", ["Ada"], bots=["normal", "random"]),
        ]
        for seat in against_bots:
            take_turn(seat)
        before = [lobby.look(), teller.look()]
        server.restart()
        assert [lobby.look(), teller.look()] == before
        assert passages(before[1]) == ["Zoë’s 🎩"]
        for seat in against_bots:
            while take_turn(seat):
                pass
            assert parlour.load(seat.get("/record").json()).outcome
