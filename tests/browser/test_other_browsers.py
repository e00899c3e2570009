"""Each game from the home page to its end, in Firefox and in WebKit, which is Safari's engine."""

import pytest
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support import drivers
from tests.support.pocket import FileHost

# The page changed between looking and tapping, so look again.
TOO_SOON = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)
WATCH = """document.body.style.setProperty("--moment", "60ms");
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));"""
# Both browsers ask for less motion, which is faster. So that the scripts which move the pieces
# are run too, they are told otherwise for a game's first few taps. After those the page is laid
# out and tapped but not painted, which with no GPU is half of the work.
LIVELY_TAPS = 6
LIVEN = """let taps = arguments[0];
  const count = () => (document.documentElement.style.opacity = taps-- > 0 ? 1 : 0);
  addEventListener("click", count, { capture: true });
  const matches = matchMedia.bind(window);
  window.matchMedia = (query) => matches(taps > 0 && /motion/.test(query) ? "not all" : query);"""
PLAY_TO_FIVE = """const field = document.getElementById("option-target");
  field.value = 5;
  field.dispatchEvent(new Event("input", { bubbles: true }));"""
FIRST_OFFERED = """if (document.querySelector("[data-settling], [aria-busy=true]")) return null;
  const isOffered = (each) => each.offsetWidth && !each.matches(":disabled");
  return arguments[0].flatMap((each) => [...document.querySelectorAll(each)]).find(isOffered)"""

# What to tap when it is offered, best first.
TAPS = {
    "forsooth": [
        *("#setup button:not([type])", "#do-answer-1"),
        *("#asking form > button", ".words button", "#ask-river"),
    ],
    "faspeel": ["[data-move*=setup] button", "#bump", "#cross .step", "#change"],
    "munchausen": [
        *("#subjects button", "#do-begin", "#do-concede", "#do-abstain"),
        *("#do-apologise", "#do-hand-stone", ".ballot", "#do-finish", "#do-narrate"),
    ],
}


@pytest.fixture(scope="module", params=[drivers.firefox, drivers.webkit])
def driver(request):
    with request.param() as started:
        started.set_window_size(500, 860)
        yield started


@pytest.fixture(autouse=True)
def last_words(driver):
    """Shown with a failure, since Selenium's timeouts say nothing of the page."""
    yield
    print(driver.execute_script("return document.body.innerText"))


def until(driver, condition):
    return WebDriverWait(driver, 30, 0.05, TOO_SOON).until(lambda _: condition())


def find(driver, *selectors):
    return until(driver, lambda: driver.execute_script(FIRST_OFFERED, selectors))


def tap(driver, *selectors):
    """Taps the first of `selectors` that is offered, and gives its id."""

    def attempt():
        control = find(driver, *selectors)
        tapped = control.get_attribute("id")
        if control.tag_name == "textarea":
            control.send_keys("I walked there.")
        elif control.tag_name != "p":  # the verdict, which is only awaited
            control.click()
        return [tapped]

    return until(driver, attempt)[0]


@pytest.mark.parametrize("game", TAPS)
def test_a_table_is_opened_and_its_game_played_to_the_end(driver, server, game):
    driver.get(server.url)
    assert not driver.find_element(By.CLASS_NAME, "outdated").is_displayed()
    tap(driver, f"[data-game={game}] .play")
    tap(driver, f'.tabs [href$="/new/{game}"]')
    find(driver, "[data-company=new]")
    name = find(driver, "form.paper [name=name]")
    name.clear()
    name.send_keys("Ada")
    tap(driver, "form.paper button:not([type])")
    find(driver, "#add-bot")
    driver.execute_script(WATCH)
    if game == "faspeel":
        driver.execute_script(PLAY_TO_FIVE)
    while tap(driver, "#step-start", "#add-bot") == "add-bot":
        pass
    driver.execute_script(LIVEN, LIVELY_TAPS)
    awaited = [f"body:has(.status.yours) {selector}" for selector in TAPS[game]]
    blank = "body:has(#do-narrate:enabled) #passage:placeholder-shown"
    taps = 0
    while tap(driver, ".status.verdict", blank, *awaited) or not is_over(driver):
        taps += 1
        assert taps < 200
    assert taps > 3
    assert driver.execute_script("return faults") == []
    if game == "munchausen":
        find(driver, "#picture[src^=blob]")
    tap(driver, "#result .row a")
    find(driver, ".document", ".reasoned")


@pytest.mark.timeout(func_only=True)
def test_the_pocket_site_teaches_a_game_of_forsooth_to_its_end(driver, pocket_site):
    def enter(*selectors):
        """Each page is in a frame of its own."""

        def arrived():
            driver.switch_to.default_content()
            driver.switch_to.frame(driver.find_element(By.CSS_SELECTOR, "iframe.shown"))
            return driver.execute_script(FIRST_OFFERED, selectors)

        WebDriverWait(driver, 120, 0.2, [exceptions.WebDriverException]).until(lambda _: arrived())

    with FileHost(pocket_site) as host:
        driver.get(f"{host.url}#/learn/forsooth")
        enter("form[data-game] button")
        tap(driver, "form[data-game] button")
        enter("#show-me")
        driver.execute_script(WATCH)
        driver.execute_script(LIVEN, 0)
        taps = ("#do-answer-1", "#asking form > button", "#make-guess", "#show-me")
        awaited = [f"body:has(.status.yours) {selector}" for selector in taps]
        while not is_over(driver):
            tap(driver, ".status.verdict", *awaited)
        assert "finds the coins and wins" in find(driver, ".status").get_property("textContent")
        assert driver.execute_script("return faults") == []


def is_over(driver):
    return bool(driver.find_elements(By.ID, "result"))
