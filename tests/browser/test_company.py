"""Getting in, talking, changing devices and going again, as guests on plain HTTP meet them."""

import re

from playwright.sync_api import expect

from tests.browser.openings import faspeel_under_way, tale_under_way
from tests.support.browsers import DESKTOP, Guests, menu, path_of, press, status
from tests.support.tours.munchausen import tell

MARKUP = '<img src=x onerror="throw 1">'


def test_a_guest_on_plain_http_joins_by_a_sloppy_code_and_a_preview_takes_no_seat(guests):
    host = guests.host("faspeel")
    assert host.evaluate("[navigator.clipboard, crypto.randomUUID]") == [None, None]
    for method in ("GET", "HEAD"):
        assert guests.server.http.request(method, path_of(host)).status_code == 200
    guests.arrive(path_of(host))  # a preview that runs scripts, too
    guest = guests.arrive()
    guest.get_by_label("Been given a code?").fill(f" {host.locator('.code').inner_text().lower()}")
    press(guest, "Join")
    guest.get_by_label("Your name").fill("ＡＤＡ")
    press(guest, "Sit down")
    expect(guest.locator("#notices")).to_contain_text("Could you go by another name?")
    guest.get_by_label("Your name").fill("美咲")
    press(guest, "Sit down")
    expect(host.locator("#chairs .who bdi")).to_have_text(["Ada", "美咲"])
    press(host, "Copy")
    press(host, "Talk")
    host.get_by_label("Say something").press("Control+v")
    expect(host.get_by_label("Say something")).to_have_value(host.url)


def test_on_loopback_the_lobby_explains_itself_instead_of_showing_a_qr_code(browser, server):
    with Guests(browser, server.url) as guests:
        host = guests.host("forsooth")
        expect(host.locator("#invite")).to_contain_text("Let phones in")
        expect(host.locator(".qr")).to_have_count(0)


def test_a_reload_keeps_the_seat_and_the_tab_and_home_page_say_whose_turn_it_is(guests):
    ada, bo = faspeel_under_way(guests)
    bo.reload()
    expect(bo).not_to_have_title(re.compile("Your move"))
    ada.locator("#flip").click()
    expect(bo).to_have_title(re.compile("Your move"))
    bo.get_by_role("link", name="Parlour: home").click()
    expect(ada.locator(".far .tag.away")).to_be_visible()
    bo.get_by_role("link", name="Your turn").click()
    status(bo).to_contain_text("Your turn")


def test_what_people_type_stays_text(guests):
    ada, bo = map(guests.arrive_as, tale_under_way(guests, ("Ada", MARKUP, "Cy"))[:2])
    tell(bo, MARKUP)
    bo.set_viewport_size(DESKTOP)
    bo.get_by_label("Say something").fill(MARKUP)
    press(bo, "Say", exact=True)
    press(bo, "Throw bread")
    for _ in ("as it arrives", "as it is drawn afresh"):
        expect(ada.locator("#talk")).to_contain_text(f"{MARKUP}: {MARKUP}")
        expect(ada.locator("#talk")).to_contain_text("throws a bread roll")
        expect(ada.locator(".passage")).to_have_text(MARKUP)
        expect(ada.locator("img")).to_have_count(0)
        ada.reload()


def test_a_seat_moves_to_another_device_with_its_notepad(guests):
    ada, bo = faspeel_under_way(guests)
    menu(ada, "Your private notepad")
    with ada.expect_response("**/do"):
        ada.get_by_label("Your private notepad").fill("Bo always lies")
    ada.get_by_text("Change device").click()
    press(ada, "Move my seat")
    link = ada.get_by_label("Your private link").input_value()
    tablet = guests.arrive(link.removeprefix(guests.url))
    press(tablet, "Take the seat")
    expect(tablet.locator("#notepad")).to_have_value("Bo always lies")
    expect(ada.locator("#watching")).to_contain_text("You are watching")
    tablet.locator("#flip").click()
    status(bo).to_contain_text("Your turn")


