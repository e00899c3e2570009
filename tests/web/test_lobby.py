"""The party between games, through the pages' own requests."""

import re

import pytest

import parlour
from tests.web.guests import Guest, party
from tests.web.scripts import COMPANY, HEADS, begin_tale, refusal, win_by_duels


def opener(guest):
    return guest.table()["view"]["options"]["first"]


def test_a_blank_or_look_alike_name_is_refused_kindly_and_a_second_tap_takes_no_second_seat(server):
    (ada,) = party(server, "munchausen", ["Ada"], start=False)
    guest = ada.stranger()
    assert "can see" in refusal(guest.ask("join", name="\u200b"), 422)
    assert "already" in refusal(guest.ask("join", name="ａｄａ\u200b"), 409)
    assert guest.do("join", name="山田") == guest.do("join", name="山田")
    assert ada.names() == ["Ada", "山田"]


def test_a_bot_takes_a_name_that_nobody_has(server):
    (host,) = party(server, "munchausen", ["BARNABY"], start=False)
    for _ in range(19):
        host.do("seatbot", level="random")
    assert len({name.lower() for name in host.names()}) == 20


def test_a_code_typed_on_the_home_page_leads_to_its_table_and_takes_no_seat(server):
    (ada,) = party(server, "faspeel", ["Ada"], start=False)
    guest = ada.stranger()
    found = guest.http.get("/join", params={"code": f" {ada.code.lower()}"}, follow_redirects=True)
    assert found.url.path == f"/t/{ada.code}"
    assert guest.http.head(found.url).status_code == 200
    assert ada.names() == ["Ada"]
    assert guest.http.get("/join", params={"code": "nonsense"}).status_code == 404


def test_the_host_orders_the_seats_and_the_game_follows_that_order(server):
    ada, _, cy = party(server, "munchausen", COMPANY[:3], start=False)
    for _ in range(3):  # one tap too many
        ada.do("about", step="move_up", person=cy.id)
    ada.step("start")
    assert ada.table()["view"]["players"] == ["Cy", "Ada", "Bo"]
    assert ada.table()["host"] == 1
    refusal(ada.ask("about", step="move_up", person=ada.id), 409)


def test_the_host_removes_anyone_and_a_guest_only_themselves(server):
    ada, bo, cy = party(server, "munchausen", COMPANY[:3], start=False)
    refusal(bo.ask("about", step="remove", person=cy.id), 403)
    refusal(ada.ask("about", step="remove", person=ada.id), 409)
    ada.do("about", step="remove", person=cy.id)
    bo.do("about", step="remove", person=bo.id)
    assert ada.names() == ["Ada"]
    refusal(cy.ask("talk", gesture="huzzah"), 401)
    refusal(ada.ask("about", step="remove", person=cy.id), 409)


def test_nobody_is_removed_from_a_game(server):
    ada, bo = party(server, "faspeel")
    refusal(ada.ask("about", step="remove", person=bo.id), 409)


@pytest.mark.parametrize(
    "intent",
    [
        {"type": "seatbot", "level": "normal"},
        {"type": "arrange", "pace": "post"},
        {"type": "bringdeck", "text": "The moon"},
        {"type": "about", "step": "move_up", "person": 2},
        {"type": "about", "step": "make_host", "person": 2},
        {"type": "door", "person": 2, "number": 1, "admit": True},
        *({"type": "step", "step": step} for step in ("start", "adjourn", "close")),
    ],
    ids=lambda intent: intent.get("step", intent["type"]),
)
def test_what_is_the_hosts_to_do_is_nobody_elses(server, intent):
    ada, bo = party(server, "munchausen", start=False)
    refusal(bo.ask(**intent), 403)
    refusal(ada.stranger().ask(**intent), 401)
    assert ada.table()["version"] == 2


def test_the_host_hands_the_role_to_a_person_but_not_to_a_bot(server):
    ada, bo = party(server, "munchausen", start=False)
    bot = ada.do("seatbot", level="normal")["version"]
    refusal(ada.ask("about", step="make_host", person=bot), 409)
    ada.do("about", step="make_host", person=bo.id)
    refusal(ada.ask("step", step="start"), 403)
    bo.step("start")


def test_the_first_opener_is_drawn_by_lot_unless_the_host_has_chosen(server):
    host, drawn = Guest(server), set()
    for _ in range(40):
        host.open("/new/faspeel", name="Ada").do("seatbot", level="random")
        host.step("start")
        drawn.add(opener(host))
        if drawn == {0, 1}:
            break
    assert drawn == {0, 1}
    assert {opener(party(server, "faspeel", first=1)[0]) for _ in range(5)} == {1}


@pytest.mark.parametrize("game", ["forsooth", "faspeel"])
def test_a_rematch_swaps_the_opener_and_keeps_the_score(server, game):
    ada, bo = party(server, game, first=1)
    for expected in (0, 1):
        bo.play("resign")
        ada.step("start")
        assert opener(ada) == expected
    ada.play("resign")
    assert re.findall(r"\b(\d) wins?\b", bo.page()) == ["2", "1"]


