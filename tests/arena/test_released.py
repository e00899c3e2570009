"""Folders as each release left them. Never edit or remake them.

In the first release's, the model played the first deal, the house finished the second for it, and
the run was killed in the third, just after another of the house's moves. In the second's, a random
move lied for the model in the first deal, and its calls ran out two moves into the second.
"""

import json
import shutil
from pathlib import Path

import pytest
import typer

from parlour import InvalidInput
from parlour.arena.folder import open_folder
from parlour.cli.commands.arena import command
from tests.arena.runs import plan_for, records, rows
from tests.llm.fake import REASONING, FakeModel

FIRST, SECOND = "faspeel-1a90765826ba", "faspeel-c4c06808508e"


def copied(name, to):
    return shutil.copytree(Path(__file__).with_name("released") / name, to / "arena" / name)


def test_it_is_found_and_carried_on_and_the_houses_games_are_not_rated(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    out = copied(FIRST, tmp_path)
    before = records(out)
    with FakeModel() as fake:
        terms = {"deals": 3, "seed": 2, "option": ["target=1"], "workers": 1}
        command("faspeel", ["fake", "random"], models=fake.file(tmp_path), **terms)
    said = capsys.readouterr().out
    assert "Carrying on from 4 games" in said
    assert "Left out of the ratings and scores: 2 games" in said
    assert before.items() < records(out).items()

    whole = json.loads((out / "results.json").read_bytes())
    assert [game["house_played"] for game in whole["games"]] == [0, 0, 1, 1, 0, 0]
    assert [bool(game["fallbacks"]) for game in whole["games"]] == [0, 0, 1, 1, 0, 0]
    assert [standing["games"] for standing in whole["standings"]] == [4, 4]
    own = [row for row in rows(out / "decisions.csv") if row["player"] == "fake"]
    assert sum(row["chosen_by"] == "house" for row in own) == 8
    for row in own:
        if row["chosen_by"] == "player":
            reply = json.loads(row["reply"])
            assert (reply["move"], reply["reasoning"]) == (json.loads(row["move"]), REASONING)


def test_a_player_with_only_the_houses_games_has_no_rating(tmp_path):
    out = copied(FIRST, tmp_path)
    results = out / "results.jsonl"
    second_deal = results.read_bytes().splitlines(keepends=True)[2:]
    results.write_bytes(b"".join(second_deal))
    with FakeModel() as fake:
        models = fake.file(tmp_path, max_calls=0)
        terms = {"deals": 2, "seed": 2, "option": ["target=1"], "workers": 1}
        with pytest.raises(typer.Exit):
            command("faspeel", ["fake", "random"], models=models, out=out, **terms)
    assert {(row["rating"], row["games"]) for row in rows(out / "standings.csv")} == {("", "0")}


def test_a_game_in_progress_carries_on_from_its_calls(fake, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    out = copied(SECOND, tmp_path)
    before, journal = records(out), (out / "games" / "0002-001.calls.jsonl").read_bytes()
    terms = {"deals": 2, "option": ["target=2", "claims=true"], "workers": 1}
    command("faspeel", ["fake", "easy"], models=fake.file(tmp_path), **terms)
    assert "Carrying on from 2 games" in capsys.readouterr().out
    assert before.items() < records(out).items()
    assert len(records(out)) == 4

    own = [row for row in rows(out / "decisions.csv") if row["player"] == "fake"]
    assert [row["chosen_by"] for row in own].count("random") == 1
    (paid_for,) = json.loads(journal.splitlines()[0])["calls"]
    resumed = next(row for row in own if row["game"] == "0002-001.json")
    assert resumed["reply"] == paid_for["reply"]


def test_it_is_scored_again_from_its_records_and_a_newer_one_is_left_alone(fake, tmp_path):
    out, models = copied(SECOND, tmp_path), {"fake": fake.model()}
    plan = plan_for(
        "faspeel", ["fake", "easy"], models, options={"target": 2, "claims": True}, seconds=10.0
    )
    with open_folder(out, plan) as folder:
        trusting = [r.seats[at].tallies["trusting"].amount for at, r in enumerate(folder.results())]
    # The stated beliefs were 0.71 and 0.34 under tails, then 0.78 under heads and 0.26 under tails.
    assert trusting == [1, 2]

    terms = json.loads((out / "run.json").read_bytes())
    (out / "run.json").write_text(json.dumps({**terms, "format": 99}), encoding="utf-8")
    with pytest.raises(InvalidInput, match="newer Parlour"), open_folder(out, plan):
        pass