def test_a_countdown_is_public_and_can_be_cancelled(guests):
    ada, bo = faspeel_under_way(guests)
    bo.set_viewport_size(DESKTOP)
    bo.get_by_text("Is someone stalling?").click()
    press(bo, "Ask a bot to stand in for Ada")
    expect(bo.locator("#alerts")).to_contain_text(re.compile(r"will play for Ada in [01]:\d\d"))
    press(ada, "I’m here")
    expect(bo.locator("#alerts")).to_be_empty()


def test_the_host_lets_someone_with_a_dead_phone_back_in(guests):
    ada, bo = map(guests.arrive_as, tale_under_way(guests)[:2])
    bo.close()
    borrowed = guests.arrive(path_of(ada))
    press(borrowed, "I am Bo")
    number = borrowed.locator("#watching b").inner_text()
    expect(ada.locator("#alerts")).to_contain_text(f"Knock number {number}")
    press(ada, "Let them in")
    tell(borrowed, "As I was saying.")
    expect(ada.locator(".passage")).to_have_text("As I was saying.")


def test_a_rematch_swaps_the_opener_and_the_lobby_can_change_the_game(guests):
    ada, bo = faspeel_under_way(guests)

    def resign(page):
        menu(page, "Give up this game")
        press(page, "Resign")

    resign(bo)
    press(ada, "Rematch")
    for page in (ada, bo):
        press(page, "Ready")
    status(bo).to_contain_text("Your turn")
    resign(ada)
    expect(bo.locator(".score")).to_have_text(re.compile(r"Ada 1\s*Bo 1"))
    press(ada, "Back to the lobby")
    ada.get_by_text("Play a different game").click()
    press(ada, "Forsooth")
    press(ada, "Start the game")
    press(bo, "Shuffle")
    press(bo, "Ready")
    status(bo).to_contain_text("Waiting for Ada")
    bo.get_by_role("link", name="Rules").click()
    expect(bo.get_by_role("dialog")).to_contain_text("How to play Forsooth")


def test_a_record_can_be_downloaded_and_opened_again(guests, tmp_path):
    ada, bo = faspeel_under_way(guests)
    menu(bo, "Give up this game")
    press(bo, "Resign")
    expect(bo.locator("#result")).to_be_visible()
    ada.get_by_role("link", name="Replay and share").click()
    press(ada, "Share")
    with ada.expect_download() as download:
        ada.get_by_role("link", name="Download the record").click()
    stranger = guests.arrive()
    (tmp_path / "torn.json").write_text(download.value.path().read_text()[:-20])
    stranger.get_by_label("Open a saved game").set_input_files(tmp_path / "torn.json")
    expect(stranger.locator("#notices")).to_contain_text("JSON")
    stranger.get_by_label("Open a saved game").set_input_files(download.value.path())
    stranger.wait_for_url("**/r/*")
    press(stranger, "Next move")
    expect(stranger.locator("#told")).to_contain_text("secret tails")


def test_a_reveal_is_played_out_before_the_score_gives_it_away(browser, parlour):
    with Guests(browser, parlour.public_url, parlour, reduced_motion="no-preference") as guests:
        ada, bo = faspeel_under_way(guests)
        ada.locator("#move-ne").click()
        status(bo).to_contain_text("Your turn")
        bo.locator("#flip").click()
        bo.evaluate(
            """() => new MutationObserver((_, watcher) => {
              const scores = [...document.querySelectorAll(".tally b")];
              window.scoresAtTheReveal = scores.map((score) => score.textContent);
              watcher.disconnect();
            }).observe(document.getElementById("flash"), { childList: true })"""
        )
        ada.locator("#bump").click()
        expect(bo.locator(".tally b")).to_have_text(["1", "1"])
        assert bo.evaluate("scoresAtTheReveal") == ["0", "0"]
