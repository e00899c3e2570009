"""Each player's whole run summed up, and how far apart any two of them are."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import get_args

from msgspec import Struct

from parlour.arena import intervals, ratings
from parlour.arena.intervals import Estimate
from parlour.arena.plan import Entrant, Plan
from parlour.arena.results import Ending, Result, Score, Tally, Usage

POINTS = "points"
"""Beside a game's measures: the share of the points taken, or among partners the mark."""

_Seats = Sequence[tuple[Result, int]]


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
    sole_wins: int
    shared_wins: int
    draws: int
    losses: int
    against: dict[str, float]
    """The share of the points taken from each player met."""
    scores: dict[str, Score]
    by_opponent: dict[str, dict[str, Score]]
    """In a game for two."""
    usage: Usage | None


class Difference(Struct, frozen=True):
    """One player's scores less another's, over the same opponents and deals."""

    player: str
    less: str
    scores: dict[str, Score]


def standings(plan: Plan, results: Sequence[Result]) -> list[Standing]:
    """Best first, from the games that the players played for themselves."""
    results = [result for result in results if not result.house_played]
    players = [each.name for each in plan.entrants if _seats(each.name, results)]
    if plan.together or not players:
        rated = [_score(_estimates(plan, _seats(each, results))[POINTS]) for each in players]
    else:
        rated = ratings.rate(ratings.points(results, players))
    rating = dict(zip(players, rated, strict=True))
    table = [_standing(plan, e, rating.get(e.name, Score()), results) for e in plan.entrants]
    return sorted(table, key=lambda standing: (standing.rating is None, -(standing.rating or 0)))


def differences(plan: Plan, results: Sequence[Result]) -> Iterator[Difference]:
    """A deal counts for two players once both have finished it."""
    games_a_deal = len(plan) // plan.deals // max(len(plan.compared), 1)
    for pair in combinations(plan.compared, 2):
        both = [_seats(player, results) for player in pair]
        played = Counter(result.deal for seats in both for result, _ in seats)
        ours, theirs = (
            _estimates(plan, [each for each in seats if played[each[0].deal] == 2 * games_a_deal])
            for seats in both
        )
        yield Difference(*pair, {name: _score(_less(ours[name], theirs[name])) for name in ours})


def _seats(player: str, results: Sequence[Result]) -> _Seats:
    return [(r, at) for r in results for at, seat in enumerate(r.seats) if seat.player == player]


def _standing(plan: Plan, entrant: Entrant, rating: Score, results: Sequence[Result]) -> Standing:
    seats, usage = _seats(entrant.name, results), Usage()
    met: dict[str, list[tuple[Result, int]]] = {each.name: [] for each in plan.entrants}
    taken = {name: Tally() for name in met}
    for result, seat in seats:
        usage.add(result.seats[seat].usage or Usage())
        for other, points in _points(result, seat):
            met[other].append((result, seat))
            taken[other].add(points, 1)
    apart = {name: _estimates(plan, each) for name, each in met.items() if each and plan.seats == 2}
    # In a round robin no two players have the same opponents, since none meets itself.
    unlike = len(plan.entrants) > plan.seats == 2 and not plan.opponents
    pooled, endings = _estimates(plan, seats), Counter(result.ending(at) for result, at in seats)
    return Standing(
        entrant.name,
        entrant.kind,
        *(rating.value, rating.low, rating.high),
        games=len(seats),
        wins=endings["sole_wins"] + endings["shared_wins"],
        forfeits=sum(bool(result.forfeit_by(at)) for result, at in seats),
        **{ending: endings[ending] for ending in get_args(Ending)},
        against={n: t.amount / t.out_of for n, t in taken.items() if t.cases and not plan.together},
        scores={
            name: Score() if unlike and measure.of_both else _score(pooled[name])
            for name, measure in plan.measures.items()
        },
        by_opponent={
            other: {name: _score(each) for name, each in found.items()}
            for other, found in apart.items()
        },
        usage=usage if entrant.kind == "model" else None,
    )


def _points(result: Result, seat: int) -> Iterator[tuple[str, float]]:
    """What a seat took from each other player that it can be compared with, or earned with it."""
    for at, other in enumerate(result.seats):
        points = result.points(seat, at) if other.mark is None else result.seats[seat].mark
        if at != seat and points is not None:
            yield other.player, points


def _estimates(plan: Plan, seats: _Seats) -> dict[str, Estimate | None]:
    taken = ((r.deal, Tally(points, 1, 1)) for r, at in seats for _, points in _points(r, at))
    found = {POINTS: intervals.mean(taken, (0, 1))}
    for name, measure in plan.measures.items():
        tallies = ((r.deal, tally) for r, at in seats if (tally := r.seats[at].tallies.get(name)))
        found[name] = intervals.mean(tallies, measure.span)
        if measure.between:
            found[name] = _less(*(found[each] for each in measure.between))
    return found


def _less(first: Estimate | None, second: Estimate | None) -> Estimate | None:
    return first and second and first.less(second)


def _score(estimate: Estimate | None) -> Score:
    if not estimate:
        return Score()
    value, low, high = (round(number, 6) + 0.0 for number in estimate[:3])
    return Score(value, low, high, estimate.cases)
