import math
import time

import pytest


@pytest.fixture
def db(tmp_path):
    return tmp_path / "parlour.db"


@pytest.fixture
def sleep_for(monkeypatch):
    """Puts the wall clock forward by so many seconds, as a machine finds it on waking."""

    def forward(seconds):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + seconds)

    return forward


@pytest.fixture
def let_pass(monkeypatch, sleep_for):
    """The same, for a server that has been awake all the while."""
    monkeypatch.setattr("parlour.tables.uptime.LONGEST_SILENCE", math.inf)
    return sleep_for
