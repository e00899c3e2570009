"""A redraw never disturbs a person, and a tap never lands on what has just arrived."""

from pathlib import Path
from typing import get_args

import pytest
from playwright.sync_api import expect

from tests.support.browsers import AT_REST, DESKTOP, catch_up, confirm, press
from tests.support.phases import GAMES

SCRIBBLING = Path(__file__).with_name("scribbling.js").read_text("utf-8")


class Scribbler:
    """A page whose player has a hand on every field."""

    def __init__(self, page, seat):
        self.page, self.seat, self.fields = page, seat, set()
        page.set_viewport_size(DESKTOP)
        page.evaluate(f"() => {{ {SCRIBBLING} }}")

    def scribble(self):
        self._decision = catch_up(self.page, self.seat)["decision"]
        cards = self.page.locator("body:has(#asking[hidden]) [data-ask]:enabled")
        if cards.count():  # Forsooth's blanks come out when a card is tapped
            self.page.wait_for_function(AT_REST)
            cards.first.click()
        self.fields.update(self.page.evaluate("scribble()"))

    def disturbances(self, may_go=False):
        table = catch_up(self.page, self.seat)
        may_go |= table["decision"] != self._decision or table["status"] == "over"
        return self.page.evaluate("(mayGo) => disturbances(mayGo)", may_go)


def say(page, text):
    body = {"type": "talk", "gesture": "say", "text": text}
    script = "([url, body]) => fetch(url, {method: 'POST', body: JSON.stringify(body)})"
    page.evaluate(script, [f"{page.url}/do", body])


@pytest.mark.parametrize("game", GAMES)
def test_no_form_in_any_phase_is_disturbed_by_others_who_come_talk_and_move(guests, game):
    phases, players, moves = GAMES[game]
    host = guests.host(game)
    first = guests.seat_of(host)
    names = ["Bo", "Cy", "Di"][: players - 1]
    lobby = Scribbler(host, first)
    seats, pages = [first], {}
    for name in names:
        lobby.scribble()
        say(host, "Is anybody there?")
        assert not lobby.disturbances()
        if len(seats) < players - 2:
            seats.append(guests.join_by_api(host, name))
        else:
            pages[len(seats)] = page = guests.join(host, name)
            seats.append(guests.seat_of(page))
        assert not lobby.disturbances(may_go=players == 2)  # a full table offers no more chairs
    host.evaluate("document.getElementById('house-rules').reset()")
    if game == "munchausen":
        host.get_by_label("Typed").check()  # which has the most fields
    host.get_by_label("Who opens").select_option("0")
    expect(host.locator("#option-first [selected]")).to_have_attribute("value", "0")
    first.post("/start").raise_for_status()  # which leaves every opening move to be played
    expect(host.locator(f".stage.{game}")).to_be_visible()
    pages = pages if players > 2 else {0: host, **pages}
    scribblers = {number: Scribbler(page, seats[number]) for number, page in pages.items()}
    passed, faults = {"over"}, []
    for mover, kind, fields in moves:
        passed.add(phase := first.look()["view"]["phase"])
        for scribbler in scribblers.values():
            scribbler.scribble()
        say(host, f"What a {phase}!")
        for number, scribbler in scribblers.items():
            faults += [f"{number}, at talk in {phase}: {each}" for each in scribbler.disturbances()]
        seats[mover].play(kind, **fields)
        for number in scribblers.keys() - {mover}:
            found = scribblers[number].disturbances()
            faults += [f"{number}, at {kind} by {mover}: {each}" for each in found]
    assert not faults, "\n".join(faults)
    assert passed == set(get_args(phases))
    assert all(len(each.fields) > 3 for each in (lobby, *scribblers.values()))


def test_what_the_lobby_shows_is_what_start_plays(guests):
    host = guests.host("munchausen")
    guests.join_by_api(host, "Bo")
    host.get_by_text("House rules").first.click()
    purse = host.get_by_label("Coins in each purse")
    purse.press_sequentially("1")
    guests.join_by_api(host, "Cy")
    expect(host.locator("#chairs")).to_contain_text("Cy")
    purse.press_sequentially("20")
    host.get_by_text("House rules").first.click()
    press(host, "Start the game")
    expect(purse).to_be_focused()  # in its drawer, which has opened to show the mistake
    expect(purse).to_have_value("120")
    assert guests.seat_of(host).look()["status"] == "lobby"

    host.route("**/do", lambda route: route.abort(), times=1)
    purse.press("Backspace")
    press(host, "Start the game")  # though the change that leaving the field sent was lost
    expect(host.locator(".stage.munchausen")).to_be_visible()
    assert guests.seat_of(host).look()["view"]["purses"] == [12, 12, 12]


def double_tap(page, name):
    """The second tap comes after the first has taken effect, and lands on whatever is there."""
    page.wait_for_function(AT_REST)
    button = page.get_by_role("button", name=name)
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    spot = [box["x"] + box["width"] - 8, box["y"] + box["height"] / 2]
    # Taken in the page, since a busy machine could put any time between two taps from here.
    page.evaluate(
        """([x, y]) => { window.tapped = new Promise((done) => {
          const first = document.elementFromPoint(x, y);
          new MutationObserver((_, watcher) => {
            if (first.isConnected) return;
            watcher.disconnect();
            setTimeout(() => done(document.elementFromPoint(x, y).click?.()), 200);
          }).observe(document.body, { childList: true, subtree: true });
        }); }""",
        spot,
    )
    page.mouse.click(*spot)
    page.evaluate("tapped")
    page.wait_for_function(AT_REST)


def test_the_second_of_two_taps_does_not_land_on_what_the_first_brought(guests):
    guests.hurried = False
    host = guests.host("munchausen")
    for name in ("Bo", "Cy", "Di"):
        guests.join_by_api(host, name)
    expect(host.locator("#chairs")).to_contain_text("Di")
    double_tap(host, "Remove Bo")
    expect(host.locator("#chairs .who bdi")).to_have_text(["Ada", "Cy", "Di"])

    host = guests.host("faspeel")
    seat = guests.seat_of(host)
    double_tap(host, "Add a bot")
    assert seat.look()["status"] == "lobby"
    press(host, "Start the game")
    expect(host.locator(".stage.faspeel")).to_be_visible()
    seat.play("resign")
    double_tap(host, "Back to the lobby")
    assert seat.look()["status"] == "lobby"


def test_a_grave_act_is_confirmed_first(guests):
    host = guests.host("faspeel")
    seat = guests.seat_of(host)
    host.get_by_text("Close this table").click()
    press(host, "Delete the table")
    expect(host.get_by_role("alertdialog")).to_contain_text("for good")
    press(host, "Cancel")
    host.wait_for_function(AT_REST)
    assert seat.get().status_code == 200
    press(host, "Delete the table")
    with host.expect_response("**/do"):
        confirm(host)
    assert seat.get().status_code == 404


def test_a_drawer_opened_before_the_scripts_arrive_stays_open(guests):
    host = guests.host("munchausen")

    def arrive_late(script):
        host.get_by_text("House rules").click()
        script.continue_()

    host.route("**/morph.js", arrive_late)
    host.reload()
    guests.join_by_api(host, "Bo")
    expect(host.locator("#option-first option")).to_have_count(3)
    expect(host.get_by_label("Who opens")).to_be_visible()
