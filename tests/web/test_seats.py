"""A seat and what goes with it: talk, a notepad, another device, and a way back in."""

import re

import pytest

from parlour.tables.limits import LONGEST_NOTES, LONGEST_TALK
from tests.support.servers import Seat, Server, eventually
from tests.web.guests import party
from tests.web.scripts import COMPANY, HEADS, begin_tale, refusal

NOTES = "Bo blinks when he lies"


@pytest.fixture
def company(server):
    """Ada is the host, Bo is telling a tale, and the phone of Cy has died."""
    ada, bo, cy = begin_tale(party(server, "munchausen", COMPANY[:3]))
    cy.do("notes", text=NOTES)
    go_away(cy)
    return ada, bo, cy


def go_away(guest):
    """Waits until the server has seen the socket close, which changes who is present."""
    with guest.socket({}) as line:
        line.hear()
        present = guest.state("/screen")["at"]["present"]
    eventually(lambda: guest.state("/screen")["at"]["present"] != present)


def knock(guest, person):
    guest.do("about", step="knock", person=person.id)
    return int(re.search(r"your number: <b>(\d+)", guest.page())[1])


def has_seat(guest):
    return guest.state()["decision"] is not None


def test_talk_reaches_everyone_as_text_and_stays_out_of_the_record(server):
    ada, bo = party(server, "faspeel", ["<i>Ada", "Bo"])
    at = bo.state()["at"]
    ada.do("talk", gesture="say", text="<script>\n{{ 7 * 7 }}")
    bo.do("talk", gesture="huzzah")
    bo.do("talk", gesture="roll", text="ignored")
    for seen in (bo.poll(at).json()["append"]["talk"], ada.stranger().page()):
        assert all(words in seen for words in ("&lt;script&gt; {{ 7 * 7 }}", "Huzzah!", "roll."))
        assert not any(words in seen for words in ("<script>", "<i>Ada", "ignored"))
    bo.play("resign")
    assert "script" not in ada.watcher.get("/record").text


def test_talk_needs_a_seat_and_something_to_say(server):
    ada, _ = party(server, "faspeel")
    refusal(ada.stranger().ask("talk", gesture="huzzah"), 401)
    for text in (" ", "a" * (LONGEST_TALK + 1)):
        refusal(ada.ask("talk", gesture="say", text=text), 422)


def test_a_notepad_is_private_changes_no_version_and_enters_no_record(server):
    ada, bo = party(server, "faspeel")
    before = ada.table()
    bo.do("notes", text=f"{NOTES}</textarea>")
    assert ada.table() == before
    assert f"{NOTES}&lt;/textarea&gt;" in bo.page()
    ada.play("resign")
    others = ada.page(), ada.stranger().page(), bo.page("/screen"), ada.watcher.get("/record").text
    assert not any(NOTES in seen for seen in others)
    refusal(bo.ask("notes", text="a" * (LONGEST_NOTES + 1)), 422)
    refusal(bo.stranger().ask("notes", text=NOTES), 401)


def test_a_pages_socket_takes_moves_only_from_the_holder_of_a_seat(server):
    ada, _ = party(server, "faspeel")

    def reply(guest, path=""):
        with guest.socket({}, path) as line:
            line.say({"id": "one", "move": HEADS})
            return line.hear("id")

    assert reply(ada.stranger())["error"]["status"] == 401
    assert reply(ada, "/screen")["error"]["status"] == 401
    assert reply(ada) == reply(ada) == {"id": "one", "version": ada.table()["version"]}
    assert ada.table()["waiting_on"] == [1]


def test_a_link_moves_a_seat_with_its_notepad_and_the_old_device_loses_it(server):
    _, phone = party(server, "faspeel")
    phone.do("notes", text=NOTES)
    laptop = phone.stranger()
    with phone.socket(phone.state()["at"]) as line:
        assert laptop.http.post(phone.seat_link()).status_code == 303
        assert line.hear("reload")
    assert NOTES in laptop.page()
    assert NOTES not in phone.page()
    assert laptop.code in laptop.http.get("/").text
    refusal(phone.send(HEADS), 401)
    laptop.play(**HEADS)


