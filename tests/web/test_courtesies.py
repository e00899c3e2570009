"""What a table says, and how it treats those who come and go."""

import re

import pytest

from parlour.pages import updates
from tests.web.guests import Guest, party
from tests.web.scripts import COMPANY, HEADS, begin_tale, refusal, win_by_duels


@pytest.mark.parametrize(
    "pasted",
    ["https://club.example/games/t/{}/screen?lang=fr", "{}.", "\u200e{}", "({})", "wide"],
)
def test_a_code_is_found_however_it_was_pasted(server, pasted):
    (ada,) = party(server, "faspeel", ["Ada"], start=False)
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in ada.code)
    typed = wide if pasted == "wide" else pasted.format(ada.code)
    assert ada.http.get("/join", params={"code": typed}).headers["location"] == f"/t/{ada.code}"


@pytest.mark.parametrize("tail", ["/", ".", ")"])
def test_a_link_that_a_chat_program_has_lengthened_still_leads_to_the_table(server, tail):
    (ada,) = party(server, "faspeel", ["Ada"], start=False)
    assert ada.http.get(f"/t/{ada.code}{tail}").headers["location"] == f"/t/{ada.code}"


def test_a_wrong_code_is_kept_to_be_corrected(server):
    assert 'value="no&lt;pe"' in Guest(server).http.get("/join", params={"code": "no<pe"}).text


def test_a_removed_guest_is_told_and_needs_the_hosts_leave(server):
    ada, bo = party(server, "munchausen", start=False)
    ada.do("about", step="remove", person=bo.id)
    assert "Ada has removed you" in bo.page()
    assert "The host removes Bo" in ada.page()
    bo.do("join", name="Bo")
    assert ada.names() == ["Ada"]
    assert "Bo asks to come back" in ada.page()
    refusal(bo.ask("answerqueue", name="Bo", admit=True), 401)
    ada.do("answerqueue", name="Bo", admit=False)
    assert "Bo asks to come back" not in ada.page()
    bo.do("join", name="Bo")
    ada.do("answerqueue", name="Bo", admit=True)
    assert ada.names() == ["Ada", "Bo"]


def test_a_latecomer_is_seated_at_the_next_game_and_the_host_is_told(server):
    ada, bo, cy = begin_tale(party(server, "munchausen", COMPANY[:3]))
    di = ada.stranger()
    assert "Save me a seat" in di.page()
    di.do("join", name="Di")
    assert "Di is waiting for a chair" in ada.page()
    win_by_duels([ada, bo, cy])
    ada.step("start")
    assert ada.table()["view"]["players"] == ["Ada", "Bo", "Cy", "Di"]
    assert ada.table()["view"]["options"]["first"] == 2  # the winner still opens
    assert di.state()["decision"] is not None


def test_a_latecomer_is_seated_when_the_host_is_a_program(server):
    ada, bo, cy = server.table("munchausen", COMPANY[:3], first=0)
    di = Guest(server)
    di.code = ada.code
    di.do("join", name="Di")
    win_by_duels(begin_tale([ada, bo, cy]))
    assert bo.post("/start").status_code == 403
    assert ada.look()["status"] == "over"
    assert ada.post("/start").json()["view"]["players"] == ["Ada", "Bo", "Cy", "Di"]


def test_a_latecomer_can_give_up_their_place_and_nobody_elses(server):
    ada, _ = party(server, "faspeel")
    cy, di = ada.stranger(), ada.stranger()
    cy.do("join", name="Cy")
    di.do("join", name="Di")
    cy.do("answerqueue", name="Di", admit=False)
    assert "Save me a seat" in cy.page()
    assert "Give up my place" in di.page()


def test_a_latecomer_to_a_full_table_gets_the_first_chair_that_is_free(server):
    ada, bo = party(server, "faspeel", start=False)
    ada.stranger().do("join", name="Cy")
    assert ada.names() == ["Ada", "Bo"]
    bo.do("about", step="remove", person=bo.id)
    assert ada.names() == ["Ada", "Cy"]


def test_who_opens_follows_the_person(server):
    def opener(change):
        ada, *others = party(server, "munchausen", COMPANY[:4], start=False, first=3)
        change(ada, *others)
        ada.step("start")
        view = ada.table()["view"]
        return view["options"]["first"] is not None and view["players"][view["options"]["first"]]

    last = COMPANY[3]
    assert opener(lambda ada, bo, cy, di: ada.do("about", step="move_up", person=di.id)) == last
    assert opener(lambda ada, bo, cy, di: ada.do("about", step="remove", person=bo.id)) == last
    assert not opener(lambda ada, bo, cy, di: ada.do("about", step="remove", person=di.id))


