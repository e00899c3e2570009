"""The pocket site, from a plain file host. It is slow to start, so each test does much."""

import base64
import hashlib
import json
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import TimeoutError, expect

from tests.browser.test_one_device import lift
from tests.browser.test_picture import note
from tests.support import pocket
from tests.support.browsers import PHONE, press, status
from tests.support.pocket import IS_KEPT, FileHost, open_site, play_now, shown
from tests.support.tours.forsooth import place, set_up_forsooth, word

pytestmark = pytest.mark.timeout(func_only=True)

UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing ?? registration.waiting;
  while (worker.state === "installing") await new Promise((on) => (worker.onstatechange = on));
  return worker.state;
}"""
REQUESTS_IN_A_WHILE = """async (frame) => {
  const [{ request }, links] = [frame, []];
  frame.request = (link, options) => (links.push(link), request(link, options));
  await new Promise((wake) => setTimeout(wake, 1000));
  return links.length;
}"""
RECORD = Path(__file__).parents[1] / "fixtures/records/forsooth.json"
NEEDS_A_SERVER = re.compile("television|--lan|--share|By post|code|another device", re.IGNORECASE)
THROUGH_A_DINNER = ".curtain button, #subjects button, #do-begin, #do-finish, .ballot"
CACHES = "() => caches.keys()"


@pytest.fixture
def context(browser):
    faults = []
    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as opened:
        opened.on("weberror", lambda error: faults.append(str(error.error)))
        yield opened
    assert faults == []


def release_another(site):
    """Stands in for a later build: every file has a new address, and the old are gone."""
    (static,) = (site / "static").iterdir()
    static.rename(static.with_name("later"))

    def digest():
        return base64.b64encode(hashlib.sha256(index.read_bytes()).digest()).decode()

    index, worker = site / "index.html", site / "offline.js"
    before = digest()
    index.write_text(index.read_text().replace(static.name, "later"))
    worker.write_text(worker.read_text().replace(static.name, "later").replace(before, digest()))


def edition(page):
    return page.locator("iframe.shown").get_attribute("src").split("/")[-2]


def history(page):
    return shown(page).locator("#history li")


def step(page):
    """A move of Faspeel, and any reply. After a bump there is none: the mover goes again."""
    expect(shown(page).locator(".status.yours")).to_be_visible()  # or there is nothing to count
    before = history(page).count()
    shown(page).locator("#cross .step, #change").first.click()
    expect(history(page).nth(before)).to_be_attached()
    expect(shown(page).locator(".status.yours")).to_be_visible()


def test_a_game_outlives_two_tabs_a_cut_download_and_a_new_version(context, pocket_site, tmp_path):
    shutil.copytree(pocket_site, tmp_path, dirs_exist_ok=True)
    with FileHost(tmp_path) as host:
        first = play_now(context, host.url, "faspeel")
        first.wait_for_function(IS_KEPT)
        table, old = first.url, edition(first)
        second = open_site(context, table)
        # Both are asked the same thing, and only one of their answers can be the next event.
        steps = [
            shown(page).locator("#cross .step").nth(n) for n, page in enumerate((first, second))
        ]
        for control in steps:
            control.wait_for()
        before = history(first).count()
        moment = first.evaluate("Date.now() + 1000")
        for control in steps:
            control.evaluate("(it, at) => setTimeout(() => it.click(), at - Date.now())", moment)
        for page in (first, second):
            expect(history(page).nth(before + 1)).to_be_attached()
            expect(shown(page).locator(".status.yours")).to_be_visible()
        expect(history(second)).to_have_text(history(first).all_text_contents())
        # Left alone, a table makes one long poll at a time, or it would drain a phone.
        assert first.locator("iframe.shown").evaluate(REQUESTS_IN_A_WHILE) < 3
        second.close()

        release_another(tmp_path / pocket.SUB_PATH)
        host.is_cut_off = lambda path: path.endswith("parlour.zip")
        assert first.evaluate(UPDATE) == "redundant"
        host.is_cut_off = lambda path: False
        assert first.evaluate(UPDATE) == "installed"
        first.go_back()
        expect(shown(first).get_by_role("button", name="Play now")).to_be_visible()
        first.go_forward()
        step(first)
        assert edition(first) == old
        told = history(first).all_text_contents()
        first.goto(host.url.removesuffix("parlour/"))
        while len(first.evaluate(CACHES)) > 1:
            first.wait_for_timeout(50)
    first.goto(table)
    expect(history(first)).to_have_text(told, timeout=60_000)
    assert edition(first) == "later"


def test_a_stranger_follows_a_link_on_a_full_device_then_opens_and_saves_a_record(
    context, pocket_site, tmp_path
):
    with FileHost(pocket_site) as host:
        storage = context.new_cdp_session(context.new_page())
        origin = {"origin": host.url.partition("/games")[0]}
        storage.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
        page = open_site(context, f"{host.url}#/puzzle/2-17?lang=fr")
        site = shown(page)
        site.locator("#ask-hint").click()
        expect(site.locator("#hint")).not_to_be_empty()
        assert page.url == f"{host.url}#/puzzle/2-17"
        site.locator(".wordmark").click()
        expect(site.locator("html")).to_have_attribute("lang", "fr")
        page.goto(f"{host.url}#/quick/faspeel?lang=en")
        press(site, "Play now")
        expect(site.locator("main")).to_contain_text("no room left")

        storage.send("Storage.overrideQuotaForOrigin", origin)
        site.locator(".wordmark").click()
        site.locator("[data-upload]").set_input_files(RECORD)
        press(site, "Next move")
        page.wait_for_url("**/#/r/*?step=1")
        site.get_by_role("link", name="Review").click()
        site.get_by_role("link", name="Try it again").click()
        status(site).to_have_text("What would you do now?")
        site.get_by_role("link", name="The whole game").click()
        with page.expect_download() as saving:
            site.locator("[href$='game.json']").click()
        assert saving.value.suggested_filename == "forsooth.json"
        saved, opened = (json.loads(path.read_bytes()) for path in (saving.value.path(), RECORD))
        assert saved["moves"] == opened["moves"]
        expect(site.locator("#share")).to_have_count(0)  # it would open on no other device


def open_here(page, game, *names):
    page.goto(f"{page.url.partition('#')[0]}#/here/{game}")
    site = shown(page)
    for field, name in zip(("name", "guest1", "guest2"), names, strict=False):
        site.locator(f"input[name={field}]:not([type=hidden])").fill(name)
    press(site, "Open the table")
    site.get_by_text("House rules").first.click()
    site.get_by_label("Who opens").select_option("0")
    expect(site.locator("body")).not_to_contain_text(NEEDS_A_SERVER)
    return site


def kill(profile):
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"--user-data-dir={profile}" in " ".join(process.cmdline()):
                process.kill()


def test_with_no_host_a_killed_browser_finishes_forsooth_and_three_play_munchausen(
    browser, pocket_site, tmp_path
):
    settings = {"viewport": PHONE, "reduced_motion": "reduce"}
    with FileHost(pocket_site) as host:
        page = open_site(pocket.lasting_browser(browser, tmp_path, **settings), host.url)
        page.wait_for_function(IS_KEPT)
        site = open_here(page, "forsooth", "Ada", "Bo")
        press(site, "Start the game")
        lift(site, "Ada")
        set_up_forsooth(site)
        lift(site, "Bo")
        press(site, "Ready")  # with the cards as they were dealt
        lift(site, "Ada")
        word(site, "valley", "the king", "by the river")
        press(site, "Ask the question")
        lift(site, "Bo")
        kill(tmp_path)

    with pocket.lasting_browser(browser, tmp_path, **settings) as reopened:
        page = open_site(reopened, host.url)
        site = shown(page)
        site.locator("a[href*='#/t/']").click()
        expect(site.get_by_text("Pass to Bo")).to_be_visible()
        expect(site.locator("[data-move]")).to_have_count(0)
        lift(site, "Bo")
        site.locator("#actions button[data-move]").first.click()
        status(site).to_contain_text("Your turn")
        for coin in ("quarter", "dime", "nickel", "penny"):
            place(site, coin, "river")
        press(site, "Make this guess")
        status(site).to_contain_text("Bo finds the coins")

        page.goto(f"{host.url}#/puzzle/{datetime.now(UTC).date() + timedelta(days=1)}")
        expect(site.locator("#ask-hint")).to_be_visible()

        site = open_here(page, "munchausen", "Ada", "Bo", "Cy")
        site.get_by_text("Your own subjects").click()
        site.get_by_label("Paste a list").fill("- How you pawned the North Star")
        press(site, "Read the list")
        press(site, "Add them to ours")
        expect(site.locator("#deck-drawer summary")).to_contain_text("1, with ours")
        press(site, "Start the game")
        offered = site.locator(f"body:not([data-settling]) :is(.verdict, {THROUGH_A_DINNER})").first
        while "verdict" not in (offered.get_attribute("class") or ""):
            with suppress(TimeoutError):  # it went between looking and tapping
                offered.click(timeout=2_000)
        expect(site.locator("#history")).to_contain_text("How you pawned the North Star")
        status(site).to_contain_text("the last round")
        site.locator("#line-drawer summary").click()
        note(site.locator("#line-drawer"), "It was only a loan.")
        expect(site.locator("#souvenir")).to_contain_text("It was only a loan.")
        with page.expect_download() as saving:
            site.locator("#keep-picture[href]").click()
        assert saving.value.path().read_bytes().startswith(b"\x89PNG")
        site.get_by_role("link", name="Read the chronicle").click()
        expect(site.locator(".document")).to_contain_text("It was only a loan.")
