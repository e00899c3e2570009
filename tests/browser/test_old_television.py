"""The television's page in Chromium 87, less what came after 85."""

from tests.support.browsers import HAS_CAUGHT_UP
from tests.support.phases import GAMES
from tests.support.screens import MISFITS
from tests.support.television import television

# Reveals take seconds to play out, and a page that is not seen skips them.
UNSEEN = "() => void Object.defineProperty(document, 'hidden', { value: true })"
LOOK = """() => ({
  status: document.getElementById("status").innerText,
  banner: document.querySelector(".unfit").innerText.trim(),
  filled: document.getElementById("stage").offsetHeight / innerHeight,
  bottom: Math.round(document.getElementById("dock").getBoundingClientRect().bottom - innerHeight),
})"""
# The two sides of each game, which a layout that has collapsed would stack.
SIDES = {"forsooth": ".region", "faspeel": ".player", "munchausen": ".floor figure"}
TOPS = "(sides) => [...document.querySelectorAll(sides)].map((side) => side.offsetTop)"


def test_every_phase_of_every_game_is_followed_and_fits(parlour):
    with television() as screen:
        for game, (_, players, moves) in GAMES.items():
            seats = parlour.table(game, ("Ada", "Bo", "Cy", "Di")[:players], start=False, first=0)
            screen.goto(f"{parlour.url}/t/{seats[0].code}/screen")
            screen.evaluate(UNSEEN)
            assert not screen.evaluate(MISFITS), "the lobby"
            seats[0].post("/start").raise_for_status()
            statuses, phases = set(), set()
            for mover, kind, fields in moves:
                version = seats[mover].play(kind, **fields)
                if (phase := seats[0].look()["view"]["phase"]) in phases:
                    continue
                phases.add(phase)
                screen.evaluate(HAS_CAUGHT_UP, version)
                seen = screen.evaluate(LOOK)
                statuses.add(seen["status"])
                assert (seen["banner"], seen["bottom"]) == ("", 0), (game, phase)
                assert seen["filled"] > 0.7, (game, phase)
                assert len(set(screen.evaluate(TOPS, SIDES[game]))) <= 1, (game, phase)
                assert not screen.evaluate(MISFITS), (game, phase)
            assert len(statuses) == len(phases), game


def test_an_older_set_is_told_to_use_a_cable(guests):
    def before_85(route):
        styles = guests.server.http.get(route.request.url.replace(guests.url, "")).text
        route.fulfill(body=styles.replace("@supports", "@unknown"), content_type="text/css")

    host = guests.server.table("faspeel")[0]
    screen = guests.arrive(
        f"/t/{host.code}/screen", lambda page: page.route("**/parlour.css", before_85)
    )
    assert "use a cable or cast it" in screen.locator(".unfit").inner_text()