def test_a_link_works_once_and_a_preview_does_not_spend_it(server):
    _, phone = party(server, "faspeel")
    link, preview, laptop = phone.seat_link(), phone.stranger(), phone.stranger()
    for method in ("GET", "HEAD"):
        assert preview.http.request(method, link).status_code == 200
    assert (has_seat(phone), has_seat(preview)) == (True, False)
    laptop.http.post(link)
    refusal(preview.http.post(link), 404)
    assert (has_seat(laptop), has_seat(preview)) == (True, False)
    assert link.rpartition("/")[2] not in server.log()


def test_a_link_opens_only_its_own_seat_and_only_until_a_newer_is_made(server):
    ada, bo = party(server, "faspeel")
    ada.seat_link()
    old, link, stranger = bo.seat_link(), bo.seat_link(), bo.stranger()
    for wrong in (old, link.replace(f"/{bo.id}/", f"/{ada.id}/"), f"{link}x"):
        refusal(stranger.http.post(wrong), 404)
    refusal(ada.http.post(link), 409)  # one browser never holds two seats
    refusal(stranger.ask("about", step="link", person=1), 401)
    assert has_seat(bo)


def test_a_link_expires(tmp_path):
    hasty = "import parlour.tables.limits as l, parlour.cli as c; l.LINK_LIFE = 0; c.main()"
    with Server(tmp_path / "db", program=("-c", hasty)) as server:
        _, bo = party(server, "faspeel")
        assert "expired" in refusal(bo.stranger().http.post(bo.seat_link()), 404)


def test_a_cookie_is_no_token_and_is_not_stored(server):
    ada, _ = party(server, "faspeel")
    (cookie,) = ada.http.cookies.values()
    assert ada.http.get(ada.watcher.path).json()["you"] is None
    refusal(Seat(server, ada.code, cookie).get(), 401)
    for path in server.db.parent.glob(f"{server.db.name}*"):
        assert cookie.encode() not in path.read_bytes()


def test_the_host_lets_a_player_back_in_publicly_and_without_their_notepad(company):
    ada, bo, cy = company
    borrowed = cy.stranger()
    number = knock(borrowed, cy)
    assert not has_seat(borrowed)
    assert f"number {number}" in ada.page()
    ada.do("door", person=cy.id, number=number, admit=True)
    assert (has_seat(borrowed), has_seat(cy)) == (True, False)
    assert NOTES not in borrowed.page()
    assert "The host lets Cy back in." in bo.page()


def test_a_knock_that_is_turned_away_or_overtaken_lets_nobody_in(company):
    ada, _, cy = company
    real, impostor = cy.stranger(), cy.stranger()
    numbers = [knock(guest, cy) for guest in [real, impostor] * 15]
    assert len(set(numbers)) == len(numbers)  # so the number that the host hears is one knocker's
    assert knock(impostor, cy) == numbers[-1]
    refusal(ada.ask("door", person=cy.id, number=numbers[-2], admit=True), 409)
    ada.do("door", person=cy.id, number=numbers[-1], admit=False)
    assert [has_seat(guest) for guest in (real, impostor, cy)] == [False, False, True]


def test_nobody_is_let_into_the_seat_of_one_who_is_there(company):
    ada, bo, cy = company
    impostor = cy.stranger()
    refusal(impostor.ask("about", step="knock", person=bo.id), 409)
    refusal(bo.ask("about", step="knock", person=cy.id), 409)
    number = knock(impostor, cy)
    cy.page()
    refusal(ada.ask("door", person=cy.id, number=number, admit=True), 409)


def test_nobody_is_let_in_during_a_duel(company):
    ada, bo, cy = company
    borrowed = cy.stranger()
    number = knock(borrowed, cy)
    ada.play("challenge", target=1)
    bo.play("fight")
    assert "secret" in refusal(ada.ask("door", person=cy.id, number=number, admit=True), 409)
    refusal(cy.stranger().ask("about", step="knock", person=cy.id), 409)


@pytest.mark.parametrize("game", ["forsooth", "faspeel"])
def test_nobody_is_let_into_a_seat_that_always_holds_a_secret(server, game):
    ada, bo = party(server, game)
    go_away(bo)
    assert "cannot" in refusal(ada.stranger().ask("about", step="knock", person=bo.id), 409)


def test_a_countdown_is_public_and_its_subject_can_cancel_it(server):
    ada, bo = party(server, "faspeel")
    ada.do("about", step="countdown", person=bo.id)
    assert "The house will play for" in ada.page("/screen")
    bo.do("about", step="come_back", person=bo.id)
    assert "The house will play for" not in ada.page("/screen")
