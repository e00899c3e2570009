"""A game of Forsooth."""

from playwright.sync_api import expect

from tests.support.browsers import path_of, press, status
from tests.support.tours.afterwards import afterwards


def place(page, token, where):
    """Moves a card or a coin by two taps, unless the shuffle has put it there."""
    if not page.locator(f"[data-spot={where}] [data-token={token}]").count():
        page.locator(f"[data-token={token}]").click()
        page.locator(f"[data-spot={where}] [data-drop]").click()


def set_up_forsooth(page, king="mountain", queen="valley", coins="river"):
    page.locator("[data-token=king][aria-label]").wait_for()
    place(page, "king", king)
    place(page, "queen", queen)
    for coin in ("quarter", "dime", "nickel", "penny"):
        place(page, coin, coins)
    press(page, "Ready")
    expect(page.locator("#setup")).to_have_count(0)


def choose(page, **fields):
    for name, value in fields.items():
        page.locator(f'#dock [name="{name}"][value="{value}"]:enabled').check()


def word(page, to, *words):
    """Puts a question together, a tap to each word."""
    page.locator(f"#ask-{to}").click()
    for each in words:
        page.locator("#asking").get_by_role("button", name=each, exact=True).click()


def forsooth(guests):
    ada, bo = guests.table("forsooth", "Ada", "Bo")
    yield "setup", ada
    set_up_forsooth(ada, coins="valley")
    yield "waiting", ada
    set_up_forsooth(bo)
    word(ada, "valley")
    yield "turn", ada
    for each in ("the king", "by the mountain"):
        press(ada, each, exact=True)
    press(ada, "Ask the question")
    expect(bo.locator("#actions button[data-move]")).to_have_text(["Say yes"])
    yield "answer", bo
    press(bo, "Say yes")
    word(bo, "mountain", "in the valley", "more than")
    yield "wealth", bo
    press(bo, "25", exact=True)
    press(bo, "Ask the question")
    expect(ada.locator("#actions")).to_contain_text("in the valley more than 25 cents")
    expect(ada.locator("#actions button[data-move]")).to_have_text(["Say yes", "Say no"])
    press(ada, "Say no")
    status(ada).to_contain_text("Your turn")
    for coin in ("quarter", "dime", "nickel"):
        place(ada, coin, "river")
    place(ada, "penny", "valley")
    ada.locator("#suspect-valley").click()
    yield "guess", ada
    press(ada, "Make this guess")
    status(ada).to_contain_text("A wrong guess")
    yield "disclose", ada
    press(ada, "Disclose the queen")
    press(bo, "Ledger")
    expect(bo.locator("#advice")).to_contain_text("of 81 ways")
    yield "ledger", bo
    press(bo, "Advise me")
    press(bo, "Ask the question")
    ada.locator("#do-answer-1").click()
    yield "screen", guests.arrive(f"{path_of(ada)}/screen")
    status(ada).to_contain_text("Your turn")
    place(ada, "penny", "river")
    press(ada, "Make this guess")
    for page in (ada, bo):
        status(page).to_have_text("Ada finds the coins and wins.")
    expect(bo.locator("#said-0-mountain li").first).to_have_class("lie")
    yield "over", ada
    yield from afterwards(ada, "Review the game", try_again)


def try_again(page):
    word(page, "valley", "the queen", "by the river")
    press(page, "Ask the question")
    expect(page.locator(".news")).to_contain_text("The answer would have been no.")


def taught(guests, game):
    page = guests.arrive(f"/learn/{game}")
    press(page, "Teach me")
    return page, expect(page.locator("#coach"))


def forsooth_guided(guests):
    page, coach = taught(guests, "forsooth")
    page.locator("[data-token][aria-label]").first.wait_for()  # the script has come
    steps = [
        ("first find someone else", "Ask the question"),
        ("Your queen never lies", "Say yes"),
        ("ask where the king lives", "Ask the question"),
        ("must lie, too", "Say no"),
        ("he is not by the river", "Ask the question"),
        ("Only your king has a choice", "Say no"),
        ("that is the tax collector", "Ask the question"),
        ("Your queen never lies", "Say no"),
        ("the 25 is in the valley", "Ask the question"),
        ("must lie, too", "Say no"),
        ("Next, the 5", "Ask the question"),
        ("Only your king has a choice", "Say no"),
        ("only three ways left", "Make this guess"),
    ]
    for number, (told, button) in enumerate(steps):
        coach.to_contain_text(told)
        if not button.startswith("Say"):
            press(page, "Show me")
        if number in (1, 6, 12):
            yield f"step-{number}", page
        press(page, button)
        if number == 8:
            expect(page.locator("#said-1-river .meant:visible")).to_have_count(3)
    status(page).to_contain_text("finds the coins and wins")
    coach.to_contain_text("That is Forsooth")
    yield "over", page
