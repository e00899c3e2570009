"""Limits on rates and connections, on servers that enforce them."""

import itertools
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest

from parlour.tables.checks import TooMany
from parlour.web import throttle
from parlour.web.throttle import Rate, Throttle, household
from tests.support.servers import Seat, Server
from tests.web.guests import party
from tests.web.scripts import HEADS, live, refusal

NEW_TABLE = {"game": "faspeel", "name": "Ada"}
_addresses = (f"192.0.2.{n}" for n in itertools.count(1))


@pytest.fixture(scope="module")
def trusting(tmp_path_factory):
    """Behind a trusted proxy, so that a test can use up an address of its own."""
    db = tmp_path_factory.mktemp("trusting") / "parlour.db"
    with Server(db, "--trust-proxy", "127.0.0.1", rate_limit=True) as running:
        yield running


def elsewhere():
    return {"X-Forwarded-For": next(_addresses)}


def tries_until_refused(request):
    for tries in range(3_000):
        if (response := request()).status_code == 429:
            assert refusal(response, 429)
            assert response.headers["retry-after"]
            return tries
    pytest.fail("it was never refused")


def test_twenty_guests_behind_one_address_are_ordinary_use(trusting):
    guests = party(trusting, "munchausen", [f"Guest {n}" for n in range(20)])
    with ExitStack() as stack:
        for guest in guests:
            assert guest.http.get("/join", params={"code": "AAAAAA"}).status_code == 404
            assert "error" not in stack.enter_context(guest.socket({})).hear()
            guest.play("introduce")
            guest.do("talk", gesture="huzzah")
    assert guests[0].table()["view"]["phase"] == "prompting"
    for guest in guests:
        guest.open("/new/faspeel", name="Ada")


def test_a_class_of_seventy_opens_its_tables_and_steps_through_a_replay_together(trusting):
    ada, _ = trusting.table("faspeel")
    ada.play("resign")
    link = trusting.http.get(f"/t/{ada.code}/replay/1").headers["location"]
    school = elsewhere()

    def pupil(_):
        replies = [
            trusting.http.post("/api/tables", json=NEW_TABLE, headers=school) for _ in "1234"
        ]
        return [*replies, trusting.http.get(link, headers=school)]

    with ThreadPoolExecutor(70) as pupils:
        assert all(reply.is_success for each in pupils.map(pupil, range(70)) for reply in each)


def test_one_who_throws_away_cookies_is_still_held(trusting):
    (ada,), headers = party(trusting, "faspeel", ["Ada"], start=False), elsewhere()

    def knock():
        cookie = {"Cookie": f"parlour_guest={secrets.token_hex()}"}
        intent = {"type": "about", "step": "knock", "person": ada.id}
        return trusting.http.post(f"/t/{ada.code}/do", json=intent, headers=headers | cookie)

    assert tries_until_refused(knock) < 2 * Throttle().talk.burst
    ada.do("talk", gesture="roll")


def test_a_program_is_charged_for_what_it_is_sent_and_not_for_earlier_games(trusting):
    (host,) = party(trusting, "munchausen", ["Ada"], start=False)
    deck = "\n".join(f"{number} {'🎩' * 90}" for number in range(500))
    for _ in range(6):  # a megabyte of log, of which a program is sent nothing
        host.do("bringdeck", text=deck)
    program = host.watcher
    program.headers |= elsewhere()
    assert all(program.get().is_success for _ in range(70))


def test_new_tables_are_counted_for_each_address(trusting):
    def open_table(headers):
        return trusting.http.post("/api/tables", json=NEW_TABLE, headers=headers)

    headers = elsewhere()
    assert tries_until_refused(lambda: open_table(headers)) >= Throttle().tables.burst
    assert open_table(elsewhere()).is_success


def test_forwarded_headers_are_believed_only_when_the_proxy_is_trusted(trusting, tmp_path):
    by_tls = {"X-Forwarded-Proto": "https"}
    assert "Secure" in trusting.http.get("/", headers=by_tls).headers["set-cookie"]
    with Server(tmp_path / "db", rate_limit=True) as wary:
        assert "Secure" not in wary.http.get("/", headers=by_tls).headers["set-cookie"]
        assert tries_until_refused(lambda: wary.http.get("/t/AAAAAA", headers=elsewhere())) < 200


def test_one_who_guesses_codes_learns_nothing_more_but_players_there_play_on(trusting):
    ada, _ = trusting.table("faspeel")
    wrong, right, headers = Seat(trusting, "AAAAAA"), ada.watcher(), elsewhere()
    for caller in (wrong, right, ada):
        caller.headers |= headers
    assert tries_until_refused(wrong.get) >= Throttle().wrong_codes.burst
    assert tries_until_refused(lambda: wrong.get() and right.get()) < 5
    ada.play(**HEADS)


def test_moves_are_counted_for_each_person(trusting):
    ada, bo = trusting.table("faspeel")
    with live(ada) as line:
        for id in range(tries := 2 * Throttle().acts.burst):
            line.say({"id": id, "move": {"type": "flip"}})
        statuses = [line.hear("id")["error"]["status"] for _ in range(tries)]
    assert statuses.index(429) >= Throttle().acts.burst
    bo.play(**HEADS)


def test_talk_is_counted_for_each_person(trusting):
    ada, bo = party(trusting, "faspeel")
    assert tries_until_refused(lambda: ada.ask("talk", gesture="roll")) >= Throttle().talk.burst
    bo.do("talk", gesture="roll")


@pytest.mark.parametrize("watching", [True, False])
def test_sockets_are_counted_and_one_crowd_cannot_keep_out_a_player(trusting, watching):
    ada, bo = trusting.table("faspeel")
    caller = ada.watcher() if watching else ada
    with ExitStack() as stack:
        for _ in range(throttle.MOST_FOR_A_SEAT):
            assert "table" in stack.enter_context(live(caller)).hear()
        assert stack.enter_context(live(caller)).hear()["error"]["status"] == 429
        refusal(caller.get(after=10**6), 429)
        assert stack.enter_context(live(bo)).table()["you"] == 1


def test_a_rate_allows_its_burst_and_then_recovers_steadily(monkeypatch):
    def allowed(at):
        monkeypatch.setattr(throttle, "time", SimpleNamespace(monotonic=lambda: at))
        spent = []
        with suppress(TooMany):
            while len(spent) < 100:
                spent.append(rate.spend("Ada"))
        return len(spent)

    rate = Rate(burst=5, a_minute=6, refusal="Slow down.", enforced=True)
    assert [allowed(at) for at in (1_000, 1_009, 1_030, 9_000)] == [5, 0, 3, 5]


def test_a_closed_connection_makes_room_for_another():
    counter = Throttle()
    for _ in range(2):
        with (
            counter.counting("Ada", most=1),
            pytest.raises(TooMany),
            counter.counting("Ada", most=1),
        ):
            pass


def test_an_ipv6_household_is_counted_as_one():
    assert household("2001:db8::1") == household("2001:db8::2") != household("2001:db8:0:1::1")
    assert household("::ffff:192.0.2.1") == household("192.0.2.1")
