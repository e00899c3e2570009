"""`parlour review`."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest

from parlour.core.parts import Parts
from parlour.games import CATALOGUE
from tests.cli.kept import KEPT


@pytest.fixture
def review(command):
    return partial(command, "review")


def renamed(tmp_path, name):
    record = json.loads((KEPT / "faspeel.json").read_text("utf-8"))
    path = tmp_path / "record.json"
    path.write_text(json.dumps({**record, "players": [name, "Bo"]}), encoding="utf-8")
    return path


@pytest.mark.parametrize("game", ["forsooth", "faspeel", "munchausen"])
@pytest.mark.parametrize(
    ("options", "sign"),
    [([], "\n====="), (["--format", "markdown"], "\n## "), (["--format", "html"], "</article>")],
)
def test_every_game_is_reviewed_in_every_format(review, game, options, sign):
    status, output, complaint = review(KEPT / f"{game}.json", *options)
    assert (status, complaint) == (0, "")
    assert sign in output
    assert "Ada" in output


def test_it_coaches_both_seats_unless_told_which_is_the_readers(review):
    record = KEPT / "forsooth.json"
    assert review(record)[1].count("’s moments") == 2
    assert review(record, "--seat", "0")[1].count("’s moments") == 1
    assert "Ada’s moments" in review(record, "--seat", "0")[1]
    assert review(record, "--seat", "2")[0] == 1


def test_a_game_with_no_review_gets_one_line(review, monkeypatch):
    monkeypatch.setitem(CATALOGUE, "faspeel", replace(CATALOGUE["faspeel"], parts=Parts()))
    complaint = "Faspeel has no review; try parlour replay.\n"
    assert review(KEPT / "faspeel.json") == (1, "", complaint)


def test_a_missing_file_gets_one_line(review, tmp_path):
    status, output, complaint = review(tmp_path / "nothing.json")
    assert (status, output, complaint.count("\n")) == (1, "", 1)
    assert "nothing.json" in complaint


def test_an_unknown_format_names_the_choices(review):
    status, _, complaint = review(KEPT / "faspeel.json", "--format", "pdf")
    assert status == 2
    assert "markdown" in complaint


def test_a_name_cannot_drive_the_terminal(review, tmp_path):
    status, output, _ = review(renamed(tmp_path, "\x1b[2J[red]Ada"))
    assert status == 0
    assert "\x1b" not in output
    assert "[red]Ada" in output


def test_a_page_is_written_in_utf8_whatever_the_console_uses(tmp_path):
    command = [sys.executable, "-m", "parlour", "review", renamed(tmp_path, "Zoë 李")]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    page = subprocess.check_output([*command, "--format", "html"], env=environment)
    assert "Zoë 李" in page.decode("utf-8")
