import pytest

from parlour.arena import ratings


@pytest.fixture(autouse=True)
def _rough_intervals(monkeypatch):
    monkeypatch.setattr(ratings, "RESAMPLES", 200)
