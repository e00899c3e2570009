"""Taps that come twice or late, and typing that others' moves must not disturb."""

import json

from playwright.sync_api import expect

from tests.browser.openings import faspeel_under_way, tale_under_way
from tests.support.browsers import press, status
from tests.support.tours.munchausen import tell, wager
from tests.web.guests import party

SOCKETS_THAT_LOSE_MOVES = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) { text.includes("move") || send.call(this, text); };
}"""


def hold_back_moves(page):
    """Gives a list that fills with the page's moves, each waiting to be let through."""
    page.evaluate(SOCKETS_THAT_LOSE_MOVES)  # so each is posted instead
    held = []

    def hold(route):
        is_move = json.loads(route.request.post_data)["type"] == "play"
        held.append(route) if is_move else route.continue_()

    page.route("**/do", hold)
    return held


def test_a_double_tap_plays_once(guests):
    guests.hurried = False
    ada, bo = faspeel_under_way(guests)
    ada.locator("#move-ne").click()
    bo.locator("#flip").click()
    ada.locator("#bump").click()
    # The same button sets the message and then, on the turn that follows, changes it.
    status(bo).to_contain_text("Bumped!")
    bo.locator("#change").dblclick(delay=40)
    status(bo).to_contain_text("Your turn")
    bo.locator("#flip").click()
    expect(ada.locator("#history li", has_text="Bo flips")).to_have_count(2)
    expect(ada.locator("#history li", has_text="Bo sets the message")).to_have_count(1)


def test_a_late_tap_does_not_answer_a_different_question(guests):
    ada, bo = faspeel_under_way(guests)
    ada.locator("#flip").wait_for()
    stale = ada.context.new_page()
    stale.goto(ada.url)
    held = hold_back_moves(stale)
    with stale.expect_request("**/do"):
        stale.locator("#flip").click()
    ada.locator("#change").click()
    bo.locator("#change").click()
    status(ada).to_contain_text("Your turn")
    held[0].continue_()  # a flip is legal again, but it is not the turn that it was meant for
    expect(stale.locator("#notices")).to_contain_text("The table has moved on")
    expect(ada.locator("#history")).not_to_contain_text("flips")


def test_a_half_typed_passage_survives_others_moves_and_a_reload(guests):
    ada, teller, cy = tale_under_way(guests)
    bo = guests.arrive_as(teller)
    for verse in range(3):
        tell(bo, f"Verse {verse}. " + "The road went on, and so did I. " * 12)
    passage, manuscript = bo.get_by_label("Your next passage"), bo.locator("#manuscript")
    passage.fill("Whereupon the the bear")
    passage.evaluate("(field) => field.setSelectionRange(10, 13)")
    manuscript.evaluate("(page) => page.scrollTop = 60")

    def is_undisturbed():
        expect(passage).to_have_value("Whereupon the the bear")
        expect(passage).to_be_focused()
        assert passage.evaluate("(field) => [field.selectionStart, field.selectionEnd]") == [10, 13]
        expect(manuscript).to_have_js_property("scrollTop", 60)

    ada.play("toast")
    cy.play("interrupt", kind="wager", text="I’ll wager that the road was a treadmill.")
    expect(bo.locator("#do-concede")).to_be_visible()
    is_undisturbed()
    bo.reload()
    is_undisturbed()


def test_a_wager_that_lost_the_race_keeps_its_words(guests):
    *pair, cy = tale_under_way(guests)
    ada, bo = map(guests.arrive_as, pair)
    held = hold_back_moves(ada)
    with ada.expect_request(lambda request: '"play"' in (request.post_data or "")):
        wager(ada, "I’ll wager that it rained.")
    cy.play("interrupt", kind="wager", text="I’ll wager that it snowed.")
    expect(bo.locator("#manuscript")).to_contain_text("snowed")
    held[0].continue_()
    expect(ada.locator("#notices")).not_to_be_empty()
    ada.unroute("**/do")
    press(bo, "Concede")
    expect(ada.get_by_label("Your wager or objection")).to_have_value("I’ll wager that it rained.")
    press(ada, "Wager, and stake 1")
    expect(bo.locator("#manuscript")).to_contain_text("rained")


def test_a_wager_that_the_teller_died_gets_a_warning_first(guests):
    ada = guests.arrive_as(tale_under_way(guests)[0])
    warning = ada.get_by_text("the teller is plainly alive")
    ada.get_by_label("Your wager or objection").fill("I’ll wager that the bear was deaf.")
    expect(warning).to_be_hidden()
    ada.get_by_label("Your wager or objection").fill("But surely you were killed?")
    expect(warning).to_be_visible()


def test_forsooths_pieces_can_be_dragged_and_stay_put_through_a_reload(guests):
    ada = guests.arrive_as(party(guests.server, "forsooth")[0])
    ada.locator("[data-token=king][aria-label]").wait_for()
    for token, place in [("queen", "valley"), ("king", "river"), ("dime", "mountain")] * 2:
        ada.locator(f"[data-token={token}]").drag_to(ada.locator(f"[data-spot={place}] .scenery"))
    ada.reload()
    expect(ada.locator("[data-spot=river] [data-token=king]")).to_be_visible()
    press(ada, "Ready")
    told = ada.locator("#history")
    expect(told).to_contain_text("the queen in the valley and the king by the river")
    expect(ada.locator(".near .place").first.get_by_role("img", name="dime")).to_be_visible()


def test_an_insult_is_warned_against_and_then_put_away(guests):
    ada, cy = map(guests.arrive_as, tale_under_way(guests)[::2])
    cy.locator("#company").get_by_role("button", name="Ada").click()
    expect(cy.get_by_text("make you duel, and the loser is out")).to_be_visible()
    cy.get_by_label("Your words").fill("You are no queen")
    press(cy, "Insult their rank")
    expect(ada.get_by_text("The loser is out")).to_be_visible()
    expect(ada.locator("#manuscript")).to_contain_text("You are no queen")
    expect(cy.get_by_label("Your words")).to_be_hidden()


def test_a_hint_goes_when_it_is_dismissed_or_has_been_played_past(guests):
    ada, bo = faspeel_under_way(guests)
    press(bo, "Got it")
    for _ in range(3):
        expect(ada.locator(".hint")).to_be_visible()
        expect(bo.locator(".hint")).to_be_hidden()
        ada.locator("#flip").click()
        bo.locator("#flip").click()
    expect(ada.locator(".hint")).to_be_hidden()
