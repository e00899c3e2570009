"""Whole games in Chromium. Each moment is inspected at a phone's width and at a desktop's."""

from pathlib import Path

import pytest

from tests.support.browsers import DESKTOP, PHONE
from tests.support.tours import TOURS

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
HEAVIEST_PAGE = 100_000

VIOLATIONS = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.html}`));
}"""

# A table clips what overflows, so the page's own width would not show a lost control.
OFF_THE_EDGE = """() => [document.body, ...document.querySelectorAll("a, button, input, select")]
  .filter((each) => each.checkVisibility() && !each.closest(".document, .unseen"))
  .filter((each) => each.getBoundingClientRect().right > innerWidth + 1
    || each.getBoundingClientRect().left < -1 || document.documentElement.scrollWidth > innerWidth)
  .map((each) => each.outerHTML.slice(0, 100))"""

LOADED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .filter((each) => each.initiatorType !== "fetch" && !each.name.endsWith(".woff2"))
  .map((each) => [each.name, each.encodedBodySize])"""


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_every_phase_is_accessible_light_and_no_wider_than_the_screen(guests, tour):
    faults = []
    for moment, page in tour(guests):
        if page.evaluate("!window.axe"):
            page.evaluate(AXE.read_text("utf-8"))
        for size in (DESKTOP, PHONE):
            page.set_viewport_size(size)
            found = page.evaluate(VIOLATIONS) + page.evaluate(OFF_THE_EDGE)
            faults += [f"{moment} at {size['width']}: {fault}" for fault in found]
        loaded = dict(page.evaluate(LOADED))
        assert all(url.startswith(guests.url) for url in loaded), moment
        assert 5_000 < sum(loaded.values()) <= HEAVIEST_PAGE, moment
    assert not faults, "\n".join(faults)
