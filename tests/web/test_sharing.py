"""Several people on one device."""

import html
import re

import pytest

from tests.web.guests import Guest, party
from tests.web.scripts import HEADS, REGION, refusal

QUESTION = {"type": "ask_home", "to": "valley", "who": "queen", "place": "valley"}


class Device:
    """Keeps its choice of person as the page's script does: in memory, from the last message."""

    def __init__(self, server, game, *names, others=(), **options):
        fields = dict(zip(("name", "guest1", "guest2"), names, strict=False))
        self.guest = Guest(server).open(f"/here/{game}", **fields)
        self.others = [self.guest.stranger() for _ in others]
        for other, name in zip(self.others, others, strict=True):
            other.do("join", name=name)
        self.guest.do("arrange", options=options)
        self.guest.step("start")
        self.state = self.guest.state()

    def drawn(self, choice=None):
        """The whole scene and history, as the server would send them now."""
        choice = self.state["as"] if choice is None else choice
        at = {**self.state["at"], "scene": {}}
        self.state = self.guest.poll(at, **{"as": choice}).json()
        return html.unescape("".join(self.state["redraw"].values()))

    def tap(self, name):
        offered = re.findall(r'data-as="(.*?])".*?>(.*?)</button>', self.drawn(), re.DOTALL)
        (choice,) = (choice for choice, label in offered if name in label)
        return self.drawn(choice)

    def play(self, move):
        play = {"type": "play", "id": next(Guest._ids), "move": move}
        sent = self.guest.http.post(
            f"/t/{self.guest.code}/do",
            params={"as": self.state["as"]},
            json={**play, "decision": self.state["decision"]},
        )
        assert sent.status_code == 200, sent.text
        return self.drawn()


def test_forsooth_changes_hands_for_every_answer_and_once_for_an_answer_and_a_question(server):
    phone = Device(server, "forsooth", "Ada", "Bo", first=0)
    phone.tap("Ada")
    assert "Pass to Bo" in phone.play(REGION)
    phone.tap("Bo")
    assert "Pass to Ada" in phone.play(REGION)
    phone.tap("Ada")
    assert "Pass to Bo" in phone.play(QUESTION)  # to the queen, whose answer is forced
    phone.tap("Bo")
    assert "Pass to" not in phone.play({"type": "answer", "yes": True})
    assert "Pass to Ada" in phone.play(QUESTION)


def test_behind_the_curtain_two_games_that_differ_in_their_secrets_are_the_same_page(server):
    def pages(secret):
        phone = Device(server, "faspeel", "Ada", "Bo", first=0)
        for name in ("Ada", "Bo"):
            phone.tap(name)
            curtained = phone.play({**HEADS, "secret": secret})
        lifted = phone.tap("Ada")
        reloaded = phone.guest.page(f"?as={phone.state['as']}")
        assert "Pass to Ada" in reloaded
        return [page.replace(phone.guest.code, "") for page in (curtained, reloaded, lifted)]

    alike = [one == other for one, other in zip(pages("heads"), pages("tails"), strict=True)]
    assert alike == [True, True, False]


@pytest.fixture
def tablet(server):
    return Device(server, "munchausen", "Ada", "Bo", "Cy", first=0, telling="written")


def test_a_whispered_subject_is_in_the_page_only_for_the_two_who_know_it(tablet):
    tablet.tap("Ada")
    assert "walrus" not in tablet.play({"type": "propose", "subject": "The walrus"})
    assert "walrus" in tablet.tap("Bo")
    assert "walrus" not in tablet.guest.page()
    assert "walrus" in tablet.play({"type": "begin"})


def test_a_tablet_turns_to_whoever_must_reply_and_curtains_each_hand_of_a_duel(tablet):
    tablet.tap("Ada")
    tablet.play({"type": "propose", "subject": "The moon"})
    tablet.tap("Bo")
    assert "Acting for Bo" in tablet.play({"type": "begin"})
    assert "Acting for Cy" in tablet.tap("Cy")
    assert "Acting for Bo" in tablet.play({"type": "interrupt", "kind": "wager", "text": "No."})
    tablet.play({"type": "challenge", "target": 2})
    assert "Pass to Bo" in tablet.play({"type": "fight"})
    tablet.tap("Bo")
    assert "Pass to Cy" in tablet.play({"type": "hand", "shape": "knife"})
    tablet.tap("Cy")
    assert "Pass to Bo" in tablet.play({"type": "hand", "shape": "knife"})


def test_a_phone_does_not_turn_back_to_one_who_has_retired(server):
    names = "Ada", "Bo", "Eve"
    phone = Device(server, "munchausen", *names, others=("Cy", "Di"), first=3, telling="written")
    cy, di = phone.others
    cy.play("propose", subject="The moon")
    di.play("begin")
    cy.play("challenge", target=0)
    phone.drawn()
    phone.play({"type": "fight"})
    phone.tap("Ada")
    assert "Acting for Bo" in phone.play({"type": "yield"})


def test_a_guest_with_no_phone_takes_the_seat_to_one_later(server):
    ada, bo = party(server, "munchausen", start=False)
    cy = bo.do("seatguest", name="Cy")["version"]
    refusal(ada.ask("about", step="link", person=cy), 403)
    ada.do("arrange", options={"first": 2})
    ada.step("start")
    assert bo.state()["shared"]
    phone, bo.id = bo.stranger(), cy
    phone.open(bo.seat_link())
    phone.play("propose", subject="The moon")
    assert phone.table()["waiting_on"] == [0]
    assert not bo.state()["shared"]


def test_the_curtain_stays_down_for_one_who_has_just_taken_their_seat_elsewhere(server):
    ada = Guest(server).open("/new/faspeel", name="Ada")
    ada.id = ada.do("seatguest", name="Bo")["version"]
    ada.step("start")
    shown = ada.state()
    assert shown["awaited"]
    ada.stranger().open(ada.seat_link())
    left = ada.poll({**shown["at"], "scene": {}}).json()
    (choice,) = re.findall(r'data-as="(.*?])"', html.unescape(left["redraw"]["scene"]))
    assert "Pass to Ada" in left["redraw"]["scene"]
    assert ada.poll(left["at"], **{"as": choice}).json() == {"reload": True}
    assert not ada.state()["shared"]


def test_a_device_is_told_of_a_removal_only_when_nobody_is_left_on_it(server):
    ada, bo = party(server, "munchausen", start=False)
    cy = bo.do("seatguest", name="Cy")["version"]
    ada.do("about", step="remove", person=bo.id)
    assert "has removed you" not in bo.page()
    ada.do("about", step="remove", person=cy)
    assert "has removed you" in bo.page()


def test_a_device_cannot_act_for_someone_whom_it_does_not_hold(server):
    ada, bo = party(server, "faspeel")
    play = {"type": "play", "id": 1, "move": HEADS, "decision": bo.state()["decision"]}
    bo.http.post(f"/t/{bo.code}/do", params={"as": f"{ada.id}.1-game"}, json=play)
    assert ada.table()["waiting_on"] == [0]


def test_two_names_alike_are_refused_with_both_kept_and_no_table_opened(server):
    visitor = Guest(server)
    refused = visitor.http.post("/here/faspeel", data={"name": "Ada", "guest1": "ADA"})
    assert refused.status_code == 422
    assert 'value="ADA"' in refused.text
    assert "/t/" not in visitor.http.get("/").text
