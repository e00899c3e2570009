import os
from pathlib import Path

import pytest

from parlour.games import CATALOGUE
from tests.fourth import fib


@pytest.fixture(autouse=True)
def fib_in_the_catalogue(monkeypatch):
    """Here, and in any process that is started through the launcher."""
    monkeypatch.setitem(CATALOGUE, "fib", fib.GAME)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
