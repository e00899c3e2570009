"""Each game from the home page to its end, against the house, with no pointer at all."""

from playwright.sync_api import expect

from tests.support.browsers import AT_REST, status

MOST_TABS = 80
HAS_FOCUS = "(selector) => document.activeElement.matches(selector)"


def tab_to(page, selector):
    page.locator(selector).first.wait_for()
    page.wait_for_function(AT_REST)
    for _ in range(MOST_TABS):
        if page.evaluate(HAS_FOCUS, selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def use(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")


def begin(guests, game):
    page = guests.arrive()
    use(page, f"[data-game={game}] .play")
    page.wait_for_url("**/quick/*")
    use(page, ".narrow button")
    page.wait_for_url("**/t/*")
    return page


def play_out(page, *choices):
    """Takes the first of `choices` that is offered, whenever awaited, until the game is over."""
    while True:
        page.locator(".status.yours, #result").first.wait_for()
        page.wait_for_function(AT_REST)
        if page.locator("#result").count():
            return
        if page.locator(".status.yours").count():
            yield next(choice for choice in choices if page.locator(choice).count())


def test_forsooth(guests):
    page = begin(guests, "forsooth")
    use(page, "[data-token=dime]")
    use(page, "[data-spot=valley] [data-drop]")
    expect(page.locator("[data-spot=valley] [data-token=dime]")).to_be_focused()
    use(page, "#ask-valley")
    for blank, typed in (("place", "in"), ("comparison", "m"), ("cents", "17")):
        tab_to(page, f"#ask_wealth [name={blank}]")
        page.keyboard.type(typed)
    use(page, "#ask_wealth > button")
    expect(page.locator("#said-1-valley li")).to_contain_text("Valley > 17¢?")
    expect(page.get_by_role("log")).to_contain_text("person in the valley says")
    for choice in play_out(page, "#do-answer-1", "#ask-river"):
        use(page, choice)
        if choice == "#ask-river":  # the focus goes from word to word by itself
            page.keyboard.press("Enter")
            page.keyboard.press("Enter")
            use(page, "#ask_home > button")
    status(page).to_contain_text("finds the coins")


def test_faspeel(guests):
    page = begin(guests, "faspeel")
    tab_to(page, "[name=secret]")
    page.keyboard.press("ArrowRight")
    use(page, "#change")
    expect(page.get_by_role("log")).to_contain_text("Guest sets the message")
    for choice in play_out(page, "#bump", "#cross .step", "#change"):
        use(page, choice)
    status(page).to_contain_text("/5")


def test_munchausen(guests):
    page = begin(guests, "munchausen")
    choices = ("#subjects button", "#do-begin", "#do-concede", "#do-abstain")
    choices += ("#do-apologise", "#do-hand-stone", ".ballot", "#do-narrate:enabled")
    told = False
    for choice in play_out(page, *choices):
        if choice != "#do-narrate:enabled":
            use(page, choice)
        elif told and page.locator("#do-finish:enabled").count():
            use(page, "#do-finish")
        else:
            tab_to(page, "#passage")
            page.keyboard.type("I walked there.")
            page.keyboard.press("Control+Enter")
            told = True
    expect(page.locator("#history")).to_contain_text("I walked there.")
    status(page).to_contain_text("the last round")
