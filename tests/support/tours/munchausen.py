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


def open_tale(prompter, teller):
    prompter.locator("#subjects button").first.click()
    press(teller, "Begin the tale")


def munchausen(guests):
    company = ada, bo, cy, di = guests.table("munchausen", "Ada", "Bo", "Cyrus", "Diana")
    for page in company[:3]:
        press(page, "Roll one")
        expect(page.get_by_label("Noble name")).not_to_have_value("")
    yield "introductions", ada
    for page in company[:3]:
        press(page, "Introduce me")
    press(di, "Skip")
    expect(ada.locator("#subjects button")).to_have_count(3)
    yield "prompting", ada
    ada.get_by_label("A subject of your own").fill("How you returned a borrowed volcano")
    press(ada, "Give", exact=True)
    expect(bo.locator("#matter")).to_contain_text("borrowed volcano")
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
    expect(ada.locator("#matter")).to_contain_text("To be built in")
    expect(bo.locator("#do-finish")).to_be_disabled()
    yield "telling", bo
    tell(bo, "Nor would it, sir. I posted the whole house, and asked for the wrapping back.")
    yield "screen", guests.arrive(f"{path_of(ada)}/screen")
    press(ada, "Toast the tale")
    press(bo, "End the tale")
    open_tale(bo, cy)
    di.get_by_text("Cut it short, or pick a quarrel").click()
    expect(di.locator("#dealt")).not_to_be_empty()
    yield "more", di
    press(di, "Move to cut it short")
    press(bo, "Let it go on")
    yield "motion", ada
    press(ada, "Cut it short, and stake 1")
    press(di, "Begin the tale")
    cy.get_by_text("Cut it short, or pick a quarrel").click()
    cy.get_by_label("Whom to challenge").select_option(label="Diana")
    press(cy, "Challenge", exact=True)
    status(di).to_contain_text("You are challenged")
    yield "challenged", di
    press(di, "Fight")
    di.get_by_text("Name a weapon").click()
    di.get_by_label("Your weapon").fill("a wet umbrella")
    press(di, "Take up arms")
    for won in range(2):
        expect(cy.locator(".pips").first).to_have_text("●" * won + "○" * (2 - won))
        press(cy, "Stone")
        if won:
            yield "duel", di
        press(di, "Knife")
    expect(di.locator("#actions")).to_contain_text("You have retired")
    cy.locator("#subjects button").first.click()
    press(ada, "Plead a dry throat")
    status(ada).to_contain_text("Your vote")
    yield "voting", ada
    press(ada, "to Bo")
    press(bo, "to Cyrus")
    press(cy, "to Bo")
    for page in company:
        status(page).to_contain_text("Bo wins with a bounty of 13")
    yield "over", ada
    yield from afterwards(ada, "Read the chronicle")


def munchausen_aloud(guests):
    """Twenty seats, and not a key is pressed."""
    ada = guests.host("munchausen")
    bo = guests.join(ada, "Bo")
    ada.get_by_role("radio", name="Aloud").check()
    crowd = [guests.join_by_api(ada, f"Guest {seat}") for seat in range(3, 21)]
    expect(ada.locator("#chairs li")).to_have_count(20)
    ada.get_by_text("House rules").first.click()
    ada.get_by_label("Who opens").select_option("0")
    press(ada, "Start the game")
    for page in (ada, bo):
        press(page, "Skip")
    for guest in crowd:
        guest.play("introduce")
    open_tale(ada, bo)
    expect(ada.locator(".purse")).to_be_visible()
    yield "listening", ada
    yield "telling", bo
    press(ada, "Object, and stake 1")
    expect(bo.locator("#do-raise")).to_be_visible()
    yield "wager", bo
    press(bo, "Killed?")
    expect(bo.locator(".purse")).to_contain_text("21 coins")
    yield "screen", guests.arrive(f"{path_of(ada)}/screen")
