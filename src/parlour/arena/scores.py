"""Scores against the truth. Each game defines its own; one that defines none has only ratings."""

from collections.abc import Mapping, Sequence

from parlour.arena.plan import Plan
from parlour.arena.results import Tally
from parlour.core.parts.laboratory import Author, Measure
from parlour.core.referee import Referee


def measures(plan: Plan) -> Mapping[str, Measure]:
    scoring = plan.game.parts.scoring()
    return scoring.measures(plan.options) if scoring else {}


def doubt(referee: Referee) -> str:
    scoring = referee.game.parts.scoring()
    return scoring.doubt(referee.state) if scoring else ""


def tally(
    referee: Referee, authors: Sequence[Author], beliefs: Mapping[int, float]
) -> list[dict[str, Tally]]:
    tallies: list[dict[str, Tally]] = [{} for _ in referee.players]
    if scoring := referee.game.parts.scoring():
        for seat, measure, amount, out_of in scoring.score(referee, authors, beliefs):
            tallies[seat].setdefault(measure, Tally()).add(amount, out_of)
    return tallies


def mark(referee: Referee) -> float | None:
    """What the players have earned together, as the adapters reward it. None for rivals."""
    encoding = referee.game.parts.encoding()
    return encoding.mark(referee.view(None)) if encoding else None
