"""On a phone that several share, a tap counts once, and for the person who is named."""

from playwright.sync_api import expect

from tests.support.browsers import AT_REST, menu, press, status
from tests.web.guests import Guest, party
from tests.web.scripts import REGION

SLOW_SOCKETS = """() => void (window.WebSocket = class extends WebSocket {
  set onmessage(hear) { super.onmessage = hear && ((news) => setTimeout(hear, 400, news)); }
})"""
NAMES = {"name": "Ada", "guest1": "Bo", "guest2": "Cy"}


def shared(guests, game, **options):
    owner = Guest(guests.server).open(f"/here/{game}", **NAMES)
    owner.do("arrange", options={"first": 0, **options})
    owner.step("start")
    return owner, guests.arrive_as(owner)


def bos_tale(guests, **options):
    owner, page = shared(guests, "munchausen", **options)
    press(page, "I am Ada: lift")
    page.locator("#subjects button").first.click()
    press(page, "I am Bo: lift")
    press(page, "Begin the tale")
    return owner, page


def at_real_speed(page):
    page.wait_for_function(AT_REST)
    page.evaluate("document.body.style.removeProperty('--moment')")


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_one_tap_is_a_nobles_wager_and_a_double_tap_is_taken_back_whole(guests):
    owner, page = bos_tale(guests)
    expect(page.locator("#wager-0")).to_be_visible()
    at_real_speed(page)
    page.mouse.dblclick(*centre(page.locator("#wager-0")))
    expect(page.locator("#take-back b")).to_have_text("Ada · “But, Baron, I’ll wager that…”")
    press(page, "Take it back")
    page.locator("#wager-2").click()
    expect(page.locator("#status b")).to_have_text("Bo")
    expect(page.locator("#do-concede")).to_be_visible()
    assert owner.table()["view"]["purses"] == [5, 5, 4]
    press(page, "Accept it into the tale, and take 1 coin")
    expect(page.locator("#owed")).to_have_text("with a twist from Cy")


def test_a_quarrel_asks_who_is_speaking_and_the_injured_can_answer_it(guests):
    owner, page = bos_tale(guests)
    press(page, "Quarrel")
    press(page, "Ada", exact=True)
    expect(page.locator("#sheet .offer").first).to_be_hidden()
    page.get_by_role("radio", name="Cy").check()
    press(page, "a horse dealer")
    expect(page.locator("#manuscript .insulted")).to_have_text("Cy insults Ada’s honesty.")
    expect(page.get_by_role("button", name="Fight a duel with Cy")).to_be_in_viewport(ratio=1)
    press(page, "Fight a duel with Cy")
    expect(page.locator(".curtain")).to_be_visible()
    assert owner.table()["view"]["duel"]["seats"] == [0, 2]


def test_with_a_slow_socket_no_move_is_taken_until_the_page_names_the_noble_tapped(guests):
    owner, page = bos_tale(guests, telling="written")
    page.locator("#as-0").click()
    page.get_by_label("Your wager").fill("Ada’s doubt")
    page.evaluate(SLOW_SOCKETS)
    page.locator("#as-2").click()
    page.locator("#do-interrupt-wager").dispatch_event("click")
    expect(page.get_by_text("Acting for Cy")).to_be_visible()
    page.get_by_label("Your wager").fill("Cy’s doubt")
    press(page, "Wager, and stake 1")
    expect(page.locator("#do-concede")).to_be_visible()
    assert owner.table()["view"]["wager"] == {"seat": 2, "kind": "wager", "text": "Cy’s doubt"}


def test_a_shared_phone_says_whom_it_waits_for_elsewhere(guests):
    host, *_ = party(guests.server, "munchausen", ("Ada", "Bo"), False)
    host.do("seatguest", name="Cy")
    host.do("arrange", options={"first": 1})
    host.step("start")
    status(guests.arrive_as(host)).to_contain_text("Bo is choosing a subject")


