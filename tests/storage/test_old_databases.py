"""Databases that earlier versions wrote. Never change one: when the format grows, add another.

The JSON file beside each holds its tokens, a browser's cookie, and what must be found in it.
"""

import json
import shutil
from pathlib import Path

import pytest

import parlour
from parlour.games import CATALOGUE
from tests.support.servers import Seat, Server
from tests.web.guests import Guest
from tests.web.test_sharing import Device

FOLDER = Path(__file__).parents[1] / "fixtures" / "databases"
FIXTURES = sorted(FOLDER.glob("*.sqlite"))


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_an_old_database_opens_whole_and_every_table_plays_on(fixture, tmp_path):
    facts = json.loads(fixture.with_suffix(".json").read_text("utf-8"))
    with Server(shutil.copy(fixture, tmp_path)) as server:
        for path, text in facts["pages"].items():
            page = server.http.get(path, headers={"Cookie": f"parlour_guest={facts['cookie']}"})
            assert text in page.raise_for_status().text
        for kept in facts["tables"]:
            seats = {name: Seat(server, kept["code"], t) for name, t in kept["tokens"].items()}
            check_table(kept, seats)
            play_to_the_end([seats.get(name) for name in kept["names"]])
        if "shared" in facts:
            check_shared_device(server, facts["cookie"], **facts["shared"])


class SharedPhone(Device):
    def __init__(self, guest):
        self.guest, self.state = guest, guest.state()


def check_shared_device(server, cookie, code, queued, version):
    """Ada and Bo are in mid-game on one phone, and Cy is in the queue."""
    phone, cy = Guest(server, code), Guest(server, code)
    for guest, secret in (phone, cookie), (cy, queued):
        guest.http.cookies = {"parlour_guest": secret}
    assert phone.table()["version"] == version
    device = SharedPhone(phone)
    for name, move in ("Ada", "flip"), ("Bo", "resign"):
        device.tap(name)
        chosen = {"as": device.state["as"]}
        notes = phone.http.post(f"/t/{code}/do", params=chosen, json={"type": "notes"}).text
        assert ("Bo blinks" in notes) == (name == "Ada")
        device.play({"type": move})
    assert phone.table()["outcome"]["winners"] == [0]
    phone.step("adjourn")
    phone.do("arrange", game="munchausen")
    assert phone.names() == ["Ada", "Bo", "Cy"]
    cy.do("talk", gesture="say", text="At last")


def check_table(kept, seats):
    played = kept["played"]
    seat = seats[played["name"]]
    assert seat.send(played["move"], id=played["id"]).json() == {"version": played["version"]}
    table = seat.look()
    assert {field: table[field] for field in kept["table"]} == kept["table"]
    assert [each["name"] for each in table["seats"]] == kept["names"]
    for number, expected in enumerate(kept["outcomes"], start=1):
        record = seat.get("/record", match=number).json()
        outcome = parlour.to_json(parlour.load(record).outcome)
        found = {"game": record["game"], "moves": len(record["moves"]), **outcome}
        assert {field: found[field] for field in expected} == expected


def play_to_the_end(seats):
    """`seats` has None for a bot."""
    anyone = next(filter(None, seats))
    if (table := anyone.look())["status"] == "lobby":
        table = seats[table["host"]].post("/start").raise_for_status().json()
    game = table["game"]
    while table["status"] == "playing":
        if seat := next(filter(None, (seats[n] for n in table["waiting_on"])), None):
            own = seat.look()
            view = CATALOGUE[game].read_view(own["view"])
            if own["you"] in own["waiting_on"]:
                move = parlour.to_json(parlour.bot(game, seed=own["you"]).choose(view))
                # A bot may have cut in.
                assert seat.send(move, decision=own["decision"]).status_code in (200, 409)
        table = anyone.look(after=table["version"])
    assert parlour.load(anyone.get("/record").json()).outcome
