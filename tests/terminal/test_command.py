import io
import json
import os
import signal
import subprocess
import sys

import pytest

import parlour
from parlour.cli import build
from parlour.cli.commands.play import command
from parlour.cli.console import prepare_streams
from parlour.terminal import saving
from tests.llm.fake import FakeModel

PLAY = [sys.executable, "-m", "parlour", "play"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.delenv("PARLOUR_MODELS", raising=False)


@pytest.fixture
def play(monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda number, handler: None)

    def run(arguments, typing):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typing), encoding="utf-8"))
        prepare_streams()
        build()(["play", *arguments.split()], standalone_mode=False)
        return capsys.readouterr().out

    return run


def record(path):
    return json.loads(path.read_bytes())


def test_a_game_is_saved_at_the_end_of_input_and_resumed_into_a_new_file(tmp_path, play):
    play("faspeel --seat 1 --name Zoë --bot easy --option target=3 --seed 1", b"hhhh\n")
    first = record(tmp_path / "faspeel.json")
    assert (first["players"], first["options"]["target"]) == (["Easy Barnaby", "Zoë"], 3)
    said = play("--resume faspeel.json", b"resign\nyes\n")
    assert "You are Zoë" in said
    assert "parlour review faspeel-2.json" in said
    assert record(tmp_path / "faspeel.json") == first
    assert parlour.load(record(tmp_path / "faspeel-2.json")).outcome.winners == (0,)


@pytest.mark.parametrize(("name", "seat"), [("Barnaby", 0), ("Cordelia", 1)])
def test_a_person_with_a_bots_name_keeps_their_seat(tmp_path, play, name, seat):
    said = play(f"faspeel --name {name} --seat {seat}", b"hhhh\n")
    assert record(tmp_path / "faspeel.json")["players"] == ["Barnaby", "Cordelia"]
    assert f"You are {name}" in play(said.partition("Next: parlour play")[2], b"")
    with pytest.raises(parlour.InvalidInput, match="--seat: 0 for Barnaby or 1 for Cordelia"):
        play("--resume faspeel.json", b"")


def test_one_seed_gives_one_game(tmp_path, play):
    for _ in range(2):
        play("munchausen --players 4 --bot random --seed 5", b"\n" * 9)
    assert record(tmp_path / "munchausen.json") == record(tmp_path / "munchausen-2.json")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"] if os.name == "posix" else [])
def test_a_signal_saves_the_game(tmp_path, name):
    def as_at_a_keyboard():  # a job in the background ignores Ctrl-C
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "preexec_fn": as_at_a_keyboard}
    with subprocess.Popen([*PLAY, "faspeel"], **pipes) as process:
        process.stdin.write(b"hhhh\n")
        process.stdin.flush()
        next(line for line in process.stdout if b"Your turn" in line)
        process.send_signal(getattr(signal, name))
        assert process.wait() == 0
    assert len(record(tmp_path / "faspeel.json")["moves"]) == 2


def test_no_control_character_reaches_the_terminal(tmp_path, play):
    nasty = "\x1b[2J\x07\x9b\u202e"
    match = parlour.new("munchausen", ["Ada", f"Bo{nasty}", "Cy"], {"first": 2})
    for seat in range(3):
        match.play(seat, {"type": "introduce", "name": nasty})
    match.play(2, {"type": "propose", "subject": nasty})
    (tmp_path / "old.json").write_text(json.dumps(match.record()), encoding="utf-8")
    said = play("--resume old.json", b"begin\nchallenge\nback\nIt \x1b[2J was \xff late.\n")
    assert "It \ufffd[2J was \ufffd late." in said
    assert not set(said) & set("\x1b\x07\x9b\u202e")


def test_a_model_takes_a_seat_and_is_needed_to_resume(tmp_path, play):
    with FakeModel() as fake:
        play(f"faspeel --bot fake --models {fake.file(tmp_path).name}", b"hhhh\n")
    assert len(fake.requests) == 1
    with pytest.raises(parlour.InvalidInput, match=r"no 'Fake' bot.*--models"):
        command(resume=tmp_path / "faspeel.json")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": None}, "Name a game"),
        ({"game": "chess"}, "no game called"),
        ({"bot": ["brutal"]}, "no 'brutal' bot"),
        ({"bot": ["easy", "hard"]}, "for 2 players, not 3"),
        ({"bot": ["easy", "hard"], "players": 2}, "room for only 1"),
        ({"seat": 2}, "no seat 2"),
        ({"name": " "}, "needs a name"),
        ({"option": ["target"]}, "NAME=VALUE"),
        ({"option": ["target=0"]}, "at least 1"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, cause):
    with pytest.raises(parlour.InvalidInput, match=cause):
        command(**{"game": "faspeel", **arguments})


def test_a_place_that_cannot_be_saved_to_is_refused_before_the_game(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "game.json"):
        with pytest.raises(parlour.InvalidInput, match="Cannot save"):
            command("faspeel", save=path)


def test_a_record_is_kept_even_if_its_folder_has_gone(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert record(saving.save({"moves": []}, tmp_path / "gone" / "game.json")) == {"moves": []}


def test_only_an_unfinished_game_of_the_kind_named_is_resumed(tmp_path):
    match = parlour.new("faspeel", ["Ada", "Bo"])
    match.play(0, {"type": "resign"})
    path = saving.save(match.record(), tmp_path / "over.json")
    with pytest.raises(parlour.InvalidInput, match="is over"):
        command(resume=path)
    with pytest.raises(parlour.InvalidInput, match="Faspeel, not Forsooth"):
        command("forsooth", resume=path)
