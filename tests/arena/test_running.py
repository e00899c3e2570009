import json

import pytest
from msgspec.structs import replace

from parlour import InvalidInput
from parlour.arena import workers
from parlour.arena.folder import open_folder
from tests.arena.runs import plan_for, records, run


def test_one_seed_gives_the_same_games_on_any_workers(tmp_path):
    plan = plan_for("faspeel", ["Gambler", "easy"], deals=6)
    pools = {
        "thread": None,
        "processes": workers.processes(3),
        "cluster": workers.cluster("local", 2),
    }
    first, *others = (
        (run(tmp_path / name, plan, workers=pool), records(tmp_path / name))
        for name, pool in pools.items()
    )
    assert others == [first, first]
    assert {result.reason for result in first[0]} == {"target"}
    assert len(set(first[1].values())) == 12


def test_a_malformed_cluster_address_is_refused():
    with pytest.raises(InvalidInput, match="Dask scheduler"), workers.cluster("bogus://", 1):
        pass


def test_another_seed_gives_other_games(tmp_path):
    for seed in (1, 2):
        run(tmp_path / str(seed), plan_for("faspeel", ["random", "random"], seed=seed))
    assert not set(records(tmp_path / "1").values()) & set(records(tmp_path / "2").values())


def test_a_deal_is_the_same_for_whoever_sits_there(tmp_path):
    run(tmp_path, plan_for("faspeel", ["random", "random"], options={}))
    first, second = map(json.loads, records(tmp_path).values())
    assert first["players"] == second["players"][::-1]
    assert first["moves"] == second["moves"]
    assert any(line["seat"] is None for line in first["moves"])


@pytest.mark.parametrize("game", ["forsooth", "faspeel", "munchausen"])
def test_a_class_is_shown_what_a_house_bot_is(tmp_path, game):
    plan = plan_for(game, ["Understudy", "random"])
    understudy, *others = plan.entrants
    at_home = replace(understudy, kind="house", source="normal")
    run(tmp_path / "class", plan)
    run(tmp_path / "house", replace(plan, entrants=(at_home, *others)))
    assert records(tmp_path / "class") == records(tmp_path / "house")


def test_players_see_neutral_names_and_the_record_has_their_own(tmp_path):
    results = run(tmp_path, plan_for("faspeel", ["Gossip", "easy"]))
    assert all(each.forfeit.detail.endswith("Player A and Player B") for each in results)
    assert all("easy" in json.loads(record)["players"] for record in records(tmp_path).values())


def test_an_interrupted_run_plays_only_what_is_missing(tmp_path):
    plan = plan_for("faspeel", ["random", "easy"], deals=5)
    ended = []

    def interrupt_the_third():
        ended.append(1)
        if len(ended) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "cut", plan, on_game=interrupt_the_third)
    assert len(records(tmp_path / "cut")) == 3
    with (tmp_path / "cut" / "results.jsonl").open("ab") as file:
        file.write(b'{"game": "00')
    resumed = run(tmp_path / "cut", plan, on_game=interrupt_the_third)
    assert len(ended) == 10
    assert resumed == run(tmp_path / "whole", plan) == run(tmp_path / "cut", plan)


def test_a_run_can_be_given_more_deals_but_no_other_terms(tmp_path):
    first = run(tmp_path, plan_for("faspeel", ["random"]))
    assert run(tmp_path, plan_for("faspeel", ["random"], deals=2))[:2] == first
    with pytest.raises(InvalidInput, match="differs from this one in its options and seed"):
        run(tmp_path, plan_for("faspeel", ["random"], seed=2, options={}))
    run(tmp_path / "talk", plan_for("faspeel", ["random"], talk=True))
    with pytest.raises(InvalidInput, match="in its talk"):
        run(tmp_path / "talk", plan_for("faspeel", ["random"]))


def test_an_edited_class_is_another_player(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "class Bot:\n    def choose(self, view):\n        return {'type': 'resign'}\n"
    (tmp_path / "mine.py").write_text(source, encoding="utf-8")
    plan = plan_for("faspeel", ["mine:Bot"])
    assert {result.reason for result in run(tmp_path / "out", plan)} == {"resigned"}
    (tmp_path / "mine.py").write_text(f"{source}# Improved.\n", encoding="utf-8")
    with pytest.raises(InvalidInput, match="in its players"):
        run(tmp_path / "out", plan_for("faspeel", ["mine:Bot"]))
    with pytest.raises(InvalidInput, match="not the one that this run began with"):
        run(tmp_path / "other", plan)


def test_a_folder_that_is_in_use_or_damaged_or_not_ours_is_left_alone(tmp_path):
    plan = plan_for("faspeel", ["random"])
    with open_folder(tmp_path / "out", plan), pytest.raises(InvalidInput, match="another run"):
        run(tmp_path / "out", plan)
    with pytest.raises(InvalidInput, match="holds other files"):
        run(tmp_path, plan)
    (tmp_path / "out" / "results.jsonl").write_bytes(b"{}\n")
    with pytest.raises(InvalidInput, match=r"Line 1 of .*results\.jsonl is damaged"):
        run(tmp_path / "out", plan)
    with pytest.raises(InvalidInput, match="Cannot use"):
        run(tmp_path / "out" / "run.json", plan)
