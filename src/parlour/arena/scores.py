"""Scores against the truth. Each game defines its own; one that defines none has only ratings."""

from collections.abc import Mapping, Sequence

from parlour.arena.results import Tally
from parlour.core.game import Game
from parlour.core.parts.laboratory import Author
from parlour.core.referee import Referee


def measures(game: Game) -> Mapping[str, tuple[str, str, str]]:
    scoring = game.parts.scoring()
    return scoring.MEASURES if scoring else {}


def tally(referee: Referee, authors: Sequence[Author]) -> list[dict[str, Tally]]:
    tallies: list[dict[str, Tally]] = [{} for _ in referee.players]
    scoring = referee.game.parts.scoring()
    for seat, measure, amount, out_of in scoring.score(referee, authors) if scoring else ():
        tallies[seat].setdefault(measure, Tally()).add(amount, out_of)
    return tallies


def mark(referee: Referee) -> float | None:
    """What the players have earned together, as the adapters reward it. None for rivals."""
    encoding = referee.game.parts.encoding()
    return encoding.mark(referee.view(None)) if encoding else None
