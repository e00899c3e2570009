"""What a browser or its device brings: its age, its settings, its language, its ways of calling."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import DESKTOP, Guests, catch_up, launch, menu, press, sit_down, status
from tests.support.screens import TELEVISION, misfits

# Each use is noted. A headless Chromium has no screen to keep awake, and shows no notification.
SPIES = """
  window.calls = [];
  navigator.wakeLock.request = async () => {
    calls.push("awake");
    return { release: () => calls.push("may sleep") };
  };
  window.Notification = class {
    static requestPermission = async () => "granted";
    constructor(title) { calls.push(title); }
    close() {}
  };
  document.hasFocus = () => false;
  window.AudioContext = class extends AudioContext {
    constructor() { super(); calls.push(window.event?.isTrusted ? "unlocked" : "locked"); }
  };
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) { calls.push("note"); start.call(this, at); };
"""
IN_SIGHT = """(entry) => {
  const own = entry.getBoundingClientRect();
  const list = entry.closest("[data-follow]").getBoundingClientRect();
  const height = Math.min(own.bottom, list.bottom, innerHeight) - Math.max(own.top, list.top);
  return height / parseFloat(getComputedStyle(entry).lineHeight);
}"""
ROAD = "The road went on, and so did I. "


def tale_of_bo(guests):
    seats, (page,) = guests.mixed_table("munchausen", "Ada", "Bo", "Cy")
    seats[0].post("/start").raise_for_status()
    for seat in seats:
        seat.play("introduce")
    seats[0].play("propose", subject="The moon")
    seats[1].play("begin")
    catch_up(page, seats[1])
    return seats[1], page


def test_phone_and_television_follow_a_very_long_passage_unless_the_reader_goes_back(guests):
    bo, phone = tale_of_bo(guests)
    width, height, _ = TELEVISION["a television"]
    screen = guests.arrive(f"/t/{bo.code}/screen", viewport={"width": width, "height": height})
    bo.play("narrate", text=ROAD * 300)
    catch_up(screen, bo)
    expect(screen.locator(".recital")).not_to_have_js_property("scrollTop", 0)
    for text in (ROAD * 300, "Then I arrived."):
        bo.play("narrate", text=text)
    for part in (phone.locator("#manuscript"), screen.locator("#act")):
        expect(part.get_by_text("Then I arrived.")).to_be_in_viewport()
    phone.locator("#manuscript").evaluate("(list) => list.scrollTop = 60")
    bo.play("narrate", text="And I left.")
    catch_up(phone, bo)
    expect(phone.locator("#manuscript")).to_have_js_property("scrollTop", 60)


def test_a_reader_who_reloads_part_of_the_way_through_a_passage_goes_on_following(guests):
    bo, phone = tale_of_bo(guests)
    bo.play("narrate", text=ROAD * 300)
    catch_up(phone, bo)
    phone.reload()
    bo.play("narrate", text="Then I arrived.")
    expect(phone.locator("#manuscript").get_by_text("Then I arrived.")).to_be_in_viewport()


def test_four_lines_of_the_tale_stay_in_sight_of_someone_typing(guests):
    bo, page = tale_of_bo(guests)
    bo.play("narrate", text=ROAD * 20)
    page.get_by_label("Your wager or objection").fill("I’ll wager that it did not.")
    for width, height in ((390, 370), (844, 340), (360, 640)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_label("Your wager or objection")).to_be_in_viewport(ratio=0.9)
        passage = page.locator(".passage").element_handle()
        page.wait_for_function(f"(entry) => ({IN_SIGHT})(entry) >= 4", arg=passage)


def test_a_secure_page_stays_awake_in_play_and_calls_its_player_if_asked(browser, server):
    with Guests(browser, server.url, server, viewport=DESKTOP) as guests:
        (ada,) = server.table("faspeel", ["Ada"], start=False)
        page = guests.arrive(f"/t/{ada.code}", lambda page: page.add_init_script(SPIES))
        sit_down(page, "Bo")
        menu(page, "Sound and television")
        page.get_by_label("Chime when it is my move").check()
        page.get_by_label("Notify me when it is my move").check()
        page.reload()
        page.get_by_label("Say something").click()
        assert page.evaluate("calls") == ["unlocked"]
        ada.post("/start").raise_for_status()
        page.wait_for_function("() => calls.includes('Your move')")
        assert {"awake", "note"} < set(page.evaluate("calls"))
        ada.play("resign")
        page.wait_for_function("() => calls.includes('may sleep')")


@pytest.mark.parametrize("lack", ["JavaScript", "too old", None])
def test_a_browser_that_cannot_play_is_told_why(guests, lack):
    def without_has(page):
        def rewrite(route):
            url = route.request.url.replace(guests.url, "")
            styles = guests.server.http.get(url).text.replace(":has(", ":unknown(")
            route.fulfill(body=styles, content_type="text/css")

        page.route("**/parlour.css", rewrite)

    prepare = without_has if lack == "too old" else None
    page = guests.arrive(prepare=prepare, java_script_enabled=lack != "JavaScript")
    told = page.locator(".unfit").inner_text().strip()
    assert lack in told if lack else not told


def test_a_forced_dark_mode_changes_nothing(browser, parlour):
    with launch(browser.browser_type) as painting, Guests(painting, parlour.public_url) as guests:
        page = guests.arrive("/learn/forsooth", color_scheme="dark")
        before = page.screenshot()
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
        assert page.screenshot() == before


def test_sharing_falls_back_on_copying(guests):
    page = guests.host("faspeel")
    page.locator("#dock").evaluate(
        """(dock) => dock.innerHTML = '<button data-share="/t/A" data-text="Go.">Tell</button>'"""
    )
    press(page, "Tell")
    press(page, "Talk")
    page.get_by_label("Say something").press("Control+v")
    expect(page.get_by_label("Say something")).to_have_value(f"Go. {guests.url}/t/A")


def test_each_page_switches_language_and_a_television_keeps_its_own(guests):
    host = guests.host("faspeel")
    screen = host.context.new_page()
    screen.set_viewport_size(DESKTOP)
    screen.goto(f"{host.url}/screen?from=lobby")
    screen.get_by_label("Language").click()
    screen.get_by_role("link", name="Deutsch").click()
    screen.wait_for_url("**/screen?from=lobby&lang=de")
    guests.join_by_api(host, "Bo")
    status(screen).to_have_text("Warten, bis Ada die Partie startet.")
    host.reload()
    status(host).to_have_text("Start when everyone is here.")
    host.get_by_label("Language", exact=True).click()
    host.get_by_role("link", name="Deutsch").click()
    status(host).to_have_text("Starte, wenn alle da sind.")
    host.wait_for_load_state()
    host.evaluate("document.fonts.ready")
    expect(host.get_by_role("link", name="Deutsch")).to_be_hidden()
    assert not misfits(host)
