"""The HTTP contract: opening a table, filling it, starting it and looking at it."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.servers import Seat, Server
from tests.web.scripts import COMPANY, HEADS, live, refusal

PATHS = [("GET", ""), ("GET", "/record"), *(("POST", p) for p in ("/seats", "/start", "/moves"))]


def test_the_maker_of_a_table_has_seat_0_and_is_its_host(server):
    opened = server.http.post("/api/tables", json={"game": "forsooth", "name": "Ada"}).json()
    assert opened.keys() == {"code", "seat", "token"}
    assert opened["seat"] == 0
    assert re.fullmatch("([^AEIOU][AEIOU]){3}", opened["code"])
    assert Seat(server, opened["code"], opened["token"]).look() == {
        "code": opened["code"],
        "game": "forsooth",
        "version": 1,
        "status": "lobby",
        "match": 0,
        "seats": [{"seat": 0, "name": "Ada", "bot": None, "stand_in": False, "house_moves": 0}],
        "you": 0,
        "host": 0,
        "decision": None,
        "waiting_on": [],
        "view": None,
        "log_from": 0,
        "outcome": None,
    }


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess", "name": "Ada"}, "chess"),
        ({"game": "faspeel"}, "`name` is missing"),
        ({"game": "faspeel", "name": " "}, "name"),
        ({"game": "faspeel", "name": "Ada", "seed": 1}, "seed"),
        ({"game": "faspeel", "name": "Ada", "options": {"target": 0}}, "target"),
        ({"game": "faspeel", "name": "Ada", "options": {"target": True}}, "whole number"),
        ({"game": "faspeel", "name": "Ada", "options": {"colour": "red"}}, "colour"),
        ([], "object"),
    ],
)
def test_a_malformed_table_is_refused_with_the_cause(server, body, cause):
    assert cause in refusal(server.http.post("/api/tables", json=body), 422)


def test_a_person_gets_a_seat_and_a_token_and_a_bot_only_a_seat(server):
    (ada,) = server.table("munchausen", ["Ada"], start=False)
    joined = ada.watcher().post("/seats", name="Bo").json()
    assert joined.keys() == {"seat", "token"}
    assert joined["seat"] == Seat(server, ada.code, joined["token"]).look()["you"] == 1
    assert ada.post("/seats", bot="random").json() == {"seat": 2}
    assert [seat["bot"] for seat in ada.look()["seats"]] == [None, None, "random"]


def test_only_the_host_seats_bots_starts_and_deletes(server):
    ada, bo = server.table("munchausen", start=False)
    for caller, status in ((bo, 403), (ada.watcher(), 401)):
        refusal(caller.post("/seats", bot="normal"), status)
        refusal(caller.post("/start"), status)
        refusal(server.http.delete(caller.path, headers=caller.headers), status)
    assert ada.look()["version"] == 2


@pytest.mark.parametrize("body", [{}, {"bot": "hard"}, {"name": "Bo", "bot": "normal"}])
def test_a_seat_needs_a_name_or_else_a_level_that_the_game_has(server, body):
    (ada,) = server.table("munchausen", ["Ada"], start=False)
    refusal(ada.post("/seats", **body), 422)


def test_nobody_sits_at_a_table_that_is_full_or_playing(server):
    full, _ = server.table("faspeel", start=False)
    playing, *_ = server.table("munchausen", COMPANY[:3])
    for host in (full, playing):
        refusal(host.watcher().post("/seats", name="Zed"), 409)
        refusal(host.post("/seats", bot="normal"), 409)


def test_racing_joins_get_distinct_seats_until_the_chairs_run_out(server):
    (ada,) = server.table("munchausen", ["Ada"], start=False)
    with ThreadPoolExecutor(24) as pool:
        replies = list(pool.map(lambda n: ada.watcher().post("/seats", name=f"No. {n}"), range(24)))
    assert sorted(reply.status_code for reply in replies) == [200] * 19 + [409] * 5
    seats = ada.look()["seats"]
    for n, reply in enumerate(replies):
        if reply.is_success:
            assert seats[reply.json()["seat"]]["name"] == f"No. {n}"


def test_starting_gives_the_table_with_its_options_in_force(server):
    ada, _ = server.table("faspeel", start=False, target=5)
    table = server.http.post(f"{ada.path}/start", headers=ada.headers).json()  # with no body
    assert table == ada.look()
    assert (table["status"], table["match"], table["waiting_on"]) == ("playing", 1, [0, 1])
    assert table["view"]["options"]["target"] == 5
    refusal(ada.post("/start"), 409)


def test_seats_that_do_not_suit_the_game_or_its_options_cannot_start(server):
    too_few, _ = server.table("munchausen", start=False)
    assert "3 to 20" in refusal(too_few.post("/start"), 409)
    no_such_opener, *_ = server.table("munchausen", COMPANY[:3], start=False, first=3)
    assert "first" in refusal(no_such_opener.post("/start"), 409)
    no_such_opener.watcher().join("Di")
    assert no_such_opener.post("/start").json()["status"] == "playing"


def test_a_caller_without_a_token_is_a_watcher(server):
    watcher = server.table("faspeel")[0].watcher()
    table = watcher.look()
    assert (table["you"], table["decision"], table["view"]["legal_moves"]) == (None, None, [])
    response = watcher.send(HEADS)
    refusal(response, 401)
    assert response.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize(("method", "path"), PATHS)
def test_a_token_that_holds_no_seat_here_is_refused(server, method, path):
    ada, elsewhere = server.table("faspeel")[0], server.table("faspeel")[0]
    for given in (f"Bearer {elsewhere.token}", "Bearer", f"Basic {ada.token}"):
        refusal(server.http.request(method, ada.path + path, headers={"Authorization": given}), 401)


@pytest.mark.parametrize(("method", "path"), PATHS)
def test_an_unknown_code_is_not_found(server, method, path):
    refusal(server.http.request(method, f"/api/tables/AAAAAA{path}"), 404)


def test_an_unknown_path_or_method_gets_a_problem_document_too(server):
    refusal(server.http.get("/api/chairs", headers={"Accept": "text/html"}), 404)
    response = server.http.put("/api/tables")
    refusal(response, 405)
    assert response.headers["allow"] == "POST"


def test_codes_ignore_case_spaces_and_dashes(server):
    ada, _ = server.table("faspeel")
    for typed in (ada.code.lower(), f"{ada.code[:2]}-{ada.code[2:4]} {ada.code[4:]}"):
        assert Seat(server, typed, ada.token).look() == ada.look()
    assert server.http.get(f"/t/{ada.code.lower()}").headers["location"] == f"/t/{ada.code}"


def test_a_long_poll_answers_at_once_if_it_is_behind_and_otherwise_at_the_next_change(server):
    ada, bo = server.table("faspeel")
    version = ada.look()["version"]
    assert ada.look(after=version - 1)["version"] == version
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(ada.look, after=version)
        time.sleep(0.2)
        assert not waiting.done()
        assert bo.play(**HEADS) == waiting.result()["version"] == version + 1
    refusal(ada.get(after="soon"), 422)


def test_a_long_poll_that_sees_no_change_gives_the_table_as_it_was(tmp_path):
    impatient = "import parlour.web.calls as p, parlour.cli as c; p.LONGEST_WAIT = 0.1; c.main()"
    with Server(tmp_path / "db", program=("-c", impatient)) as server:
        ada, _ = server.table("faspeel")
        assert ada.look(after=10**6) == ada.look()


def test_a_deleted_table_is_gone_for_those_who_were_waiting_on_it(server):
    ada, bo = server.table("faspeel")
    with live(bo) as line, ThreadPoolExecutor() as pool:
        waiting = pool.submit(bo.get, after=line.table()["version"])
        assert server.http.delete(ada.path, headers=ada.headers).status_code == 204
        refusal(waiting.result(), 404)
        assert line.hear()["error"]["status"] == 404
    refusal(ada.get(), 404)


def test_tokens_are_neither_stored_nor_logged(server):
    ada, bo = server.table("faspeel")
    with live(bo) as line:
        line.table()
    ada.play(**HEADS)
    refusal(ada.send(HEADS), 409)
    stored = b"".join(path.read_bytes() for path in server.db.parent.glob(f"{server.db.name}*"))
    assert ada.code.encode() in stored
    for seat in (ada, bo):
        assert len(seat.token) >= 32
        assert seat.token.encode() not in stored
        assert seat.token not in server.log()


def test_a_healthy_server_says_so(server):
    assert server.http.get("/healthz").status_code == 200
