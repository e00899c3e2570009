"""Each player's whole run, summed up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from parlour.arena import ratings
from parlour.arena.plan import Entrant, Plan
from parlour.arena.results import Result, SeatResult, Tally, Usage
from parlour.core.parts.laboratory import Measure


class Score(Struct, frozen=True):
    value: float | None = None
    low: float | None = None
    high: float | None = None
    cases: int = 0


class Standing(Struct, frozen=True):
    player: str
    kind: str
    rating: float | None
    """In a game played together, the mean mark. None for a player with no game to go by."""
    low: float | None
    high: float | None
    games: int
    wins: int
    forfeits: int
    against: dict[str, float]
    """The share of the points taken from each player met."""
    scores: dict[str, Score]
    usage: Usage | None


def standings(plan: Plan, results: Sequence[Result]) -> list[Standing]:
    """Best first, from the games that the players played for themselves."""
    results = [result for result in results if not result.house_played]
    players = [e.name for e in plan.entrants if any(_seats(e.name, results))]
    estimates: list[ratings.Estimate] = []
    against: dict[str, dict[str, float]] = defaultdict(dict)
    if plan.together:
        for player in players:
            marks = ((deal, Tally(seat.mark or 0, 1, 1)) for deal, seat in _seats(player, results))
            estimates.append(ratings.ratio(marks, (0, 1)).estimate())
    elif players:
        by_deal = ratings.points(results, players)
        estimates, taken = ratings.rate(by_deal), by_deal.sum(axis=0)
        for own, player in enumerate(players):
            for other, rival in enumerate(players):
                if met := taken[own, other] + taken[other, own]:
                    against[player][rival] = float(taken[own, other] / met)
    rated = dict(zip(players, estimates, strict=True))
    table = [_standing(plan, e, rated.get(e.name), against[e.name], results) for e in plan.entrants]
    return sorted(table, key=lambda standing: (standing.rating is None, -(standing.rating or 0)))


def _seats(player: str, results: Sequence[Result]) -> Iterable[tuple[int, SeatResult]]:
    return ((each.deal, seat) for each in results for seat in each.seats if seat.player == player)


def _standing(
    plan: Plan,
    entrant: Entrant,
    estimate: ratings.Estimate | None,
    against: dict[str, float],
    results: Sequence[Result],
) -> Standing:
    seats = list(_seats(entrant.name, results))
    blamed = [result.seats[result.forfeit.seat].player for result in results if result.forfeit]
    usage = Usage()
    for _, seat in seats:
        usage.add(seat.usage or Usage())
    rating, low, high = estimate or (None, None, None)
    return Standing(
        entrant.name,
        entrant.kind,
        rating,
        low,
        high,
        games=len(seats),
        wins=sum(seat.won for _, seat in seats),
        forfeits=blamed.count(entrant.name),
        against=against,
        scores=_scores(plan.measures, seats),
        usage=usage if entrant.kind == "model" else None,
    )


def _scores(
    measures: Mapping[str, Measure], seats: Sequence[tuple[int, SeatResult]]
) -> dict[str, Score]:
    found: dict[str, ratings.Ratio] = {}
    for seed, (name, measure) in enumerate(measures.items()):
        tallies = [(deal, seat.tallies.get(name, Tally())) for deal, seat in seats]
        if any(tally.out_of for _, tally in tallies):
            found[name] = ratings.ratio(tallies, measure.span, seed)
        elif measure.between and set(measure.between) <= set(found):
            found[name] = found[measure.between[0]].less(found[measure.between[1]])
    return {
        name: Score(*found[name].estimate(6), found[name].cases) if name in found else Score()
        for name in measures
    }
