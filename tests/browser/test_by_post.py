"""What a game that lasts for days needs of a browser, and what its host needs of the lobby."""

import json
import re
import shutil

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browsers import Guests, path_of, press, sit_down
from tests.support.pocket import lasting_browser
from tests.support.push_service import CONTACT, TRUSTING, PushService
from tests.support.servers import Server, eventually
from tests.web.guests import Guest, party

# Chromium would ask Google's service for a subscription.
SUBSCRIBED = "PushManager.prototype.subscribe = async () => (%s)"
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body }) => [title, body])"""
# Tests stay on loopback, so a second address there stands in for the network.
ON_ANOTHER_LOOPBACK = (
    "-c",
    "import parlour.web.addresses as a, parlour.cli as c; a.EVERY_ADDRESS = '127.0.0.2'; "
    "a.lan_hosts = lambda host: (host,) * (host == a.EVERY_ADDRESS); c.main()",
)
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def test_one_tap_subscribes_a_message_is_shown_and_a_sleeping_host_is_explained(browser, tmp_path):
    with (
        PushService(tmp_path) as service,
        Server(tmp_path / "parlour.db", "--push", CONTACT, program=TRUSTING) as server,
        whole_chromium(browser, tmp_path / "profile") as context,
    ):
        (ada,) = party(server, "forsooth", ["Ada"], start=False)
        ada.do("arrange", pace="post")
        context.add_init_script(SUBSCRIBED % json.dumps(service.subscription))
        page = context.new_page()
        page.goto(f"{server.url}/t/{ada.code}")
        sit_down(page, "Bo")
        page.locator("#dock").get_by_role("button", name="Notify me of my turn").click()
        expect(page.locator("#dock").get_by_text("You will be notified")).to_be_visible()

        workers, registered = context.new_cdp_session(page), []
        workers.on("ServiceWorker.workerRegistrationUpdated", registered.append)
        workers.send("ServiceWorker.enable")
        eventually(lambda: page.wait_for_timeout(10) or any(r["registrations"] for r in registered))
        (id,) = {each["registrationId"] for r in registered for each in r["registrations"]}
        message = json.dumps({"title": "Your move", "game": "Forsooth", "code": ada.code})
        delivery = {"origin": server.url, "registrationId": id, "data": message}
        workers.send("ServiceWorker.deliverPushMessage", delivery)
        page.wait_for_timeout(1_000)  # Chromium forgets one that is asked after while it is drawn
        assert eventually(lambda: page.evaluate(SHOWN)) == [["Your move", f"Forsooth · {ada.code}"]]

        server.kill()
        expect(page.locator("#reconnecting")).to_be_visible()
        expect(page.locator("#reconnecting")).to_contain_text("may be asleep. Your game is kept.")
        page.reload()
        expect(page.locator("body")).to_have_text(re.compile("^The parlour cannot be reached"))


def whole_chromium(browser, profile):
    """The shell that the other tests use has no notifications."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None) or pytest.skip("needs Chromium")
    return lasting_browser(browser, profile, program, permissions=["notifications"])


def test_a_key_from_the_lobby_takes_the_seat_in_another_browser(guests):
    (ada,) = party(guests.server, "faspeel", ["Ada"], start=False)
    ada.do("arrange", pace="post")
    bo = guests.arrive(f"/t/{ada.code}")
    sit_down(bo, "Bo")
    bo.locator("#latchkey-offer button").click()
    words = bo.locator(".latchkey").inner_text()
    ada.step("start")
    other = guests.arrive(f"/t/{ada.code}")
    other.get_by_text("Is one of these seats yours?").click()
    other.get_by_label("Your key’s words").fill(words)
    press(other, "Take my seat back")
    press(other, "Take the seat on this device")
    expect(other.locator(".status.yours")).to_be_visible()
    expect(bo.locator("#dock")).to_contain_text("Your seat has moved")


def test_phones_are_let_in_with_no_restart(browser, tmp_path):
    server = Server(tmp_path / "parlour.db", program=ON_ANOTHER_LOOPBACK)
    with server, Guests(browser, server.url, server) as guests:
        host = guests.host("faspeel")
        expect(host.locator(".qr")).to_have_count(0)
        lobby = f"http://127.0.0.2:{server.port}{path_of(host)}"
        host.request.post(f"{host.url}/phones", headers={"X-Forwarded-For": "203.0.113.9"})
        with pytest.raises(httpx.ConnectError):
            server.http.get(lobby)
        press(host, "Let phones in")
        expect(host.locator(".qr")).to_be_visible()
        expect(host.locator("#table-link")).to_have_value(lobby)
        assert "Ada invites you" in server.http.get(lobby).text


def test_a_latecomer_is_given_a_chair_or_told_why_not_and_so_is_a_closed_table(guests):
    owner = Guest(guests.server).open("/here/faspeel", name="Ada", guest1="Bo")
    host, late = guests.arrive_as(owner), guests.arrive(f"/t/{owner.code}")
    for answer, told in (("Turn away", "no chair for you"), ("Give them Ada’s", "Waiting for Bo")):
        late.get_by_label("Your name").fill("Cy")
        press(late, "Save me a seat")
        press(host, answer)
        expect(late.locator("#dock")).to_contain_text(told)
    assert owner.names() == ["Bo", "Cy"]
    owner.step("close")
    expect(late.locator("main")).to_contain_text("This table has been closed.")


def test_house_rules_are_named_when_refused_shown_to_guests_and_kept_for_each_game(guests):
    ada, bo = party(guests.server, "faspeel", start=False, target=7, first=1)
    ada.do("arrange", game="forsooth")
    ada.do("arrange", game="faspeel")
    assert all(words in bo.page() for words in ("the first to 7 wins", "Bo opens the game"))
    host = guests.arrive_as(ada)
    host.get_by_text("House rules").first.click()
    host.get_by_label("Play to").fill("101")
    host.get_by_label("Play to").press("Tab")
    expect(host.locator("#notices")).to_contain_text("Play to")
