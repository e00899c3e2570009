"""A record of each game."""

from pathlib import Path

KEPT = Path(__file__).parents[1] / "fixtures" / "records"