def test_the_winner_of_munchausen_opens_the_rematch(server):
    ada, *_ = guests = party(server, "munchausen", COMPANY[:3])
    assert opener(ada) is None  # by rank
    win_by_duels(begin_tale(guests))
    ada.step("start")
    assert opener(ada) == 2


def test_back_in_the_lobby_a_latecomer_sits_and_the_game_changes(server):
    ada, bo = party(server, "faspeel", target=5)
    cy = ada.stranger()
    refusal(ada.ask("step", step="adjourn"), 409)
    bo.play("resign")
    ada.step("adjourn")
    ada.do("arrange", game="munchausen")
    cy.do("join", name="Cy")
    assert (ada.table()["status"], ada.table()["view"]) == ("lobby", None)
    ada.step("start")
    table = ada.table()
    assert (table["game"], table["match"], len(table["seats"])) == ("munchausen", 2, 3)
    assert ada.watcher.get("/record", match=1).json()["game"] == "faspeel"


def test_a_smaller_game_waits_for_someone_to_get_up_and_keeps_its_bots(server):
    ada, bo = party(server, "faspeel", start=False)
    bo.do("about", step="remove", person=bo.id)
    ada.do("seatbot", level="hard")
    ada.do("arrange", game="munchausen")
    extra = bo.do("join", name="Bo")["version"]
    assert ada.table()["seats"][1]["bot"] == "normal"  # Munchausen has no hard bot
    ada.do("arrange", game="forsooth")
    refusal(ada.ask("step", step="start"), 409)
    ada.do("about", step="remove", person=extra)
    ada.step("start")
    assert ada.table()["seats"][1]["bot"] == "hard"


@pytest.mark.parametrize("game", ["forsooth", "faspeel", "munchausen"])
def test_a_quick_game_is_past_its_formalities_with_the_visitor_first(server, game):
    visitor = Guest(server).open(f"/quick/{game}")
    table = visitor.table()
    while table["view"]["phase"] in ("setup", "introductions"):
        table = visitor.watcher.look(after=table["version"])
    assert table["waiting_on"] == [0]
    assert {seat["bot"] for seat in table["seats"][1:]} == {"normal"}
    assert table["view"]["options"].get("target", 5) == 5


def test_a_quick_game_against_no_such_bot_leaves_no_table_behind(server):
    visitor = Guest(server)
    assert visitor.http.post("/quick/faspeel", data={"level": "divine"}).status_code == 422
    assert "/t/" not in visitor.http.get("/").text


def test_the_home_page_lists_your_tables_with_those_that_await_you_first(server):
    ada, bo = party(server, "faspeel")
    first, second = ada.code, ada.open("/new/forsooth", name="Ada").code

    def listed(guest):
        return re.findall(r'href="/t/(\w+)".*?(Your turn|</a>)', guest.http.get("/").text, re.S)

    assert listed(ada) == [(first, "Your turn"), (second, "</a>")]
    bo.play(**HEADS)
    assert listed(bo) == [(first, "</a>")]
    assert listed(Guest(server)) == []


def test_a_replay_has_a_link_of_its_own_and_its_download_opens_again(server):
    ada, bo = party(server, "faspeel")
    ada.play(**HEADS)
    refusal(ada.http.get(f"/t/{ada.code}/replay/1"), 409)
    bo.play("resign")
    link = ada.http.get(f"/t/{ada.code}/replay/1").headers["location"]
    friend = Guest(server).http
    assert len(link) > 30
    assert ada.code not in link + friend.get(link, params={"step": 1}).raise_for_status().text
    download = friend.get(f"{link}/game.json")
    assert parlour.load(download.json()).outcome.winners == (0,)
    uploaded = friend.post("/r", content=download.text.encode("utf-16")).json()["url"]
    assert friend.get(f"{uploaded}/game.json").json() == download.json()
    assert "Move 1" in refusal(friend.post("/r", content=download.text.replace("heads", "x")), 422)


def test_deleting_a_table_takes_its_replays_and_its_place_on_the_home_page(server):
    ada, bo = party(server, "faspeel")
    bo.play("resign")
    link = ada.http.get(f"/t/{ada.code}/replay/1").headers["location"]
    ada.step("close")
    refusal(bo.http.get(f"/t/{ada.code}"), 404)
    refusal(bo.http.get(link), 404)
    assert ada.code not in bo.http.get("/").text


@pytest.mark.parametrize(
    ("game", "choices", "showdown"),
    [
        ("faspeel", [], 20),
        ("forsooth", [{"game": "faspeel"}], 20),
        ("faspeel", [{"options": {"showdown": None}}], None),
        ("faspeel", [{"options": {"mode": "cooperative", "showdown": 20}}], None),
        ("faspeel", [{"options": {"mode": mode}} for mode in ("cooperative", "competitive")], 20),
    ],
)
def test_rivals_have_a_showdown_unless_the_host_turns_it_off(server, game, choices, showdown):
    ada = Guest(server).open(f"/new/{game}", name="Ada")
    for choice in choices:
        ada.do("arrange", **choice)
    ada.do("seatbot", level="easy")
    ada.start()
    assert ada.table()["view"]["options"].get("showdown") == showdown
