"""What a game gets from its rules alone, at a table."""

import pytest
from playwright.sync_api import expect

import parlour
from parlour.client import Seat
from tests.support.browsers import UNPAINTED, Guests, chromium, press
from tests.support.servers import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "parlour.db", program=("-m", "tests.fourth.launcher")) as running:
        yield running


def test_a_table_keeps_its_secret_through_a_restart_and_gives_a_record(server):
    ada, bo = server.table("fib", target=1)
    die = ada.look()["view"]["die"]
    ada.play("claim", face=die)
    before = [seat.look()["view"] for seat in (ada, bo, bo.watcher())]
    assert [(view["die"], view["log"][0].get("face")) for view in before] == [
        (die, die),
        (None, None),
        (None, None),
    ]

    server.restart()
    assert [seat.look()["view"] for seat in (ada, bo, bo.watcher())] == before
    assert ada.send({"type": "call", "believe": False}).status_code == 409
    assert bo.send({"type": "roll", "face": 6}).status_code == 409
    assert bo.send({"type": "claim", "face": 7}).status_code == 422
    bo.play("call", believe=True)
    assert parlour.load(bo.get("/record").json()).outcome.winners == (1,)


def test_a_program_plays_the_houses_bot(server):
    seat = Seat.host(server.url, "fib", "Ada", {"target": 3})
    seat.add_bot("normal")
    seat.start()
    outcome = seat.play(parlour.bot("fib"))
    assert max(outcome.scores) == 3
    assert parlour.load(seat.record()).outcome == outcome


def peeked(page, name):
    return int(page.locator("#latest").get_by_text(f"{name} peeks at a ").inner_text()[-2])


def test_two_browsers_play_it_on_the_plain_page(server):
    with chromium(UNPAINTED) as browser, Guests(browser, server.url) as guests:
        expect(guests.arrive().get_by_text("Will they believe you?")).to_be_visible()
        ada = guests.host("fib")
        bo = guests.join(ada, "Bo")
        press(ada, "Start the game")
        expect(bo.locator("#latest")).to_contain_text("Ada peeks at the die.")

        # Bo wins both rounds: by being told the truth, and then by lying.
        press(ada, f"Claim a {peeked(ada, 'Ada')}")
        press(bo, "Believe it")
        press(bo, f"Claim a {peeked(bo, 'Bo') % 6 + 1}")
        press(ada, "Believe it")
        for page in (ada, bo):
            expect(page.locator("#history")).to_contain_text("Bo wins.")
