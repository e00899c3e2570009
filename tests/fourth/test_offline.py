"""What a game gets from its rules alone, with no server."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import parlour
from tests.games.conformance import CHECKS, Playout

HERE = Path(__file__).parent


def command(*arguments, typing=""):
    launch = [sys.executable, "-X", "utf8", "-m", "tests.fourth.launcher", *map(str, arguments)]
    return subprocess.check_output(launch, input=typing, encoding="utf-8")


def test_the_manual_quotes_the_code_that_runs():
    manual = (HERE.parents[1] / "docs/adding-a-game.md").read_text("utf-8")
    quoted = dict(re.findall(r"### `(\S+)`\n\n```python\n(.*?)```", manual, re.DOTALL))
    assert quoted == {path.name: path.read_text("utf-8") for path in HERE.glob("fib/*.py")}


@pytest.mark.parametrize("check", CHECKS)
def test_it_conforms(check):
    for seed in range(5):
        check(Playout("fib", options={"target": 3}, seed=seed))


def test_only_the_roller_learns_the_die():
    def views(face):
        moves = [(None, "roll", face), (0, "claim", 6)]
        lines = [{"seat": seat, "move": {"type": kind, "face": n}} for seat, kind, n in moves]
        match = parlour.load({"format": 1, "game": "fib", "players": ["A", "B"], "moves": lines})
        return [parlour.to_json(match.view(seat)) for seat in (0, 1, None)]

    assert [one == six for one, six in zip(views(1), views(6), strict=True)] == [False, True, True]


def test_it_is_played_in_the_terminal_from_a_numbered_menu_and_then_replayed(tmp_path):
    saved = tmp_path / "fib.json"
    screen = command("play", "fib", "--option", "target=1", "--save", saved, typing="7\n5\n")
    roll, claim, _ = (line["move"] for line in json.loads(saved.read_bytes())["moves"])
    assert claim == {"type": "claim", "face": 5}
    for words in (f"die: {roll['face']}", "5  Claim a 5", "Type a number from 1 to 6.", "wins."):
        assert words in screen
    assert f"Guest peeks at a {roll['face']}.\nGuest claims a 5." in command("replay", saved)


def test_it_has_an_arena_for_house_bots_and_a_users_class(tmp_path):
    players = "random", "tests.arena.entrants:Gambler"
    said = command("arena", "fib", *players, "--deals", 2, "--workers", 1, "--out", tmp_path)
    assert "Fib: the arena" in said
    with (tmp_path / "games.csv").open(encoding="utf-8", newline="") as file:
        assert [row["reason"] for row in csv.DictReader(file)] == ["target"] * 8
