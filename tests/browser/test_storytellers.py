"""A person among the house storytellers, who here are so slow that they move only when hurried."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import HOST, menu, press
from tests.support.servers import server_at

HURRY = """() => fetch(`${document.body.dataset.here}/do`, {
  method: "POST", body: JSON.stringify({ type: "step", step: "hurry" }) })"""
A_VOICE = "window.spoken = []; speechSynthesis.speak = ({ text }) => spoken.push(text)"


@pytest.fixture(scope="module")
def parlour(tmp_path_factory):
    with server_at(HOST, tmp_path_factory.mktemp("slow") / "parlour.db", pace=1000) as server:
        yield server


def hurry_until(page, selector):
    """One bot's move at a time, so that none is still on its way."""
    history = page.locator("#history li")
    while not page.locator(selector).count():
        told = history.count()
        page.evaluate(HURRY)
        expect(history).not_to_have_count(told)


def listen_to_a_bot(guests, telling):
    page = guests.host("munchausen", prepare=lambda page: page.add_init_script(A_VOICE))
    page.get_by_role("radio", name=telling).check()
    for seated in (2, 3):
        press(page, "Add a bot")
        expect(page.locator("#chairs li:not(.empty)")).to_have_count(seated)
    page.get_by_text("House rules").first.click()
    page.get_by_label("Who opens").select_option("0")
    press(page, "Start the game")
    expect(page.locator("#history")).to_contain_text("Ada")
    hurry_until(page, "#subjects button")
    offered = page.locator("#subjects").inner_text()
    press(page, "Three more")
    expect(page.locator("#subjects")).not_to_have_text(offered, use_inner_text=True)
    page.locator("#subjects button").first.click()
    expect(page.locator("#subjects")).to_have_count(0)
    hurry_until(page, "#step-hurry")
    return page


def test_a_listener_can_hurry_a_bot_hold_it_by_typing_and_borrow_a_wager(guests):
    page = listen_to_a_bot(guests, "Typed")
    entries = page.locator("#manuscript > *")
    before = entries.count()
    press(page, "Go on")
    expect(entries).not_to_have_count(before)
    hurry_until(page, "#aid-words")
    press(page, "Suggest a wager")
    desk = page.get_by_label("Your wager or objection")
    expect(desk).not_to_have_value("")
    with page.expect_request(lambda request: '"hold"' in (request.post_data or "")):
        desk.press_sequentially("!")


def test_the_browser_reads_a_bots_tale_aloud_when_asked_to(guests):
    page = listen_to_a_bot(guests, "Aloud")
    assert page.evaluate("spoken") == []
    menu(page, "Sound and television")
    page.get_by_label("Read bots’ tales aloud").check()
    told = page.locator(".passage").count()
    hurry_until(page, f".passage >> nth={told}")
    assert page.evaluate("spoken")[0] == page.locator(".passage").nth(told).text_content()
