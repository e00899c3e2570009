"""Real Chromium, with a separate context for each person."""

import hmac
import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from parlour.web.calls import SECRET
from tests.support.servers import Seat

# Browsers treat localhost as secure, which hides what a guest's phone lacks on plain HTTP.
HOST = "parlour.test"
PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}

# A control that has just moved ignores taps, and Playwright waits for it as a person would.
# Only the tests of double taps need that wait at its real length.
HURRY = """new MutationObserver((_, watcher) => {
  if (!document.body) return;
  document.body.style.setProperty("--moment", "60ms");
  watcher.disconnect();
}).observe(document, { childList: true, subtree: true })"""
AT_REST = "() => !document.querySelector('[data-settling], [aria-busy=true]')"
HAS_CAUGHT_UP = """async (version) => {
  const { state } = await import(new URL("state.js", document.querySelector("script").src));
  while (state.at.version < version) await new Promise((wake) => setTimeout(wake, 10));
}"""

# With no memory for pixels, Chromium lays pages out and takes taps as usual, and saves a quarter
# of its work. Leave this out to take a screenshot.
UNPAINTED = "--force-gpu-mem-available-mb=0"

expect.set_options(timeout=15_000)


@contextmanager
def chromium(*flags):
    with sync_playwright() as playwright, launch(playwright.chromium, *flags) as browser:
        yield browser


def launch(browser_type, *more_flags):
    # The shell is the same engine without a window's furniture, which each context would pay for.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("PARLOUR_TEST_BROWSER") or next(
        filter(None, map(shutil.which, names)), None
    )
    flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    flags += ["--no-proxy-server", "--disable-quic", "--disable-gpu", *more_flags]
    return browser_type.launch(executable_path=path, args=flags)


class Guests:
    """Opens browsers at one address, and fails if any of their scripts has thrown."""

    def __init__(self, browser, url, server=None, **settings):
        self.hurried = True
        self.browser, self.url, self.server = browser, url, server
        self.errors, self._contexts = [], []
        self._settings = {"viewport": PHONE, "reduced_motion": "reduce", **settings}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()
        assert not self.errors

    def arrive(self, path="/", prepare=None, **settings):
        return self._open(self.url + path, prepare, **settings)

    def arrive_as(self, guest, url=None):
        """The table's page for a `Guest` who took their seat without a browser."""
        url = url or self.url
        cookie = {"name": SECRET, "value": guest.http.cookies[SECRET], "url": url}
        return self._open(f"{url}/t/{guest.code}", lambda page: page.context.add_cookies([cookie]))

    def host(self, game, name="Ada", **settings):
        page = self.arrive(f"/new/{game}", **settings)
        page.get_by_label("Your name").fill(name)
        press(page, "Open the table")
        page.wait_for_url("**/t/*")
        return page

    def join(self, host, name, **settings):
        page = self.arrive(path_of(host), **settings)
        sit_down(page, name)
        return page

    def join_by_api(self, host, name):
        return Seat(self.server, path_of(host).removeprefix("/t/")).join(name)

    def seat_of(self, page):
        """The page's own seat, for moves that a test need not tap out."""
        secret = next(each["value"] for each in page.context.cookies() if each["name"] == SECRET)
        code = path_of(page).removeprefix("/t/")
        return Seat(self.server, code, hmac.digest(secret.encode(), code.encode(), "sha256").hex())

    def mixed_table(self, game, *names, pages=1, **options):
        """A lobby, of which only the last `pages` have a browser. Gives the seats and the pages."""
        seats = self.server.table(game, names[:-pages], start=False, first=0, **options)
        opened = [self.arrive(f"/t/{seats[0].code}") for _ in range(pages)]
        for page, name in zip(opened, names[-pages:], strict=True):
            sit_down(page, name)
        return [*seats, *map(self.seat_of, opened)], opened

    def table(self, game, *names, arrange=None):
        """A game that has begun, with the host opening it. Gives a page for each name."""
        host = self.host(game, names[0])
        pages = [host, *(self.join(host, name) for name in names[1:])]
        host.get_by_text("House rules").first.click()
        expect(host.locator("#option-first option")).to_have_count(len(names) + 1)
        host.get_by_label("Who opens").select_option("0")
        expect(host.locator("#option-first [selected]")).to_have_count(1)
        if arrange:
            arrange(host)
        press(host, "Start the game")
        for page in pages:
            expect(page.locator(f".stage.{game}")).to_be_visible()
        return pages

    def _open(self, url, prepare, **settings):
        context = self.browser.new_context(**{**self._settings, **settings})
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", self._note_policy_breach)
        if self.hurried:
            context.add_init_script(HURRY)
        self._contexts.append(context)
        page = context.new_page()
        if prepare:
            prepare(page)
        page.goto(url)
        return page

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Sit down")
    expect(page.locator("#chairs .tag.you")).to_be_visible()
    page.wait_for_load_state()


def path_of(page):
    return "/t/" + page.url.rpartition("/t/")[2]


def press(page, name, exact=False):
    # A button that is there before its page's scripts are would do nothing.
    page.wait_for_load_state()
    page.get_by_role("button", name=name, exact=exact).last.click()
    page.wait_for_load_state()


def catch_up(page, seat):
    """Gives the table, once the page shows it."""
    table = seat.look()
    page.evaluate(HAS_CAUGHT_UP, table["version"])
    return table


def menu(page, drawer):
    """Opens the table's menu, and one of its drawers."""
    page.get_by_role("img", name="Menu").click()
    page.locator("#table-menu summary", has_text=drawer).click()


def confirm(page):
    page.locator("#confirm-yes").click()


def status(page):
    return expect(page.locator("#status"))


def set_number(page, label, number):
    field = page.get_by_label(label)
    field.fill(str(number))
    field.press("Tab")
    expect(field).to_have_attribute("value", str(number))
