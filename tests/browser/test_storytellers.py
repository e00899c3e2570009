"""A person among the house storytellers, who here are so slow that they move only when hurried."""

import pytest
from playwright.sync_api import expect

from parlour.games.munchausen.text import lines
from tests.support.browsers import HOST, menu, path_of, press
from tests.support.servers import server_at

HURRY = """() => fetch(`${document.body.dataset.here}/do`, {
  method: "POST", body: JSON.stringify({ type: "step", step: "hurry" }) })"""
# A test's browser has no voices. Of these, only the last is both English and on the device.
A_VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [
  { lang: "en-GB", localService: false }, { lang: "fr-FR", localService: true },
  { lang: "en-US", localService: true }];
speechSynthesis.speak = (words) => words.text && spoken.push(words);
speechSynthesis.cancel = () => spoken.at(-1)?.onend();
"""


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


def listen_to_a_bot(guests, telling, script=A_VOICE):
    page = guests.host("munchausen", prepare=lambda page: page.add_init_script(script))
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


def test_the_house_speaks_a_sentence_at_a_time_and_play_waits_unless_it_is_skipped(guests):
    page = listen_to_a_bot(guests, "Aloud")
    with page.expect_request(lambda request: '"hold"' in (request.post_data or "")):
        hurry_until(page, ".passage")
    page.evaluate("spoken[0].onend()")
    page.wait_for_function("() => spoken.length === 2")
    first, second = page.evaluate("spoken.map(({ text, voice }) => [text, voice.lang])")
    assert " ".join(page.locator(".recital").inner_text().split()).startswith(
        f"{first[0]} {second[0]}"
    )
    assert first[1] == "en-US"
    expect(page.locator("#voice")).to_contain_text(second[0])
    with page.expect_request(lambda request: '"hurry"' in (request.post_data or "")):
        press(page, "Skip")
    menu(page, "Sound and television")
    expect(page.get_by_label("The house speaks on this device")).to_be_checked()


def test_without_a_voice_a_neighbour_reads_and_a_card_gets_its_own_answer(guests):
    page = listen_to_a_bot(guests, "Aloud", "speechSynthesis.getVoices = () => []")
    hurry_until(page, ".passage")
    expect(page.locator("#read-out")).to_contain_text("Ada Read the bot’s words aloud.")
    expect(page.locator("#read-on")).to_be_visible()
    television = guests.arrive(f"{path_of(page)}/screen")
    expect(television.locator(".bidding")).to_have_text("Ada, read the bot’s words aloud.")
    press(page, "But, Baron…")
    card = page.locator("#sheet .offer").first
    text = card.inner_text()
    assert text in lines.WAGERS
    card.click()
    expect(page.locator("#manuscript .interrupted")).to_contain_text(text)


def test_two_on_one_device_can_sit_down_with_the_house(guests):
    page = guests.arrive("/here/munchausen")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Player 2").fill("Bo")
    press(page, "Two of us and the house")
    expect(page.locator("#chairs li:not(.empty)")).to_have_count(3)
    expect(page.locator("#chairs")).to_contain_text("Barnaby")
