"""Whole games in Chromium. Each moment is inspected on every size of screen."""

from pathlib import Path

import pytest

from tests.support.browsers import DESKTOP, PHONE, catch_up
from tests.support.phases import GAMES
from tests.support.screens import misfits
from tests.support.tours import TOURS

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
HEAVIEST_PAGE = 100_000
LONG_NAMES = (
    "Wolfeschlegelsteinhausenbergerdorffwelch",
    "عبد الرحمن بن محمد بن عبد الله الأندلسي",
    "Maximiliana Wilhelmina von Hohenberg Sr.",
    "Maximiliana Wilhelmina von Hohenberg Jr.",
)

VIOLATIONS = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.html}`));
}"""

LOADED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .filter((each) => each.initiatorType !== "fetch" && !each.name.endsWith(".woff2"))
  .map((each) => [each.name, each.encodedBodySize])"""


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_phase_is_accessible_and_light_and_fits_every_screen(guests, tour):
    faults = []
    for moment, page in tour(guests):
        if page.evaluate("!window.axe"):
            page.evaluate(AXE.read_text("utf-8"))
        faults += [f"{moment} {misfit}" for misfit in misfits(page)]
        faults += [f"{moment}: {each}" for each in page.evaluate(VIOLATIONS)]
        if moment == "over":  # a desktop adds only the side panel, which is at its fullest now
            page.set_viewport_size(DESKTOP)
            faults += [f"{moment}, on a desktop: {each}" for each in page.evaluate(VIOLATIONS)]
            page.set_viewport_size(PHONE)
        loaded = dict(page.evaluate(LOADED))
        assert all(url.startswith(guests.url) for url in loaded), moment
        assert 5_000 < sum(loaded.values()) <= HEAVIEST_PAGE, moment
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("game", GAMES)
def test_long_and_right_to_left_names_are_whole_in_every_phase(guests, game):
    _, players, moves = GAMES[game]
    seats, (page,) = guests.mixed_table(game, *LONG_NAMES[:players])
    screen = guests.arrive(f"/t/{seats[0].code}/screen")
    faults, inspected = {}, set()

    def inspect():
        table = catch_up(page, seats[-1])
        moment = table["view"] and (table["view"]["phase"], table["you"] in table["waiting_on"])
        if moment not in inspected:
            inspected.add(moment)
            catch_up(screen, seats[-1])
            faults.update(dict.fromkeys(misfits(page) + misfits(screen), moment))

    inspect()
    seats[0].post("/start").raise_for_status()
    for mover, kind, fields in moves:
        seats[mover].play(kind, **fields)
        inspect()
    assert not faults, "\n".join(f"{moment} {fault}" for fault, moment in faults.items())
