"""Each player's whole run, summed up."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple

from parlour.arena import ratings, scores
from parlour.arena.plan import Entrant, Plan
from parlour.arena.results import Result, Tally, Usage


class Score(Struct, frozen=True):
    value: float | None
    cases: int


class Standing(Struct, frozen=True):
    player: str
    kind: str
    rating: float
    """In a game played together, the mean mark."""
    low: float
    high: float
    games: int
    wins: int
    forfeits: int
    against: dict[str, float]
    """The share of the points taken from each player met."""
    scores: dict[str, Score]
    usage: Usage | None


def played_together(results: Sequence[Result]) -> bool:
    return results[0].seats[0].mark is not None


def standings(plan: Plan, results: Sequence[Result]) -> list[Standing]:
    """Best first, from the results of all the plan's games."""
    players = [entrant.name for entrant in plan.entrants]
    by_deal = ratings.points(results, players)
    together = played_together(results)
    estimates = ratings.mean_marks(results, players) if together else ratings.rate(by_deal)
    taken = by_deal.sum(axis=0)
    table = []
    for own, (entrant, estimate) in enumerate(zip(plan.entrants, estimates, strict=True)):
        against = {
            rival: float(taken[own, other] / met)
            for other, rival in enumerate(players)
            if (met := taken[own, other] + taken[other, own]) and not together
        }
        table.append(_standing(plan, entrant, estimate, against, results))
    return sorted(table, key=lambda standing: -standing.rating)


def _standing(
    plan: Plan,
    entrant: Entrant,
    estimate: ratings.Estimate,
    against: dict[str, float],
    results: Sequence[Result],
) -> Standing:
    seats = [seat for result in results for seat in result.seats if seat.player == entrant.name]
    blamed = [result.seats[result.forfeit.seat].player for result in results if result.forfeit]
    tallies: dict[str, Tally] = defaultdict(Tally)
    for seat in seats:
        for measure, tally in seat.tallies.items():
            tallies[measure].add(*astuple(tally))
    usages = [astuple(seat.usage) for seat in seats if seat.usage]
    return Standing(
        entrant.name,
        entrant.kind,
        *estimate,
        games=len(seats),
        wins=sum(seat.won for seat in seats),
        forfeits=blamed.count(entrant.name),
        against=against,
        scores={measure: _score(tallies[measure]) for measure in scores.measures(plan.game)},
        usage=Usage(*map(sum, zip(*usages, strict=True))) if usages else None,
    )


def _score(tally: Tally) -> Score:
    return Score(round(tally.amount / tally.out_of, 6) if tally.out_of else None, tally.cases)
