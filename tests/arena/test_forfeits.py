import json

import pytest

import parlour
from parlour.arena import bout
from tests.arena.runs import plan_for, records, run


@pytest.mark.parametrize(
    ("name", "fault", "detail"),
    [
        ("Raises", "crashed", "in misbehave"),
        ("Exits", "crashed", "SystemExit: 3"),
        ("Vanishes", "crashed", "process ended"),
        ("Prompts", "crashed", "EOFError"),
        ("Loops", "hung", "more than 2 s"),
        ("Cheats", "illegal", "must set up first"),
        ("Passes", "illegal", "gave no move"),
        ("Babbles", "illegal", "not a move"),
        ("Floods", "talked", "megabyte"),
    ],
)
def test_a_class_that_misbehaves_forfeits_that_game_alone(tmp_path, name, fault, detail):
    # With this seed it has the second seat first, so its proper game follows the forfeit.
    plan = plan_for("faspeel", ["random", name], seconds=2 if fault == "hung" else 60, seed=1)
    forfeited, played = run(tmp_path, plan)
    assert (forfeited.forfeit.seat, forfeited.forfeit.fault) == (1, fault)
    assert detail in forfeited.forfeit.detail
    assert [seat.won for seat in forfeited.seats] == [True, False]
    assert (forfeited.points(0, 1), forfeited.points(1, 0)) == (1, 0)
    assert parlour.load(json.loads(records(tmp_path)["0001-001.json"])).waiting_on == (1,)
    assert played.reason == "target"


def test_a_class_that_cannot_be_built_forfeits(tmp_path):
    for result in run(tmp_path, plan_for("faspeel", ["random", "NeedsArguments"])):
        assert result.seats[result.forfeit.seat].player.endswith("NeedsArguments")
        assert "depth" in result.forfeit.detail


def test_the_first_teller_who_never_stops_forfeits_and_the_rest_are_not_compared(tmp_path):
    plan = plan_for("munchausen", ["Bore"] * 3, options={"first": 0})
    for result in run(tmp_path, plan):
        assert (result.forfeit.seat, result.forfeit.fault) == (1, "talked")
        assert (result.points(0, 1), result.points(0, 2)) == (1, None)


def test_a_game_that_will_not_end_is_abandoned_without_blame(tmp_path, monkeypatch):
    monkeypatch.setattr(bout, "MOST_MOVES", 250)
    plan = plan_for("faspeel", ["Idler"] * 2, options={"stalemate": None})
    for result in run(tmp_path, plan):
        assert (result.reason, result.forfeit, result.points(0, 1)) == ("abandoned", None, 0.5)
