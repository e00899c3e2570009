"""Nothing that is sent gives a 500. The `server` fixture fails if it logged a traceback."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from parlour import locale
from parlour.core.data import DEEPEST
from parlour.games import find
from parlour.pages.calls import LARGEST_BODY, LARGEST_RECORD
from parlour.pages.templates import macros_of
from tests.web.guests import Guest, party
from tests.web.scripts import COMPANY, HEADS, begin_tale, live, refusal

# As JSON text, since Python would decline to write some of them.
ROUGH = [
    '"\\ud800"', '"\\u0000"', '""', '"{{ 7 }}%s\\n"', "true", "null", "-1", "1.5", "1e999", "NaN",
    str(2**63), "9" * 5_000, "[]", '{"\\u0000": 1}', "[" * 5_000 + "]" * 5_000,
]  # fmt: skip
ROUGH_IN_URLS = ["%00", "%ed%a0%80", "%ff", "-1", "9" * 30, "9" * 5_000, "%D9%A3", "%0d%0aX:1", "x"]
NARRATE = {"id": "a", "decision": 0, "move": {"type": "narrate", "text": "Once."}}
LOBBY_INTENTS = [
    {"type": "join", "name": "Zed"},
    {"type": "seatbot", "level": "normal"},
    {"type": "arrange", "game": "munchausen", "options": {"tale_minutes": 1}, "aids": True},
    {"type": "bringdeck", "text": "The moon", "with_ours": True},
    {"type": "about", "step": "move_up", "person": 2},
]
GAME_INTENTS = [
    {"type": "play", **NARRATE},
    {"type": "talk", "gesture": "say", "text": "Well!"},
    {"type": "step", "step": "hurry"},
    {"type": "about", "step": "countdown", "person": 2},
    {"type": "door", "person": 2, "number": 10, "admit": True},
    {"type": "notes", "text": "Hm."},
    {"type": "aid", "name": "subjects", "number": 0},
]


def roughened(body):
    """A body's JSON, with each rough value in each place in turn, and an unknown field."""

    def marked(value):
        yield "HERE"
        if isinstance(value, dict):
            for name, inner in value.items():
                yield from ({**value, name: each} for each in marked(inner))

    yield from (
        json.dumps(each).replace('"HERE"', rough) for each in marked(body) for rough in ROUGH
    )
    yield json.dumps({**body, "unknown": 1})


def assert_coped(response, sent):
    assert response.status_code < 500, (response.url.path[:100], sent[:200])


def test_the_api_copes_with_any_value_in_any_field(server):
    (host,) = server.table("munchausen", ["Ada"], start=False)
    _, teller, _ = begin_tale(server.table("munchausen", COMPANY[:3]))
    for path, caller, body in (
        ("/api/tables", host, {"game": "faspeel", "name": "Ada", "options": {"target": 5}}),
        (f"{host.path}/seats", host, {"name": "Bo"}),
        (f"{host.path}/seats", host, {"bot": "normal"}),
        (f"{teller.path}/moves", teller, NARRATE),
    ):
        for sent in roughened(body):
            assert_coped(
                response := server.http.post(path, content=sent, headers=caller.headers), sent
            )
        assert "unknown" in refusal(response, 422)


def test_the_socket_answers_any_message_and_stays_open(server):
    _, teller, _ = begin_tale(server.table("munchausen", COMPANY[:3]))
    with live(teller) as line:
        for sent in (*roughened(NARRATE), "", b"\xff\xfe"):
            line.socket.send(sent)
            assert line.hear("id").get("error", {"status": 200})["status"] < 500


@pytest.mark.parametrize("intent", LOBBY_INTENTS + GAME_INTENTS, ids=lambda intent: intent["type"])
def test_the_pages_cope_with_any_value_in_any_field(server, intent):
    playing = intent in GAME_INTENTS
    guests = party(server, "munchausen", COMPANY[:3], start=playing)
    host = (begin_tale(guests) if playing else guests)[0]
    asker = host.stranger() if intent["type"] == "join" else host
    for sent in roughened(intent):
        assert_coped(asker.http.post(f"/t/{host.code}/do", content=sent), sent)
    assert host.page()


