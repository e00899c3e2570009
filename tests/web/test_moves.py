"""The HTTP contract: moves, their ids and decisions, records and rematches."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import parlour
from tests.web.scripts import COMPANY, HEADS, REGION, begin_tale, play_out, refusal, set_up

FLIP = {"type": "flip"}


def at_once(seats, move):
    """Every seat looks, and then they all send a move with the decision that they saw."""
    decisions = {seat: seat.look()["decision"] for seat in seats}
    with ThreadPoolExecutor(len(seats)) as pool:
        return list(pool.map(lambda seat: seat.send(move, decision=decisions[seat]), seats))


def test_a_move_replies_with_the_version_that_shows_it(server):
    ada, bo = server.table("faspeel")
    before = bo.look()["version"]
    assert ada.send(HEADS).json() == {"version": before + 1}
    assert (bo.look()["version"], bo.look()["waiting_on"]) == (before + 1, [1])


@pytest.mark.parametrize(
    ("move", "status"),
    [
        ({"type": "bump"}, 409),
        ({"type": "move", "to": "se"}, 409),
        ({"type": "toss", "bumper": "heads", "bumped": "heads"}, 409),
        ({"type": "move", "to": "up"}, 422),
        ({"type": "move"}, 422),
        ({"type": "flip", "twice": True}, 422),
        ({"type": "castle"}, 422),
        ("flip", 422),
    ],
)
def test_an_illegal_move_is_a_conflict_and_a_malformed_one_is_unprocessable(server, move, status):
    ada, _ = set_up(server.table("faspeel"))
    before = ada.look()
    refusal(ada.send(move), status)
    assert ada.look() == before


def test_no_move_is_played_out_of_turn_before_the_start_or_after_the_end(server):
    ada, bo = server.table("faspeel", start=False)
    refusal(ada.send(HEADS), 409)
    ada.post("/start")
    set_up([ada, bo])
    refusal(bo.send(FLIP), 409)
    bo.play("resign")
    refusal(ada.send(FLIP), 409)


@pytest.mark.parametrize("id", ["first", 7, -7, 1_800_000_000_000_000_000])
def test_the_id_of_a_played_move_gives_the_same_reply_and_plays_nothing(server, id):
    ada, bo = set_up(server.table("faspeel"))
    decision = ada.look()["decision"]
    reply = ada.send(FLIP, id=id, decision=decision).raise_for_status().json()
    latest = bo.play("flip")
    assert ada.send(FLIP, id=id, decision=decision).json() == reply
    assert ada.send({"type": "resign"}, id=id).json() == reply
    assert ada.look()["version"] == latest


def test_an_id_belongs_to_one_person_and_outlasts_the_match(server):
    ada, bo = server.table("faspeel")
    first, second = (seat.send(HEADS, id="same").json() for seat in (ada, bo))
    assert second["version"] == first["version"] + 1
    ada.play("resign")
    ada.post("/start")
    assert ada.send(HEADS, id="same").json() == first
    assert ada.look()["waiting_on"] == [0, 1]


def test_the_id_of_a_refused_move_is_forgotten(server):
    ada, _ = server.table("faspeel")
    refusal(ada.send(FLIP, id="again"), 409)
    refusal(ada.send({"type": "castle"}, id="again"), 422)
    ada.send(HEADS, id="again").raise_for_status()
    assert ada.look()["waiting_on"] == [1]


def test_a_move_needs_an_id(server):
    ada, _ = server.table("faspeel")
    refusal(ada.post("/moves", move=HEADS), 422)
    for id in (None, "", True, 1.5, "x" * 129, 10**30):
        refusal(ada.send(HEADS, id=id), 422)


def test_racing_copies_of_a_move_play_it_once(server):
    _, bo, _ = begin_tale(server.table("munchausen", COMPANY[:3]))
    before, passage = bo.look()["version"], {"type": "narrate", "text": "Once."}
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: bo.send(passage, id="tap").json(), range(8)))
    assert replies == [{"version": before + 1}] * 8
    assert bo.look()["version"] == before + 1


def test_of_racing_wagers_one_is_played_and_the_rest_are_refused(server):
    ada, _, *others = begin_tale(server.table("munchausen", COMPANY))
    replies = at_once([ada, *others], {"type": "interrupt", "kind": "wager", "text": "No!"})
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    assert ada.look()["view"]["stake"] == 1


def test_a_late_tap_cannot_answer_the_next_question(server):
    ada, bo = server.table("forsooth")
    at_once([ada, bo], REGION)
    question = {"to": "mountain", "who": "king", "place": "river"}
    ada.play("ask_home", **question)
    old = bo.look()["decision"]
    bo.play("answer", yes=True)
    bo.play("ask_home", **question)
    ada.play("answer", yes=True)
    ada.play("ask_home", **question)
    answer = {"type": "answer", "yes": True}
    assert "moved on" in refusal(bo.send(answer, decision=old), 409)
    bo.send(answer, decision=bo.look()["decision"]).raise_for_status()


def test_a_decision_from_one_match_is_old_in_the_next(server):
    ada, bo = server.table("faspeel")
    old = ada.look()["decision"]
    bo.play("resign")
    ada.post("/start")
    refusal(ada.send(HEADS, decision=old), 409)


def test_a_passage_changes_nobodys_decision(server):
    seats = begin_tale(server.table("munchausen", COMPANY[:3]))
    before = [seat.look()["decision"] for seat in seats]
    seats[1].play("narrate", text="It had cracked in the frost.")
    assert [seat.look()["decision"] for seat in seats] == before


@pytest.mark.parametrize(("game", "move"), [("faspeel", HEADS), ("forsooth", REGION)])
def test_simultaneous_set_ups_both_go_through(server, game, move):
    seats = server.table(game)
    assert [reply.status_code for reply in at_once(seats, move)] == [200, 200]
    assert seats[0].look()["view"]["phase"] == "turn"


def test_simultaneous_pledges_all_go_through(server):
    ada, _, *others = begin_tale(server.table("munchausen", [*COMPANY, "Flo", "Gus"]))
    ada.play("remind", subject="Your winter inside a cheese")
    motion = ada.look()["view"]["motion"]
    seconders = others[: motion["needed"] - 1]
    assert len(seconders) > 1
    assert all(reply.is_success for reply in at_once(seconders, {"type": "pledge"}))
    assert ada.look()["view"]["told"][0]["ending"] == "ousted"


def test_simultaneous_hands_go_through_but_never_into_the_next_round(server):
    ada, _, cy = begin_tale(server.table("munchausen", COMPANY[:3]))
    ada.play("challenge", target=2)
    cy.play("fight")
    old, hand = cy.look()["decision"], {"type": "hand", "shape": "stone"}
    assert all(reply.is_success for reply in at_once([ada, cy], hand))
    refusal(cy.send(hand, decision=old), 409)


def test_a_record_is_kept_back_until_its_game_is_over(server):
    ada, bo = server.table("faspeel", start=False, target=5)
    refusal(ada.get("/record"), 409)
    ada.post("/start")
    ada.play(**HEADS)
    refusal(ada.get("/record"), 409)
    refusal(ada.get("/record", match=1), 409)
    bo.play("resign")
    twin = parlour.new("faspeel", ["Ada", "Bo"], {"target": 5})
    twin.play(0, HEADS)
    twin.play(1, {"type": "resign"})
    assert ada.watcher().get("/record").json() == twin.record()


def test_a_rematch_has_the_next_number_and_the_version_goes_on(server):
    ada, bo = server.table("faspeel")
    ended = bo.play("resign")
    first = ada.get("/record").json()
    table = ada.post("/start").json()
    assert (table["match"], table["version"], table["outcome"]) == (2, ended + 1, None)
    refusal(ada.get("/record"), 409)
    assert ada.get("/record", match=1).json() == first
    ada.play("resign")
    assert ada.get("/record").json() == ada.get("/record", match=2).json() != first
    for number in (0, 3, -1):
        refusal(ada.get("/record", match=number), 404)
    refusal(ada.get("/record", match="last"), 422)


@pytest.mark.parametrize(
    ("game", "bots", "options"),
    [
        ("forsooth", ["easy"], {}),
        ("faspeel", ["hard"], {"target": 5}),
        ("munchausen", ["normal", "random"], {}),
    ],
)
def test_bots_play_to_an_end_that_the_record_bears_out(server, game, bots, options):
    (ada,) = server.table(game, ["Ada"], bots, **options)
    table = play_out(ada)
    assert (table["status"], table["waiting_on"]) == ("over", [])
    assert not any(seat["house_moves"] for seat in table["seats"])
    match = parlour.load(ada.get("/record").json())
    assert parlour.to_json(match.outcome) == table["outcome"]
    assert parlour.to_json(match.view(0)) == table["view"]


def test_a_bots_seed_is_its_own_and_is_never_exported(server):
    (ada,) = server.table("munchausen", ["Ada"], ["random", "random"])
    play_out(ada)
    with closing(sqlite3.connect(server.db)) as db:
        log = db.execute("SELECT body FROM events WHERE code = ?", [ada.code]).fetchall()
    seeds = set(re.findall(r'"seed":(\d+)', str(log)))
    assert len(seeds) == 3  # the deck's, and one for each bot
    pages = ["", "/screen", "/replay/1"]
    told = [server.http.get(f"/t/{ada.code}{page}", follow_redirects=True) for page in pages]
    for response in (*told, ada.get(), ada.get("/record")):
        assert not any(seed in response.raise_for_status().text for seed in seeds)
