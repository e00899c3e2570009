"""Evenings of Baron Munchausen."""

from playwright.sync_api import expect

from tests.support.browsers import path_of, press, status
from tests.support.tours.afterwards import afterwards


def tell(page, passage):
    page.get_by_label("Your next passage").fill(passage)
    press(page, "Tell this passage")
    expect(page.get_by_label("Your next passage")).to_have_value("")


def wager(page, text):
    page.get_by_label("Your wager or objection").fill(text)
    press(page, "Wager, and stake 1")


def too_long(page, name):
    press(page, "Tale too long?")
    page.locator("#sheet").get_by_role("button", name=name).click()


def open_tale(prompter, teller):
    prompter.locator("#subjects button").first.click()
    press(teller, "Begin the tale")


def munchausen(guests):
    names = "Ada", "Bo", "Cyrus", "Diana"
    company = ada, bo, cy, di = guests.table(
        "munchausen", *names, arrange=lambda host: host.get_by_label("Typed").check()
    )
    expect(ada.locator("#subjects button")).to_have_count(3)
    yield "prompting", ada
    press(ada, "A subject of your own")
    ada.get_by_label("How you…").fill("How you returned a borrowed volcano")
    press(ada, "Give this subject")
    expect(bo.locator("#heading-of-tale")).to_contain_text("borrowed volcano")
    yield "invited", bo
    press(bo, "Begin the tale")
    tell(
        bo,
        "I had borrowed it for one evening only, to warm a ballroom in Tromsø, and you know how "
        "one forgets. By the time Naples wrote to ask for it, my cook had grown attached.",
    )
    yield "listening", cy
    wager(cy, "I’ll wager that it would not go through the door.")
    press(bo, "Raise")
    press(cy, "Raise")
    expect(bo.locator("#do-concede")).to_have_text("Concede, and take 3")
    yield "wager", bo
    press(bo, "Concede")
    expect(ada.locator("#matter")).to_contain_text("Bo must work in the twist")
    expect(bo.locator("#do-finish")).to_be_disabled()
    yield "telling", bo
    tell(bo, "Nor would it, sir. I posted the whole house, and asked for the wrapping back.")
    yield "screen", guests.arrive(f"{path_of(ada)}/screen")
    too_long(ada, "Politely")
    ada.get_by_label("Your words").fill("To Naples!")
    press(ada, "Toast the tale")
    expect(bo.locator("#manuscript")).to_contain_text("To Naples!")
    press(bo, "End the tale")
    open_tale(bo, cy)
    too_long(di, "Firmly")
    di.locator("#sheet .offer").first.click()
    press(bo, "Let it go on")
    yield "motion", ada
    press(ada, "Cut it short, and pay a coin")
    press(di, "Begin the tale")
    cy.locator("#company").get_by_role("button", name="Diana").click()
    expect(cy.get_by_role("dialog")).to_be_visible()
    yield "quarrel", cy
    cy.get_by_text("Or fight a duel at once").click()
    press(cy, "Challenge Diana")
    status(di).to_contain_text("You are challenged")
    yield "challenged", di
    press(di, "Fight")
    press(di, "Name a weapon")
    di.get_by_label("Your weapon").fill("a wet umbrella")
    press(di, "Take up arms")
    for won in range(2):
        expect(cy.locator(".pips").first).to_have_text("●" * won + "○" * (2 - won))
        press(cy, "Stone")
        if won:
            yield "duel", di
        press(di, "Knife")
    expect(di.locator("#actions")).to_contain_text("You lost a duel")
    cy.locator("#subjects button").first.click()
    press(ada, "Plead a dry throat")
    status(ada).to_contain_text("Your turn to vote")
    yield "voting", ada
    press(ada, "to Bo")
    press(bo, "to Cyrus")
    press(cy, "to Bo")
    for page in company:
        status(page).to_contain_text("Bo wins with 13 votes")
    yield "over", ada
    yield from afterwards(ada, "Read the chronicle")


def munchausen_aloud(guests):
    """Twenty seats, from the room's lesson to the first tale, and not a key is pressed."""
    ada = guests.host("munchausen")
    bo = guests.join(ada, "Bo")
    for seat in range(3, 21):
        guests.join_by_api(ada, f"Guest {seat}")
    expect(ada.locator("#chairs li")).to_have_count(20)
    ada.get_by_text("House rules").first.click()
    ada.get_by_label("Who opens").select_option("0")
    screen = guests.arrive(f"{path_of(ada)}/screen")
    press(ada, "show us how to play")
    for card in range(1, 7):
        for page in (ada, bo, screen):
            expect(page.locator(f"#card-{card}")).to_be_visible()
        if card == 3:
            yield "teaching", ada
            yield "teaching-screen", screen
        press(ada, "Next" if card < 6 else "Start the game")
    open_tale(ada, bo)
    expect(ada.locator(".purse")).to_be_visible()
    yield "listening", ada
    yield "telling", bo
    press(ada, "But, Baron")
    expect(bo.locator("#do-raise")).to_be_visible()
    yield "wager", bo
    press(bo, "Another answer")
    press(bo, "Yet here I sit")
    expect(bo.locator(".purse")).to_contain_text("21 coins")
    yield "screen", screen
