"""The programs in examples/, and the manual's account of them."""

import re
import runpy
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from typing import get_args

import parlour
from parlour.client import Seat
from parlour.llm.calls import Failure
from parlour.llm.settings import Settings
from tests.support.bouts import bouts, house

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
MANUAL = (ROOT / "docs/bots.md").read_text(encoding="utf-8")


def run(*arguments):
    command = [sys.executable, "-B", *map(str, arguments)]
    return subprocess.run(command, cwd=EXAMPLES, capture_output=True, check=True).stdout


def test_hunter_plays_in_a_match():
    assert b"reason='target'" in run("in_a_match.py")


def test_hunter_plays_in_the_arena_as_the_manual_says(tmp_path):
    (line,) = re.findall(r"^parlour arena .*", MANUAL, re.MULTILINE)
    assert b"Hunter" in run("-m", *line.split(), "--workers", 1, "--out", tmp_path / "run")


def test_a_briefly_trained_pupil_beats_easy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = runpy.run_path(str(EXAMPLES / "train_faspeel.py"))
    example["train"](rounds=100)
    played = bouts("faspeel", example["Pupil"], house("faspeel", "easy"), 30)
    assert fmean(bout.score for bout in played) > 0.5


def test_hunter_plays_at_a_live_table(server):
    host = Seat.host(server.url, "faspeel", "Ada", {"target": 2})
    command = [sys.executable, "-B", "at_a_table.py", host.link]
    with subprocess.Popen(command, cwd=EXAMPLES, stdout=subprocess.PIPE, text=True) as hunter:
        try:
            assert "Seated" in hunter.stdout.readline()
            host.start()
            outcome = host.play(parlour.bot("faspeel", seed=1))
            assert hunter.stdout.readline().strip() == str(outcome)
        finally:
            hunter.kill()


def test_the_manuals_programs_are_the_examples():
    programs = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    for program, name in zip(programs, ["hunter", "in_a_match", "at_a_table"], strict=True):
        assert (EXAMPLES / f"{name}.py").read_text(encoding="utf-8").endswith(program)


def test_the_manual_has_every_setting_and_failure_of_a_model():
    manual = (ROOT / "docs/models.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \|", manual, re.MULTILINE)
    assert sorted(rows) == sorted([*Settings.__struct_fields__, *get_args(Failure)])
