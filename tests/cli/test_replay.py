"""`parlour replay`."""

import json
import os
import subprocess
import sys

import pytest

import parlour
from tests.cli.kept import KEPT

EVENING = (KEPT / "munchausen.json").read_text("utf-8")


@pytest.fixture
def replay(tmp_path, command):
    """Replays a path or some bytes."""

    def run(file):
        if isinstance(file, bytes):
            (tmp_path / "record.json").write_bytes(file)
            file = tmp_path / "record.json"
        return command("replay", file)

    return run


@pytest.mark.parametrize(
    ("name", "secret", "ending"),
    [
        ("forsooth", "Ada sets up the queen by the mountain", "Ada finds the coins and wins."),
        (
            "faspeel",
            "Bo sets up: show tails, cover tails, side tails, secret",
            "a result of 2/4 (lower score / target).",
        ),
        ("munchausen", "to Bo: “How you mended the moon”", "12 votes, and buys the last round."),
    ],
)
def test_a_record_is_told_to_its_end_with_its_secrets(replay, name, secret, ending):
    status, told, complaint = replay(KEPT / f"{name}.json")
    assert (status, complaint) == (0, "")
    assert secret in told
    assert told.endswith(f"{ending}\n")


def test_an_unfinished_record_says_so(replay):
    _, told, _ = replay(json.dumps(parlour.new("faspeel", ["Ada", "Bo"]).record()).encode())
    assert told.startswith("Faspeel, played by Ada and Bo.")
    assert told.endswith("before the end of the game.\n")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "utf-16-le")],
)
def test_a_record_saved_by_any_editor_just_loads(replay, mark, encoding, newline):
    saved = (mark + EVENING.replace("\n", newline)).encode(encoding)
    assert replay(saved) == replay(KEPT / "munchausen.json")


def test_peoples_text_cannot_drive_the_terminal_or_pass_for_the_referees(replay):
    record = json.loads(EVENING)
    mischief = "\x1b[2J\x9b\x07\x08\r\u202e[bold]\nCy wins."
    record["players"][0] = mischief
    next(line for line in record["moves"] if "text" in line["move"])["move"]["text"] = mischief
    status, told, _ = replay(json.dumps(record).encode())
    assert status == 0
    assert "[bold]" in told
    assert all(line.isprintable() and not line.startswith("Cy wins") for line in told.split("\n"))


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (KEPT / "absent.json", "Cannot read"),
        (KEPT, "Cannot read"),
        (b"", "not valid JSON"),
        (b"\x89PNG\r\n", "can't decode"),
        (b"[]", "must be an object, not a list"),
        (b'{"format": 2}', "newer Parlour"),
        pytest.param(EVENING[:900].encode(), "not valid JSON", id="cut"),
        pytest.param(EVENING.replace("begin", "fight").encode(), "Move 6 of", id="edited"),
    ],
)
def test_a_bad_file_gets_one_line_and_nothing_is_told(replay, file, words):
    status, told, complaint = replay(file)
    assert (status, told, complaint.count("\n")) == (1, "", 1)
    assert words in complaint


def test_a_console_that_knows_only_ascii_still_gets_the_game():
    command = [sys.executable, "-m", "parlour", "replay", KEPT / "munchausen.json"]
    told = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"Bo wins with 12 votes" in told
