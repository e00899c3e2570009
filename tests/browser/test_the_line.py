"""A phone's connection: asleep, blocked, or to a server that has gone away."""

from playwright.sync_api import expect

from tests.browser.openings import faspeel_under_way
from tests.support.browsers import HOST, Guests, press, status
from tests.support.servers import server_at

# A socket that has died unnoticed: it stays open, and carries nothing either way.
SOCKETS_THAT_CAN_DIE = """
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      sockets.push(this);
      this.addEventListener("message", (event) => this.dead && event.stopImmediatePropagation());
    }
    send(text) { this.dead || super.send(text); }
    close() { this.dead || super.close(); }
    closeAtLast() {
      super.close();
      return new Promise((done) => this.addEventListener("close", done));
    }
  };
  window.reconnections = 0;
  addEventListener("DOMContentLoaded", () => {
    const banner = document.getElementById("reconnecting");
    const count = () => (reconnections += !banner.hidden);
    if (banner) new MutationObserver(count).observe(banner, { attributes: true });
  });
"""


def test_a_socket_that_dies_unnoticed_is_replaced_and_its_late_close_harms_nothing(guests):
    ada, bo = faspeel_under_way(guests)
    bo.add_init_script(SOCKETS_THAT_CAN_DIE)
    bo.reload()
    bo.wait_for_function("() => sockets[0]?.readyState === WebSocket.OPEN")
    bo.evaluate("sockets[0].dead = true")
    ada.locator("#flip").click()
    expect(bo.locator("#status")).to_contain_text("Your turn", timeout=30_000)
    assert bo.evaluate("reconnections") >= 1
    expect(bo.locator("#reconnecting")).to_be_hidden()
    expect(bo.locator("#history li", has_text="Ada flips")).to_have_count(1)

    bo.wait_for_function("() => sockets[1]?.readyState === WebSocket.OPEN")
    bo.evaluate("sockets[0].closeAtLast().then(() => {})")
    bo.locator("#flip").click()
    status(ada).to_contain_text("Your turn")
    status(bo).to_contain_text("Waiting for Ada")
    expect(ada.locator(".tag.away")).to_have_count(0)
    assert bo.evaluate("sockets.length") == 2


def test_a_move_goes_by_the_socket_and_is_posted_if_the_reply_is_lost(guests):
    ada, bo = faspeel_under_way(guests)
    ada.add_init_script(SOCKETS_THAT_CAN_DIE)
    ada.reload()
    ada.wait_for_function("() => sockets[0]?.readyState === WebSocket.OPEN")
    ada.route("**/do", lambda route: route.abort())
    ada.locator("#flip").click()
    bo.locator("#flip").click()
    expect(ada.locator("#history li", has_text="Bo flips")).to_have_count(1)

    ada.unroute("**/do")
    ada.evaluate("sockets[0].onmessage = null")
    with ada.expect_response("**/do") as posted:
        ada.locator("#flip").click()
    assert posted.value.ok
    expect(bo.locator("#history li", has_text="Ada flips")).to_have_count(2)


def test_a_page_whose_socket_is_blocked_plays_on_by_polling(guests):
    ada, bo = faspeel_under_way(guests)
    bo.route_web_socket("**/socket*", lambda socket: socket.close())
    with bo.expect_request("**/poll?*&wait"):
        bo.reload()
    ada.locator("#flip").click()
    bo.locator("#flip").click()
    status(ada).to_contain_text("Your turn")
    status(bo).to_contain_text("Waiting for Ada")
    expect(bo.locator("#reconnecting")).to_be_hidden()


def test_a_move_made_while_the_server_is_down_is_played_once_when_it_returns(browser, tmp_path):
    with (
        server_at(HOST, tmp_path / "parlour.db") as server,
        Guests(browser, server.public_url, server) as guests,
    ):
        ada, bo = faspeel_under_way(guests)
        press(bo, "Talk")
        bo.get_by_label("Say something").fill("Half a thou")
        server.kill()
        expect(bo.locator("#reconnecting")).to_be_visible()
        with ada.expect_event("requestfailed", lambda request: request.url.endswith("/do")):
            ada.locator("#flip").click()
        # The page gives up after some seconds, and a busy machine may start a server more slowly.
        # Playwright calls no handler until `start` returns, so this holds the next try till then.
        ada.route("**/do", lambda route: route.continue_())
        server.start()
        expect(bo.locator("#history li", has_text="Ada flips")).to_have_count(1)
        expect(bo.locator("#reconnecting")).to_be_hidden()
        expect(bo.get_by_label("Say something")).to_have_value("Half a thou")
        expect(bo.get_by_label("Say something")).to_be_focused()


def test_someone_who_reads_a_review_is_still_at_the_table(guests):
    (ada, _), (page,) = guests.mixed_table("faspeel", "Ada", "Bo")
    ada.post("/start").raise_for_status()
    ada.play("resign")
    page.clock.install()
    page.locator("#result a[href*='/replay/']").first.click()
    expect(page.get_by_role("link", name="Back to your table")).to_be_visible()
    with page.expect_response(f"**/t/{ada.code}/poll") as sign_of_life:
        page.clock.fast_forward(30_000)
    assert sign_of_life.value.ok
