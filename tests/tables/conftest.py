import time

import pytest


@pytest.fixture
def db(tmp_path):
    return tmp_path / "parlour.db"


@pytest.fixture
def let_pass(monkeypatch):
    """Puts the wall clock forward by so many seconds."""

    def forward(seconds):
        clock = time.time
        monkeypatch.setattr(time, "time", lambda: clock() + seconds)

    return forward