def test_real_coins_take_two_taps_a_tale_and_each_voter_counts_their_own(guests):
    owner = Guest(guests.server).open("/here/munchausen", **NAMES)
    page = guests.arrive_as(owner)
    page.get_by_label("We have real coins").check()
    page.get_by_text("House rules").first.click()
    page.get_by_label("Who opens").select_option("0")
    press(page, "Start the game")
    for _ in NAMES:
        page.locator("#subjects button").first.click()
        press(page, "End with this vow")
    at_real_speed(page)  # so that each next voter taps while a vote can still be taken back
    for voter, coins in (("Ada", "0"), ("Bo", "11"), ("Cy", "4")):
        page.locator(".ballot").first.click()
        expect(page.locator("#sheet h2")).to_contain_text(voter)
        expect(page.get_by_label("Type how many")).to_have_value("")
        page.get_by_label("Type how many").fill(coins)
        press(page, "Vote for")
        expect(page.locator("#sheet")).to_be_hidden()
    expect(page.locator("#result")).to_be_visible()
    assert sum(owner.table()["outcome"]["scores"]) == 15


def test_no_second_tap_lifts_a_curtain_and_a_button_drops_it(guests):
    _, page = shared(guests, "munchausen", telling="written")
    press(page, "I am Ada: lift")
    page.locator("#drop").click()
    expect(page.locator("#subjects")).to_have_count(0)
    lift = page.locator(".curtain button")
    _, height = centre(lift)
    lift.click()
    # A tap just where the next curtain's button would be.
    press(page, "A subject of your own")
    page.locator("#own-subject").fill("The moon")
    page.locator("#own-subject").dispatch_event("pointerdown", {"clientY": height})
    page.locator("#own-subject").dispatch_event("pointerup")
    page.locator("#own-subject").press("Enter")
    expect(lift).to_contain_text("Bo")
    page.wait_for_function(AT_REST)
    page.mouse.click(centre(lift)[0], height)
    page.wait_for_function(AT_REST)
    expect(lift).to_be_visible()
    assert abs(centre(lift)[1] - height) > lift.bounding_box()["height"]


def test_talk_from_behind_the_curtain_is_credited_to_whoever_spoke(guests):
    _, page = shared(guests, "forsooth")
    press(page, "Talk")
    press(page, "Huzzah!")  # by nobody yet
    page.get_by_label("Who is speaking?").select_option(label="Bo")
    page.get_by_label("Say something").fill("Hurry up")
    press(page, "Say", exact=True)
    expect(page.locator("#talk li:not(.notice)")).to_have_text(["Bo: Hurry up"])


def test_whoever_stays_on_the_phone_keeps_their_draft_when_another_seat_moves(guests):
    owner = Guest(guests.server).open("/here/forsooth", **NAMES)
    owner.step("start")
    page = guests.arrive_as(owner)
    press(page, "I am Ada: lift")
    press(page, "Talk")
    expect(page.get_by_label("Who is speaking?")).to_have_count(0)
    page.get_by_label("Say something").fill("Half a thou")
    menu(page, "Change device")
    press(page, "Move Bo’s seat")
    link = page.get_by_label("Your private link").input_value()
    with page.expect_navigation():
        owner.stranger().open(link.removeprefix(guests.url)).play(**REGION)
    expect(page.get_by_label("Say something")).to_have_value("Half a thou")


def test_a_long_company_is_folded_while_more_are_still_being_seated(guests):
    page = guests.arrive("/here/munchausen")
    for label, name in zip(("Your name", "Player 2", "Player 3"), NAMES, strict=True):
        page.get_by_label(label).fill(name)
    page.get_by_label("Player 3").press("Enter")
    page.locator("#guest-drawer summary").click()
    for name in ("Di", "Ed"):
        page.get_by_label("Their name").fill(name)
        press(page, "Seat them")
        expect(page.locator("#chairs")).to_contain_text(f"and {name}.")
    expect(page.get_by_label("Move Ed up")).to_be_hidden()
    page.get_by_text("Match the order to your chairs").click()
    page.get_by_label("Move Ed up").click()
    expect(page.locator("#chairs")).to_contain_text("Ed and Di.")
