"""What Forsooth's and Faspeel's pages show to a player, to the next one, and to the room."""

from playwright.sync_api import expect

from tests.support.browsers import catch_up, press, status
from tests.support.screens import misfits
from tests.support.tours.forsooth import place, word

LONG, ARABIC = "Wolfeschlegelsteinhausenbergerdorff Snr.", "عبد الرحمن بن خلدون الحضرمي"
SMALL = {"width": 360, "height": 640}
COINS = ("quarter", "dime", "nickel", "penny")
REGION = {
    "homes": {"mountain": "king", "valley": "queen", "river": "tax_collector"},
    "coins": dict.fromkeys(COINS, "river"),
}
HEADS = dict.fromkeys(("cover", "side", "secret"), "heads")
IS_UNCOVERED = """(parts) => parts.map((part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  const isOnTop = (at) => part.contains(document.elementFromPoint(x + width / 2, at));
  return isOnTop(y + 2) && isOnTop(y + height - 2);
})"""


def begun(guests, game, setup, **options):
    """Two seats, a phone for the second, and a television."""
    seats, (page,) = guests.mixed_table(game, LONG, ARABIC, **options)
    seats[0].post("/start").raise_for_status()
    for seat in seats:
        seat.play("setup", **setup)
    page.set_viewport_size(SMALL)
    return *seats, page, guests.arrive(f"/t/{seats[0].code}/screen")


def ask(asker, answerer, **question):
    asker.play("ask_wealth", **{"to": "valley", "place": "river", "cents": 25} | question)
    answerer.send(answerer.look()["view"]["legal_moves"][0]).raise_for_status()


def is_all_in_view(page, selector):
    return set(page.locator(selector).evaluate_all(IS_UNCOVERED)) == {True}


def test_forsooth_fits_twelve_answers_on_a_small_phone_and_offers_no_guess_twice(guests):
    rival, own, page, screen = begun(guests, "forsooth", REGION)
    for cents in range(29, 41):
        ask(rival, own, comparison="less")
        ask(own, rival, to="river", place="mountain", comparison="greater", cents=cents)
    rival.play("ask_home", to="valley", who="queen", place="valley")
    catch_up(page, own)
    press(page, "Got it")
    page.locator("#suspect-river").click()
    expect(page.locator(".far .said .meant:visible")).to_have_text(["A lie, which means:No"] * 12)
    assert is_all_in_view(page, ".far .said li, #do-answer-1")
    expect(page.locator(".near .asked .card")).to_be_in_viewport(ratio=1)
    press(page, "Say yes")
    for coin in COINS:
        place(page, coin, "valley")
    word(page, "river")
    assert is_all_in_view(page, ".far :is(.said li, [data-token], .mark), .words button:visible")
    expect(screen.locator(".far .said li:visible").last).to_contain_text("Queen in the valley?")
    assert not misfits(screen)

    press(page, "Cancel")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert is_all_in_view(page, "#status, [data-ask], #guess button")
    page.evaluate("document.documentElement.style.fontSize = ''")

    for who, coin in zip(REGION["homes"].values(), COINS, strict=False):
        expect(page.get_by_text("you disclose one of your people")).to_be_visible()
        press(page, "Make this guess")
        status(page).to_contain_text("A wrong guess")
        own.play("disclose", who=who)
        expect(screen.locator("#headline")).to_contain_text(f"own {who.replace('_', ' ')}")
        ask(rival, own, comparison="less")
        expect(page.get_by_text("has already missed")).to_be_visible()
        expect(page.locator("#make-guess")).to_be_hidden()
        place(page, coin, "mountain")
    expect(page.get_by_text("you lose only the turn")).to_be_visible()


def test_faspeel_with_house_rules_on_a_phone_and_on_the_television(guests):
    rules = {"claims": True, "bump": "patient", "stalemate": 4, "mode": "cooperative"}
    rival, own, page, screen = begun(guests, "faspeel", {"show": "heads", **HEADS}, **rules)
    rival.play("move", to="ne")
    expect(page.locator("#note")).to_contain_text("you must wait a turn to bump")
    own.play("flip")
    rival.play("change", cover="tails", side="tails", secret="heads")
    for shown in (page, screen):
        expect(shown.locator("#note")).to_contain_text("The game stops in 1 turn without a bump.")
        expect(shown.locator("#note")).to_contain_text(f"{LONG} says tails.")
        expect(shown.locator(".stalemate")).to_be_in_viewport(ratio=1)
    press(page, "Advise me")
    expect(page.locator("#advice b")).to_be_visible()
    own.play("bump")
    expect(screen.locator(".account")).to_contain_text("said tails: a lie.")
    expect(page.locator("#advice")).to_be_empty()
    strip = page.get_by_role("group", name=f"{LONG}’s code")
    for coin in ("Cover: tails", "Side: tails", "Secret: heads"):
        expect(strip.get_by_role("img", name=coin)).to_be_visible()
    rival.play("change", **HEADS)
    rival.play("flip")
    own.play("flip")
    catch_up(screen, own)
    assert not misfits(screen)

    page.get_by_role("link", name="Rules").click()
    for rule in (
        "Partners: play to 10",
        "cannot be bumped for a turn",
        "is a lie",
        "after 4 turns",
    ):
        expect(page.get_by_role("dialog")).to_contain_text(rule)


def test_the_host_can_make_the_cover_a_claim(guests):
    host = guests.host("faspeel")
    bo = guests.join_by_api(host, "Bo")
    host.get_by_text("House rules").first.click()
    host.get_by_label("The cover is your word").check()
    press(host, "Start the game")
    status(host).to_contain_text("Lay out your coins")
    assert bo.look()["view"]["options"]["claims"] is True


def test_faspeel_shows_a_showdown_coming_even_in_very_large_text(guests):
    rival, own, page, _ = begun(guests, "faspeel", {"show": "heads", **HEADS}, showdown=3)
    rival.play("flip")
    own.play("flip")
    expect(page.locator("#note")).to_contain_text("Showdown in 1 turn")
    rival.play("flip")
    status(page).to_contain_text("Showdown! Bump, or flip")
    expect(page.locator("#change")).to_be_disabled()
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert is_all_in_view(page, "#status, #flip, #bump")
    page.locator("#flip").click()
    status(page).to_contain_text("Now bump.")
    page.locator("#bump").click()
    expect(page.locator("#shown-0 li")).to_have_count(1)