@pytest.mark.parametrize("game", ["forsooth", "faspeel", "munchausen"])
def test_help_may_be_asked_for_at_the_wrong_moment(server, game):
    guests = party(server, game, COMPANY[: 3 if game == "munchausen" else 2])
    macros = vars(macros_of(locale.language(), find(game)))
    for name in (*(each[4:] for each in macros if each.startswith("aid_")), "nothing"):
        assert_coped(guests[0].ask("aid", name=name, number=10**6), name)


def test_any_value_may_stand_in_a_url_or_a_form(server):
    ada, bo = party(server, "faspeel")
    bo.play("resign")
    replay = ada.http.get(f"/t/{ada.code}/replay/1").headers["location"]
    page, api = f"/t/{ada.code}", ada.watcher.path
    urls = [
        "/t/{}", "/api/tables/{}", "/join?code={}", "/learn/{}", "/r/{}", "/static/{0}/{0}",
        page + "/replay/{}", page + "/seat/{}/x", page + "/seat/1/{}", page + "/poll?at={}",
        api + "/record?match={}", api + "?after=-{}", replay + "?step={}", replay + "/game.{}",
    ]  # fmt: skip
    for rough in ROUGH_IN_URLS:
        for url in urls:
            assert_coped(ada.http.get(url.format(rough), headers={"Accept": "text/html"}), rough)
        for form in (f"name={rough}", f"level={rough}", rough):
            for path in ("/new/faspeel", "/quick/faspeel", "/r"):
                assert_coped(ada.http.post(path, content=form), form)


def test_a_page_may_claim_to_have_got_anywhere(server):
    ada, _ = party(server, "faspeel")
    ada.play(**HEADS)
    nested = '{"unknown": ' + "[" * 1_500
    for sent in (*roughened({**ada.state()["at"], "version": 0}), nested):
        assert_coped(ada.http.get(f"/t/{ada.code}/poll?at={sent.replace('%', '')}"), sent)


@pytest.mark.parametrize("value", [b'"\\012\\000"', b"\xff\xfe", b'"', b"a b,c", b"x" * 9_000])
def test_any_header_may_hold_anything(server, value):
    guest = Guest(server, server.table("faspeel")[0].code)
    for headers in ({"Cookie": b"parlour_guest=" + value}, {"Authorization": b"Bearer " + value}):
        for path in ("/", f"/t/{guest.code}", guest.watcher.path):
            assert_coped(guest.http.get(path, headers=headers), value)


def test_a_body_over_the_limit_is_refused_whether_or_not_it_says_its_length(server):
    body = json.dumps({"game": "faspeel", "name": "Ada"}).ljust(LARGEST_BODY).encode()
    assert server.http.post("/api/tables", content=body).is_success
    for content in (body + b" ", iter([body, b" "])):
        assert "256 KB" in refusal(server.http.post("/api/tables", content=content), 413)
    refusal(server.http.post("/r", content=b" " * (LARGEST_RECORD + 1)), 413)


def test_a_frame_over_the_limit_is_refused_and_one_far_over_it_closes_the_socket(server):
    with live(server.table("faspeel")[0]) as line:
        line.socket.send(json.dumps("é" * (LARGEST_BODY // 2), ensure_ascii=False))
        assert line.hear("error")["error"]["status"] == 413
        with suppress(ConnectionClosed):  # it may hang up while we are still sending
            line.socket.send(" " * (2 * LARGEST_BODY + 1))
        assert line.close_code() in (1009, None)


def test_deep_nesting_and_long_text_are_refused_by_name(server):
    _, teller, _ = begin_tale(server.table("munchausen", COMPANY[:3]))
    deep = json.loads("[" * DEEPEST + "]" * DEEPEST)
    assert "nested" in refusal(teller.send({"type": "narrate", "text": deep}), 422)
    assert "at most" in refusal(teller.send({"type": "narrate", "text": "a" * 10_001}), 422)
    teller.play("narrate", text="🌙" * 10_000)
