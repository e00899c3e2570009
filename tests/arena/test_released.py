"""A folder as the first release left it. Never edit or remake it.

The model played the first deal, the house finished the second for it, and the run was killed in
the third, just after another of the house's moves.
"""

import json
import shutil
from pathlib import Path

import pytest
import typer

from parlour.cli.commands.arena import command
from tests.arena.runs import records, rows
from tests.llm.fake import REASONING, FakeModel

RELEASED = Path(__file__).with_name("released")


def test_it_is_found_and_carried_on_and_the_houses_games_are_not_rated(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (out,) = shutil.copytree(RELEASED, tmp_path / "arena").iterdir()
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
    (out,) = shutil.copytree(RELEASED, tmp_path / "arena").iterdir()
    results = out / "results.jsonl"
    second_deal = results.read_bytes().splitlines(keepends=True)[2:]
    results.write_bytes(b"".join(second_deal))
    with FakeModel() as fake:
        models = fake.file(tmp_path, max_calls=0)
        terms = {"deals": 2, "seed": 2, "option": ["target=1"], "workers": 1}
        with pytest.raises(typer.Exit):
            command("faspeel", ["fake", "random"], models=models, out=out, **terms)
    assert {(row["rating"], row["games"]) for row in rows(out / "standings.csv")} == {("", "0")}
