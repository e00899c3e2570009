"""What Forsooth's and Faspeel's pages show to a player, to the next one, and to the room."""

from playwright.sync_api import expect

from tests.support.browsers import catch_up, press, status
from tests.support.screens import misfits
from tests.support.tours.forsooth import choose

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


def ask(asker, answerer):
    asker.play("ask_home", to="valley", who="queen", place="valley")
    answerer.play("answer", yes=True)


def test_forsooth_on_a_small_phone_and_on_the_television(guests):
    rival, own, page, screen = begun(guests, "forsooth", REGION)
    ask(rival, own)
    catch_up(page, own)
    for kind in ("guess", "ask_wealth", "ask_home"):
        choose(page, type=kind)
        both = page.locator("#near-board .card, #near-board .cents, #put-it")
        assert both.evaluate_all(IS_UNCOVERED) == [True] * 8, kind
    expect(page.locator("#near-board .caption").last).to_contain_text("Tax collector")
    assert "Taxman" not in page.content()
    choose(page, type="ask_wealth", place="river", comparison="less")
    for cents, sum_ in (("1", "1 cent"), ("14", "14 cents")):
        page.get_by_label("Cents").fill(cents)
        expect(page.locator("#preview")).to_have_text(
            f"“Is the wealth by the river less than {sum_}?”"
        )

    press(page, "Advise me")
    expect(page.locator("#advice")).to_contain_text("Filled in above")
    for who in REGION["homes"].values():
        choose(page, type="guess")
        expect(page.get_by_text("you disclose one of your people")).to_be_visible()
        own.play("guess", coins=dict.fromkeys(COINS, "valley"))
        own.play("disclose", who=who)
        expect(screen.locator("#headline")).to_contain_text(f"own {who.replace('_', ' ')}")
        ask(rival, own)
        catch_up(page, own)
    expect(page.locator("#advice")).to_be_empty()
    expect(page.get_by_text("you lose only the turn")).to_be_visible()
    expect(page.get_by_text("you disclose one of your people")).to_have_count(0)

    own.play("guess", coins=dict.fromkeys(COINS, "valley"))
    expect(screen.locator("#headline")).to_contain_text("Wrong.")
    expect(screen.locator(".far .heard li")).to_have_count(4)
    expect(screen.locator(".far .heard li").last).to_contain_text("Queen in the valley? Yes")
    assert not misfits(screen)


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
