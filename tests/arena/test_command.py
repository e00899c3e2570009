import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import parlour
from parlour.arena import exports, standings
from parlour.cli.commands.arena import command
from tests.arena.runs import plan_for, rows, run

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_run_gives_a_table_files_and_a_report_in_which_text_stays_text(tmp_path, capfd):
    rogue = "tests.arena.entrants:Raises"
    command("faspeel", ["easy", rogue], deals=2, option=["target=2"], out=tmp_path, workers=1)
    said = capfd.readouterr()
    assert all(word in said.out for word in ("95% interval", "Message tells", "crashed"))
    assert "\x1b" not in said.out + said.err

    whole = json.loads((tmp_path / "results.json").read_bytes())
    assert whole["options"]["target"] == 2
    assert {each["player"]: each["forfeits"] for each in whole["standings"]} == {
        "easy": 0,
        rogue: 2,
    }
    for row, standing in zip(rows(tmp_path / "standings.csv"), whole["standings"], strict=True):
        assert (row["player"], float(row["rating"])) == (standing["player"], standing["rating"])
        won, shared, *rest = (int(row[n]) for n in ("sole_wins", "shared_wins", "draws", "losses"))
        assert (won + shared, won + shared + sum(rest)) == (int(row["wins"]), 4)
    for row in rows(tmp_path / "games.csv"):
        match = parlour.load(json.loads((tmp_path / "games" / row["game"]).read_bytes()))
        assert (match.outcome is None) == (row["reason"] == "forfeit")

    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert page.count("<details") >= 4
    assert all(text in page for text in ("&lt;script&gt;", "easy sets up: show", "Rating"))
    assert not any(text in page for text in ("<script", "src=", "url(http"))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\t=1", "\r\n=1"])
def test_a_cell_is_never_a_formula(name):
    assert exports._cell(name) == f"'{name.strip()}"
    assert exports._cell(-1.5) == -1.5


def test_partners_are_ranked_by_their_mark(tmp_path):
    plan = plan_for("faspeel", ["easy", "easy", "Idler"], options={"mode": "cooperative"}, deals=2)
    results = run(tmp_path, plan)
    for standing in standings.standings(plan, results):
        marks = [s.mark for each in results for s in each.seats if s.player == standing.player]
        assert standing.rating == pytest.approx(sum(marks) / len(marks), abs=1e-3)
        assert 0 < standing.low < standing.rating <= standing.high <= 1
        assert not standing.against


def test_ctrl_c_keeps_the_games_so_far_and_blames_nobody(tmp_path):
    arguments = ["faspeel", "hunter:Hunter", "random", "--deals", "100000", "--workers", "1"]
    arena = subprocess.Popen(
        [sys.executable, "-P", "-m", "parlour", "arena", *arguments, "--out", tmp_path],
        cwd=EXAMPLES,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while arena.poll() is None and len(list(tmp_path.glob("games/*.json"))) < 3:
            time.sleep(0.05)
        os.killpg(arena.pid, signal.SIGINT)
        _, complaint = arena.communicate(timeout=60)
    finally:
        arena.kill()
    assert (arena.returncode, complaint.count(b"\n")) == (130, 1)
    assert b"Run the same command to carry on" in complaint
    kept = (tmp_path / "results.jsonl").read_bytes().splitlines()
    assert {json.loads(line)["forfeit"] for line in kept} == {None}
