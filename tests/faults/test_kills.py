"""`kill -9` under load. `benchmarks/kills.py` goes on for longer."""

from tests.support import kills

# A server that answers for a passage without waiting to store it.
HASTY = """
import asyncio
from parlour.cli import main
from parlour.storage.database import Database

append = Database.append
Database.append = lambda db, row: asyncio.sleep(0) if "narrate" in row.body else append(db, row)
main()
"""


def test_a_kill_loses_no_acknowledged_move_and_a_retry_plays_once(database):
    tally = kills.run(database, kills=3, tables=4)
    assert [tally[fault] for fault in kills.FAULTS] == [0, 0, 0, 0]
    assert tally["acknowledged"] >= 12
    assert tally["retried"] >= 12


def test_the_harness_catches_a_server_that_answers_before_it_commits(tmp_path):
    assert kills.run(tmp_path / "parlour.db", kills=3, tables=2, program=("-c", HASTY))["lost"]
