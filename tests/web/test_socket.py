"""The HTTP contract: the live socket."""

import pytest

from tests.support.servers import Seat
from tests.web.scripts import HEADS, dial, live, set_up


def test_a_socket_gives_the_table_at_once_and_on_every_change(server):
    (ada,) = server.table("faspeel", ["Ada"], start=False)
    with live(ada) as line, live(ada.watcher()) as watching:
        assert line.hear() == {"table": ada.look()}
        assert watching.hear() == {"table": ada.watcher().look()}
        for change in (lambda: ada.watcher().join("Bo"), lambda: ada.post("/start")):
            change()
            assert line.hear() == {"table": ada.look()}
            assert watching.hear() == {"table": ada.watcher().look()}


def test_each_move_gets_its_own_reply_in_order_and_a_refusal_leaves_the_socket_open(server):
    ada, _ = server.table("faspeel")
    with live(ada) as line:
        table = line.table()
        line.say({"id": "early", "move": {"type": "flip"}})
        line.say({"id": "odd", "move": {"type": "castle"}})
        line.say({"id": "late", "move": HEADS, "decision": table["decision"] - 1})
        line.socket.send("{not JSON")
        for _ in range(2):
            line.say({"id": 1, "move": HEADS, "decision": table["decision"]})
        *refused, played, again = (line.hear("id") for _ in range(6))
    statuses = [(reply["id"], reply["error"]["status"]) for reply in refused]
    assert statuses == [("early", 409), ("odd", 422), ("late", 409), (None, 422)]
    assert played == again == {"id": 1, "version": table["version"] + 1}
    assert ada.send(HEADS, id=1).json() == {"version": played["version"]}


def test_a_watchers_move_is_refused(server):
    with live(server.table("faspeel")[0].watcher()) as line:
        line.say({"id": "x", "move": HEADS})
        assert line.hear("id")["error"]["status"] == 401


def test_after_the_first_table_the_log_holds_only_what_is_new(server):
    ada, bo = set_up(server.table("faspeel"))
    with live(bo) as line:
        log = line.table()["view"]["log"]
        assert log == bo.look()["view"]["log"] != []
        for seat in (ada, bo, ada):
            table = line.table(seat.play("flip"))
            assert table["log_from"] == table["view"]["log_from"] == len(log)
            assert len(table["view"]["log"]) == 1
            log += table["view"]["log"]
        assert log == bo.look()["view"]["log"]


def test_the_log_starts_again_with_a_rematch_or_a_reconnect(server):
    ada, bo = set_up(server.table("faspeel"))
    with live(bo) as line:
        line.table(ada.play("resign"))
        table = line.table(ada.post("/start").json()["version"])
        assert (table["match"], table["log_from"]) == (2, 0)
        line.table(ada.play(**HEADS))
    with live(bo) as line:
        assert line.table() == bo.look()


def test_one_seat_may_have_two_sockets_and_close_either(server):
    ada, bo = server.table("faspeel")
    with live(ada) as staying:
        with live(ada) as leaving:
            assert leaving.table() == staying.table()
        assert staying.table(bo.play(**HEADS))["waiting_on"] == [0]


@pytest.mark.parametrize(
    ("code", "hello", "status"),
    [
        (None, {"token": "wrong"}, 401),
        (None, {"token": 7}, 422),
        (None, {"id": 1, "move": HEADS}, 422),
        ("AAAAAA", {}, 404),
    ],
)
def test_a_bad_greeting_gets_an_error_and_a_close_code_but_no_table(server, code, hello, status):
    with dial(Seat(server, code or server.table("faspeel")[0].code).socket_url) as line:
        line.say(hello)
        assert line.hear()["error"]["status"] == status
        assert line.close_code() == 4000 + status
