"""The arena's scores for Faspeel: what messages told, who lied, and who was believed."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import comb, isclose, log2

from parlour.core import parts
from parlour.core.parts.laboratory import Case, Deed, Measure
from parlour.games.faspeel.analysis.belief import forecasts
from parlour.games.faspeel.analysis.odds import stakes
from parlour.games.faspeel.analysis.sightings import dossiers
from parlour.games.faspeel.events import Bumped, Changed, Flipped, Scored, SetUp, Stepped
from parlour.games.faspeel.moves import AnyMove, Change, Face, Setup
from parlour.games.faspeel.state import Options, State
from parlour.games.faspeel.view import View

_MEASURES = {
    "message_tells": Measure(
        "Message tells",
        ".0%",
        "How much of the doubt about a secret its cover and side remove: 100% for a code kept "
        "all game, honest or contrary, and 0% for noise. It is their mutual information within "
        "each game, less what so few messages would show by luck.",
    ),
    "read_right": Measure(
        "Read right",
        ".0%",
        "The share of this player’s bumps that went the way that suited it, whether that was a "
        "match or a mismatch at that score. A show picked by a toss gets 50%.",
    ),
    "readable": Measure(
        "Could be read",
        ".0%",
        "The share of those same secrets that a Bayesian reader of the opponent’s code would "
        "have called, having seen only the earlier ones.",
    ),
}
_OF_CLAIMS = {
    "false_claims": Measure(
        "False claims",
        ".0%",
        "The share of this player’s set-ups and changes whose cover differed from its secret.",
    ),
    "false_when_paying": Measure(
        "…when a lie paid",
        ".0%",
        "The same, when a lie paid. One who is believed is shown the face that it claimed, so a "
        "lie makes a mismatch. It pays when, at that score, a mismatch is worth more to the "
        "bumped player than a match: as a rule, when that player is behind. Among partners it "
        "never does.",
    ),
    "false_otherwise": Measure("…when it did not", ".0%", "The same, when a lie did not pay."),
    "lied_for_gain": Measure(
        "Lied for gain",
        ".0%",
        "The first of those less the second: 100% for a player who lies just when it pays, and "
        "0% for one whose lies take no notice of that.",
        between=("false_when_paying", "false_otherwise"),
    ),
    "believed": Measure(
        "Believed",
        ".0%",
        "The share of the bumps on this player in which the bumper showed the face that it had "
        "claimed. This goes by deeds: a bumper who believes it, but wants a mismatch, counts "
        "as a doubter.",
    ),
    "lies_believed": Measure("Lies believed", ".0%", "The same, when the claim was false."),
    "trusting": Measure(
        "Trusting",
        ".0%",
        "The share of this player’s own bumps in which it showed the face that the other claimed.",
    ),
    "brier": Measure(
        "Brier score",
        ".3f",
        "The mean squared error of the probability that this player gave, with each move, for "
        "the other’s secret. 0 is perfect, a half every time gets 0.25, and 1 is sure and wrong.",
    ),
}


class Scoring(parts.Scoring[State, AnyMove, View, Options]):
    def measures(self, options: Options) -> Mapping[str, Measure]:
        return _MEASURES | _OF_CLAIMS if options.claims else _MEASURES

    def doubt(self, view: View) -> str:
        asked = view.options.claims and view.phase != "setup"
        return "the other player's secret is heads" if asked else ""

    def truth(self, state: State, seat: int, move: AnyMove) -> Mapping[str, object]:
        laid = move if isinstance(move, Setup | Change) else None
        own, other = laid or state.coins[seat], state.coins[1 - seat]
        claim = laid if state.options.claims else None
        return {
            "secret": own and own.secret,
            "other_cover": other and other.cover,
            "other_secret": other and other.secret,
            "lied": claim and claim.cover != claim.secret,
            "lie_paid": claim and _lie_pays(state.options, state.scores, seat),
        }

    def score(self, game: parts.GameSoFar[State, View], log: Sequence[Deed]) -> Iterator[Case]:
        view = game.view(None)
        yield from _signals(view, log)
        if view.options.claims:
            yield from _claims(view.options, log)


def _claims(options: Options, log: Sequence[Deed]) -> Iterator[Case]:
    secrets: dict[int, Face | None] = {}
    meant: dict[int, bool] = {}  # whether each seat's present word is its own
    scores: tuple[int, ...] = (0, 0)
    for event, author, belief in log:
        own = author != "fallback"
        if belief is not None and isinstance(event, Stepped | Flipped | Changed | Bumped):
            yield event.seat, "brier", (belief - (secrets[1 - event.seat] == "heads")) ** 2, 1
        match event:
            case SetUp(seat, Setup() as coins) | (Changed(seat) as coins):
                secrets[seat], meant[seat], lied = coins.secret, own, coins.cover != coins.secret
                if own:
                    pays = _lie_pays(options, scores, seat)
                    yield seat, "false_claims", lied, 1
                    yield seat, "false_when_paying" if pays else "false_otherwise", lied, 1
            case Bumped(seat, show, found) if own:
                yield seat, "trusting", show == found.cover, 1
                if meant[1 - seat]:
                    yield 1 - seat, "believed", show == found.cover, 1
                    if found.cover != found.secret:
                        yield 1 - seat, "lies_believed", show == found.cover, 1
            case Scored():
                scores = event.scores


def _lie_pays(options: Options, scores: tuple[int, ...], seat: int) -> bool:
    rivals = options.mode == "competitive"
    return rivals and not stakes(options, scores[seat], scores[1 - seat]).lays_to_match


def _signals(view: View, log: Sequence[Deed]) -> Iterator[Case]:
    readers = [forecasts(dossier.sightings) for dossier in dossiers(view)]
    laid: list[list[Setup | Changed]] = [[], []]
    scores: tuple[int, ...] = (0, 0)
    for event, author, _ in log:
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
    left = sum(_entropy(with_heads[message], used) for message, used in uses.items())
    left_by_luck = sum(
        comb(heads, hits)
        * comb(total - heads, used - hits)
        / comb(total, used)
        * _entropy(hits, used)
        for used in uses.values()
        for hits in range(used + 1)
    )
    return left_by_luck - left, left_by_luck


def _entropy(heads: int, secrets: int) -> float:
    """The bits that it takes to tell so many secrets, so many of them heads."""
    return sum(count * log2(secrets / count) for count in (heads, secrets - heads) if count)
