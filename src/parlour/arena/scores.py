"""Scores against the truth. Each game defines its own; one that defines none has only ratings."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Protocol

from parlour.arena.results import Tally
from parlour.core.game import Game
from parlour.core.referee import Referee

Author = Literal["own", "house", "fallback"]
"""Who chose a move: a class or a model, a house bot in its own seat, or one in a model's."""


class Scoring(Protocol):
    """A game's `scoring` module."""

    MEASURES: Mapping[str, tuple[str, str, str]]
    """By the name in CSV and JSON: a heading, a number format and what it means."""

    def score(
        self, referee: Referee, authors: Sequence[Author]
    ) -> Iterable[tuple[int, str, float, float]]:
        """Cases, each a seat, a measure, an amount and what that is out of.

        `authors` has one entry for each event of `referee.unveiled()`. The game may be unfinished.
        """


def measures(game: Game) -> Mapping[str, tuple[str, str, str]]:
    scoring: Scoring | None = game.part("scoring")
    return scoring.MEASURES if scoring else {}


def tally(referee: Referee, authors: Sequence[Author]) -> list[dict[str, Tally]]:
    tallies: list[dict[str, Tally]] = [{} for _ in referee.players]
    scoring: Scoring | None = referee.game.part("scoring")
    for seat, measure, amount, out_of in scoring.score(referee, authors) if scoring else ():
        tallies[seat].setdefault(measure, Tally()).add(amount, out_of)
    return tallies


def mark(referee: Referee) -> float | None:
    """What the players have earned together, as the adapters reward it. None for rivals."""
    encoding = referee.game.part("encoding")
    earned: float | None = encoding.mark(referee.view(None)) if encoding else None
    return earned
