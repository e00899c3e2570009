"""Whole games, with the expected result of every move."""

import json
from pathlib import Path

import pytest

import parlour

GAMES = sorted(Path(__file__).with_name("worked").glob("*.jsonl"))


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.stem)
def test_a_worked_game_agrees(path):
    heading, *lines, ending = map(json.loads, path.read_text("utf-8").splitlines())
    players = [f"Player {seat}" for seat in range(heading["players"])]
    match = parlour.new(heading["game"], players, heading["options"])
    for line in lines:
        before = match.record()
        if line.get("refused"):
            with pytest.raises(parlour.ParlourError):
                match.play(line["seat"], line["move"])
            assert match.record() == before
            continue
        if "toss" in line:
            before["moves"].append({"seat": line["seat"], "move": line["move"]})
            before["moves"].append({"seat": None, "move": line["toss"]})
            match = parlour.load(before)
        else:
            match.play(line["seat"], line["move"])
        view = parlour.to_json(match.view(None))
        assert list(match.waiting_on) == line["waiting_on"], line
        assert {field: view[field] for field in line["view"]} == line["view"], line
    assert parlour.to_json(match.outcome) == ending["outcome"]
