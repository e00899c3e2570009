"""A host's own list in the lobby, and a lone visitor's puzzle."""

import html
import json
from datetime import datetime

import httpx
from playwright.sync_api import expect

from parlour import to_json
from parlour.games.forsooth.analysis import puzzles
from tests.support.browsers import confirm, press

MONDAY, TUESDAY = "2025-01-06", "2025-01-07"


def test_a_host_chooses_a_column_and_an_encoding_and_corrects_the_list(guests):
    rows = ["Monday,Tuesday", "How you won,Jak jste přeplaval řeku", "How you lost,Why you fled"]
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": "\n".join(rows).encode("cp1250")}
    host = guests.host("munchausen")
    host.get_by_text("Your own subjects").click()
    host.locator("#deck-file").set_input_files(file)
    host.locator("#deck-column").select_option("2")
    expect(host.locator("#deck-left-out")).to_contain_text("Monday")
    host.locator("#deck-encoding").select_option("cp1250")
    box = host.locator("#deck-subjects")
    expect(box).to_have_value("Jak jste přeplaval řeku\nWhy you fled")
    box.fill("Why you stayed")
    press(host, "Put it back")
    press(host, "Use only these")
    expect(host.get_by_text("Your own subjects (2, in place of ours)")).to_be_visible()
    host.locator("#deck-text").fill("- How you *sold* the moon")
    press(host, "Read the list")
    press(host, "Add them to ours")
    expect(host.get_by_text("Your own subjects (3, with ours)")).to_be_visible()
    press(host, "See what is loaded")
    loaded = ["Why you stayed", "Monday · Tuesday", "How you sold the moon"]
    expect(host.locator("#sheet li")).to_have_text(loaded)


def place(page, coins):
    for coin, at in coins.items():
        page.locator(f"[data-piece={coin}][data-place={at}]").click()


def test_hints_teach_monday_and_a_streak_grows_on_tuesday(guests):
    def at_noon(page, day):
        page.clock.set_fixed_time(datetime.fromisoformat(f"{day}T12:00"))

    page = guests.arrive(f"/puzzle/{MONDAY}", prepare=lambda page: at_noon(page, MONDAY))
    chain = puzzles.chain(puzzles.make(MONDAY, 1))
    for step in chain:
        for words in (step.nudge, step.conclusion):
            press(page, "Hint")
            expect(page.locator("#hint")).to_contain_text(words)
            if step == chain[0]:
                page.reload()
                expect(page.locator("#hint")).to_contain_text(words)
    page.reload()
    press(page, "Check the coins")
    expect(page.locator("#result")).to_contain_text(f"Solved with {len(chain)} hints.")
    expect(page.locator(".chain li")).to_have_count(len(chain))

    page.goto(f"{guests.url}/puzzle/{TUESDAY}")  # from a friend for whom it is Tuesday already
    coins = to_json(puzzles.make(TUESDAY, 2).coins)
    place(page, {**coins, "dime": "river" if coins["dime"] == "valley" else "valley"})
    press(page, "Check the coins")
    expect(page.locator("#notices")).to_contain_text("Not quite")
    place(page, {"dime": coins["dime"]})
    press(page, "Check the coins")
    boast = "The Forsooth puzzle of 7 January 2025, grade 2. Solved with no hints. 1 wrong try."
    expect(page.locator("[data-share]")).to_have_attribute("data-text", boast)
    for part in ("#result h2", "#result .streak", "[data-share]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    at_noon(page, TUESDAY)
    page.reload()
    expect(page.locator("#result")).to_contain_text("Solved!")
    expect(page.locator("#result .streak b")).to_have_text("2")

    page.get_by_role("link", name="Grade 5 of 6").click()
    press(page, "Give up")
    confirm(page)
    expect(page.locator("#result h2")).to_have_text("The answer")
    expect(page.locator("[data-coin][data-mark=yes]")).to_have_count(4)


def test_a_stored_streak_is_on_the_home_page_until_a_day_is_missed(guests):
    def returning(page):
        streak = json.dumps({"last": MONDAY, "days": 40})
        page.add_init_script(f"localStorage.setItem('parlour streak', '{streak}')")
        page.clock.set_fixed_time(datetime.fromisoformat(f"{TUESDAY}T12:00"))

    page = guests.arrive(prepare=returning)
    expect(page.locator(".streak b")).to_have_text("40")
    page.clock.set_fixed_time(datetime.fromisoformat("2025-01-08T12:00"))
    page.reload()
    expect(page.locator(".streak")).to_be_hidden()


def test_a_sheet_is_the_same_each_time_with_six_grades_and_their_key(parlour):
    with httpx.Client(base_url=parlour.url, trust_env=False) as http:
        sheet, again, other = (http.get(f"/puzzle/sheet{q}").text for q in ("", "", "?number=2"))
        assert http.get("/puzzle/sheet?number=-1").status_code == 404
    assert sheet == again != other
    problems, key = map(html.unescape, sheet.split("puzzle-sheet key"))
    assert problems.count('class="marking"') == 6
    for grade in puzzles.GRADES:
        for step in puzzles.chain(puzzles.make(f"{grade}-1", grade)):
            assert step.argument in key
            assert step.argument not in problems


def test_the_answer_is_not_sent_before_it_is_earned_and_nonsense_is_refused(parlour):
    with httpx.Client(base_url=parlour.url, trust_env=False) as http:
        assert "data-puzzle=" in http.get("/puzzle").text
        shown = http.get(f"/puzzle/{MONDAY}").text
        shown += http.post(f"/puzzle/{MONDAY}/hint", json={"notes": {}}).json()["html"]
        assert "data-marks" not in shown
        assert not any(step.conclusion in shown for step in puzzles.chain(puzzles.make(MONDAY, 1)))
        for name in ("2999-01-01", "2025-02-30", "7-1", "0-1", "1-" + "9" * 10, "new/x"):
            assert http.get(f"/puzzle/{name}").status_code == 404
        for path, body in ("hint", {"notes": [1]}), ("answer", {"answer": {"dime": "moon"}}):
            assert http.post(f"/puzzle/{MONDAY}/{path}", json=body).status_code == 422
