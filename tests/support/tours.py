"""A whole game of each, by taps alone, stopping at every phase.

Each tour yields a name for the moment and the page that shows it.
"""

from playwright.sync_api import expect

from tests.support.browsers import path_of, press, set_number, status


def front_of_house(guests):
    page = guests.arrive()
    yield "home", page
    for path in ("new/faspeel", "learn/forsooth", "learn/faspeel", "learn/munchausen", "docs"):
        page.goto(f"{guests.url}/{path}")
        yield path.replace("/", "-"), page
    page.goto(f"{guests.url}/t/NOSUCH")
    yield "no-table", page
    host = guests.host("munchausen")
    yield "lobby", host
    yield "invited", guests.arrive(path_of(host))
    press(host, "Add a bot")
    yield "lobby-guest", guests.join(host, "Bo")
    host.get_by_text("House rules").first.click()
    host.get_by_text("Your own subjects").click()
    host.get_by_label("Paste a list").fill("How you taxed the tide\nWhy you sold the equator")
    yield "lobby-rules", host
    press(host, "Read the list")
    expect(host.get_by_role("dialog")).to_contain_text("2 subjects, as read")
    yield "lobby-subjects", host
    yield "lobby-screen", guests.arrive(f"{path_of(host)}/screen")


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


def forsooth(guests):
    ada, bo = guests.table("forsooth", "Ada", "Bo")
    yield "setup", ada
    set_up_forsooth(ada, coins="valley")
    yield "waiting", ada
    set_up_forsooth(bo)
    choose(ada, to="valley", who="king", place="mountain")
    yield "turn", ada
    press(ada, "Ask the question")
    expect(bo.locator("#actions button[data-move]")).to_have_text(["Say yes"])
    yield "answer", bo
    press(bo, "Say yes")
    choose(bo, type="ask_wealth", to="mountain", place="valley", comparison="greater")
    press(bo, "A cent more")
    yield "wealth", bo
    press(bo, "Ask the question")
    expect(ada.locator("#actions")).to_contain_text("in the valley more than 25 cents")
    expect(ada.locator("#actions button[data-move]")).to_have_text(["Say yes", "Say no"])
    press(ada, "Say no")
    status(ada).to_contain_text("Your turn")
    for coin in ("quarter", "dime", "nickel"):
        place(ada, coin, "river")
    place(ada, "penny", "valley")
    ada.locator("#suspect-valley").click()
    choose(ada, type="guess")
    yield "guess", ada
    press(ada, "Make this guess")
    status(ada).to_contain_text("A wrong guess")
    yield "disclose", ada
    press(ada, "Disclose the queen")
    press(bo, "Advise me")
    expect(bo.locator("#advice")).not_to_be_empty()
    bo.get_by_text("The auditor’s ledger").click()
    yield "advice", bo
    press(bo, "Ask the question")
    ada.locator("#do-answer-1").click()
    yield "screen", guests.arrive(f"{path_of(ada)}/screen")
    status(ada).to_contain_text("Your turn")
    place(ada, "penny", "river")
    press(ada, "Make this guess")
    for page in (ada, bo):
        status(page).to_have_text("Ada finds the coins and wins.")
    expect(bo.locator("#said-0-mountain li").first).to_contain_text("a lie")
    yield "over", ada
    yield from _afterwards(ada, "Review the game")


def set_up_faspeel(page, show="heads", secret="heads"):
    choose(page, show=show, cover="heads", side="tails", secret=secret)
    press(page, "Ready")
    expect(page.locator("#show-heads")).to_have_count(0)


def faspeel_under_way(guests):
    """It is Ada's turn. Both show heads; her secret is tails, and Bo's is heads."""
    ada, bo = guests.table("faspeel", "Ada", "Bo")
    set_up_faspeel(ada, secret="tails")
    set_up_faspeel(bo)
    status(ada).to_contain_text("Your turn")
    return ada, bo


def faspeel(guests):
    ada, bo = guests.table("faspeel", "Ada", "Bo", arrange=lambda p: set_number(p, "Play to", 5))
    yield "setup", ada
    set_up_faspeel(ada, secret="tails")
    set_up_faspeel(bo)
    expect(ada.locator("#cross button")).to_have_count(3)  # two squares and a flip, but no bump
    yield "away", ada
    press(ada, "Move north-east")
    bo.locator("#flip").click()
    status(ada).to_contain_text("bump")
    yield "near", ada
    ada.locator("#bump").click()
    status(bo).to_contain_text("Bumped!")
    yield "bumped", bo
    choose(bo, secret="tails")
    press(bo, "Set my message")
    press(bo, "Pretend to change")
    for attempt in range(5):  # Ada shows heads to Bo's tails, so each bump is tossed for
        ada.locator("#cross .step").first.click()
        press(bo, "Pretend to change")
        ada.locator("#bump").click()
        expect(bo.locator("#shown-1 li")).to_have_count(attempt + 2)
        if bo.locator("#result").count():
            break
        press(bo, "Set my message")
        if attempt == 0:
            status(bo).to_contain_text("Your turn")
            yield "turn", bo
            yield "screen", guests.arrive(f"{path_of(ada)}/screen")
        press(bo, "Pretend to change")
    status(bo).to_contain_text("/5")
    yield "over", ada
    yield from _afterwards(ada, "Review the game")


def tell(page, passage):
    page.get_by_label("Your next passage").fill(passage)
    press(page, "Tell this passage")
    expect(page.get_by_label("Your next passage")).to_have_value("")


def wager(page, text):
    page.get_by_label("Your wager or objection").fill(text)
    press(page, "Wager, and stake 1")


def open_tale(prompter, teller, subject=None):
    if subject:
        prompter.get_by_label("A subject of your own").fill(subject)
        press(prompter, "Give", exact=True)
    else:
        prompter.locator("#subjects button").first.click()
    press(teller, "Begin the tale")


def tale_under_way(guests, names=("Ada", "Bo", "Cy")):
    """The second of the company has just begun."""
    company = guests.table("munchausen", *names)
    for page in company:
        press(page, "Skip")
    open_tale(company[0], company[1])
    return company


def munchausen(guests):
    company = ada, bo, cy, di = guests.table("munchausen", "Ada", "Bo", "Cyrus", "Diana")
    for page in company[:3]:
        press(page, "Roll one")
        expect(page.get_by_label("Titles")).not_to_have_value("")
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
    expect(bo.locator("#do-finish")).to_have_count(0)
    yield "telling", bo
    tell(bo, "Nor would it, sir. I posted the whole house, and asked for the wrapping back.")
    yield "screen", guests.arrive(f"{path_of(ada)}/screen")
    press(ada, "Toast the tale")
    press(bo, "End the tale")
    open_tale(bo, cy)
    di.get_by_text("Cut it short, or pick a quarrel").click()
    expect(di.get_by_label("The subject to hear instead")).not_to_have_value("")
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
    yield from _afterwards(ada, "Read the chronicle")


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


def _afterwards(page, review):
    table = page.url
    page.get_by_role("link", name=review).click()
    expect(page.locator(".document")).to_be_visible()
    yield "review", page
    page.get_by_role("link", name="Step through the game").click()
    page.wait_for_load_state()
    page.get_by_label("Move", exact=True).fill("7")
    page.wait_for_url("**step=7")
    yield "replay", page
    expect(page.get_by_role("link", name="Back to your table")).to_have_js_property("href", table)


TOURS = (front_of_house, forsooth, faspeel, munchausen, munchausen_aloud)
