"""A game of Faspeel."""

from playwright.sync_api import expect

from tests.support.browsers import path_of, press, set_number, status
from tests.support.tours.afterwards import afterwards
from tests.support.tours.forsooth import choose, taught


def set_up_faspeel(page, show="heads", secret="heads"):
    choose(page, show=show, cover="heads", side="tails", secret=secret)
    press(page, "Ready")
    expect(page.locator("#show-heads")).to_have_count(0)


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
    yield from afterwards(ada, "Review the game")


def faspeel_guided(guests):
    page, coach = taught(guests, "faspeel")
    coach.to_contain_text("Move to a square beside theirs")
    yield "first", page
    press(page, "Move north-east")
    coach.to_contain_text("flip it to heads")
    page.locator("#flip").click()
    for idea in ("If the face you show matches", "they told the truth. Their cover"):
        coach.to_contain_text(idea)
        page.locator("#bump").click()
    coach.to_contain_text("Bluffed!")
    expect(page.locator("#flip")).to_be_visible()
    yield "bluffed", page
    choose(page, secret="tails", cover="tails")
    press(page, "Change my message")
    learner = guests.seat_of(page)
    while learner.wait_for_turn()["view"]["phase"] != "rearrange":
        learner.play("change", cover="tails", side="tails", secret="tails")
    press(page, "Set my message")
    coach.to_contain_text("They have kept to a code")
    expect(page.locator("#shown-1 li")).to_have_count(2)
    yield "cracking", page
    while (table := learner.wait_for_turn())["status"] == "playing":
        view = table["view"]
        own, theirs = view["coins"]
        kinds = ["flip"] if own["show"] == theirs["side"] else ["bump", "move"]
        move = next(move for kind in kinds for move in view["legal_moves"] if move["type"] == kind)
        learner.play(move.pop("type"), **move)
    coach.to_contain_text("Cracked!")
    yield "over", page
