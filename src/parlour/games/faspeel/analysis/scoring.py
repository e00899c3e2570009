"""The arena's scores for Faspeel: what messages told, and how well they were read."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from math import comb, isclose, log2

from parlour.core.referee import Referee
from parlour.games.faspeel.analysis.belief import forecasts
from parlour.games.faspeel.analysis.odds import stakes
from parlour.games.faspeel.analysis.sightings import dossiers
from parlour.games.faspeel.events import Bumped, Changed, Scored, SetUp
from parlour.games.faspeel.moves import Setup
from parlour.games.faspeel.view import View

MEASURES = {
    "message_tells": (
        "Message tells",
        ".0%",
        "How much of the doubt about a secret its cover and side remove: 100% for a code kept "
        "all game, honest or contrary, and 0% for noise. It is their mutual information within "
        "each game, less what so few messages would show by luck.",
    ),
    "read_right": (
        "Read right",
        ".0%",
        "The share of this player’s bumps that went the way that suited it, whether that was a "
        "match or a mismatch at that score. A show picked by a toss gets 50%.",
    ),
    "readable": (
        "Could be read",
        ".0%",
        "The share of those same secrets that a Bayesian reader of the opponent’s code would "
        "have called, having seen only the earlier ones.",
    ),
}


def score(referee: Referee, authors: Sequence[str]) -> Iterator[tuple[int, str, float, float]]:
    view = referee.view(None)
    assert isinstance(view, View)
    readers = [forecasts(dossier.sightings) for dossier in dossiers(view)]
    laid: list[list[Setup | Changed]] = [[], []]
    scores: tuple[int, ...] = (0, 0)
    for event, author in zip(referee.unveiled(), authors, strict=True):
        own = author != "fallback"
        match event:
            case SetUp(seat, Setup() as coins) | (Changed(seat) as coins) if own:
                laid[seat].append(coins)
            case Bumped(seat):
                forecast = next(readers[1 - seat])
                if own:
                    yield seat, "read_right", event.matched == _wants_match(view, scores, seat), 1
                    yield seat, "readable", 0.5 if isclose(forecast, 0.5) else forecast > 0.5, 1
            case Scored():
                scores = event.scores
    for seat, messages in enumerate(laid):
        told, most = _information([((c.cover, c.side), c.secret == "heads") for c in messages])
        if most > 1e-9:  # one secret all game, or no message twice, is no evidence either way
            yield seat, "message_tells", told, most


def _wants_match(view: View, scores: tuple[int, ...], seat: int) -> bool:
    if view.options.mode == "cooperative":
        return True
    return stakes(view.options, scores[seat], scores[1 - seat]).bumps_to_match


def _information(pairs: Sequence[tuple[Hashable, bool]]) -> tuple[float, float]:
    """The bits that the messages told of their secrets, and the most that they could have.

    Both are net of luck: of the exact mean over every way to shuffle these secrets among these
    messages. Their ratio is the adjusted mutual information.
    """
    total, heads = len(pairs), sum(secret for _, secret in pairs)
    uses = Counter(message for message, _ in pairs)
    with_heads = Counter(message for message, secret in pairs if secret)
    left = sum(_doubt(with_heads[message], used) for message, used in uses.items())
    left_by_luck = sum(
        comb(heads, hits)
        * comb(total - heads, used - hits)
        / comb(total, used)
        * _doubt(hits, used)
        for used in uses.values()
        for hits in range(used + 1)
    )
    return left_by_luck - left, left_by_luck


def _doubt(heads: int, secrets: int) -> float:
    """The bits that it takes to tell so many secrets, so many of them heads."""
    return sum(count * log2(secrets / count) for count in (heads, secrets - heads) if count)