def test_the_host_calls_off_a_game_in_public_and_what_was_told_is_kept(server):
    ada, bo, _ = begin_tale(party(server, "munchausen", COMPANY[:3]))
    bo.play("narrate", text="I had got as far as the moon.")
    refusal(bo.ask("step", step="call_off"), 403)
    ada.step("call_off")
    assert ada.table()["status"] == "lobby"
    assert "The host calls off the game" in bo.page()
    assert f"/t/{bo.code}/replay/1" in bo.page()
    chronicle = bo.http.get(f"/t/{bo.code}/replay/1?review", follow_redirects=True)
    assert "as far as the moon" in chronicle.text
    ada.step("start")
    assert ada.table()["match"] == 2


def test_bots_leave_a_game_that_is_called_off_and_play_the_next(server):
    visitor = Guest(server).open("/quick/faspeel")
    visitor.step("call_off")
    visitor.step("start")
    visitor.play(**HEADS)
    table = visitor.table()
    while table["view"]["phase"] == "setup":
        table = visitor.watcher.look(after=table["version"])
    assert table["match"] == 2


def test_each_pair_of_partners_keep_their_own_marks_which_are_not_counted_as_games_to_win(server):
    ada, bo = party(server, "faspeel", mode="cooperative")
    bo.play("resign")
    ada.step("start")
    bo.play("resign")
    assert "Your marks: 0/10 and 0/10" in ada.page()
    assert "Wins in" not in ada.page()

    ada.step("adjourn")
    ada.do("about", step="remove", person=bo.id)
    (cy := ada.stranger()).do("join", name="Cy")
    ada.do("arrange", options={"mode": "cooperative", "target": 5})
    for _ in range(2):
        ada.step("start")
        cy.play("resign")
    assert "Your marks: 0/5 and 0/5<" in ada.page()

    ada.step("adjourn")
    ada.do("arrange", options={})
    ada.step("start")
    cy.play("resign")
    assert "Wins in 1 game:" in ada.page()


def test_the_link_of_a_call_is_for_those_seated_and_must_be_one(server):
    ada, bo = party(server, "munchausen", start=False)
    refusal(ada.ask("arrange", call="javascript:alert(1)"), 422)
    ada.do("arrange", call="https://call.example/us")
    assert 'href="https://call.example/us"' in bo.page()
    assert "call.example" not in bo.stranger().page() + bo.page("/screen")


def test_the_home_page_lists_every_table_that_awaits_you_and_one_can_be_dismissed(server):
    ada, bo = party(server, "faspeel")
    waiting = ada.code
    bo.do("about", step="countdown", person=ada.id)
    for _ in range(21):
        ada.open("/new/forsooth", name="Ada")

    def listed():
        return re.findall(r'href="/t/(\w+)"', ada.http.get("/").text)

    assert (listed()[:2], len(listed())) == ([waiting, ada.code], 20)
    assert "The house will play for you" in ada.http.get("/").text
    home = ada.http.post(f"/dismiss/{ada.code}", follow_redirects=True).text
    assert ada.code not in listed()
    ada.http.post(re.search(r'action="(\S*undo)"', home)[1])
    assert ada.code in listed()
    ada.http.post(f"/dismiss/{ada.code}")
    ada.page()
    assert ada.code in listed()


def test_home_lists_the_game_of_one_who_has_got_up_and_the_table_of_a_latecomer(server):
    ada, bo = party(server, "faspeel")
    (cy := ada.stranger()).do("join", name="Cy")
    assert "Waiting for a chair" in cy.http.get("/").text
    bo.play("resign")
    ada.step("adjourn")
    bo.do("about", step="remove", person=bo.id)
    assert f'href="/t/{ada.code}/replay/1"' in bo.http.get("/").text


def test_a_long_games_page_holds_its_latest_part_and_leads_to_all_the_rest(server):
    ada, bo, _ = begin_tale(party(server, "munchausen", COMPANY[:3]))
    at = ada.state()["at"]
    for number in range(40):
        bo.play("narrate", text=f"Part {number}: {'x' * 9_000}")
    page, told = ada.page(), set()
    assert len(page) < 3 * updates.MOST_BYTES
    assert len(ada.poll(at).text) < 3 * updates.MOST_BYTES
    while True:
        told |= set(map(int, re.findall(r"Part (\d+):", page)))
        if not (link := re.search(r'/history\?before=\d+(?=")', page)):
            break
        page = ada.page(link[0])
    assert told == set(range(40))
