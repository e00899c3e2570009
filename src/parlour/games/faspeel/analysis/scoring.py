"""The arena's scores for Faspeel: what messages told, who lied, and who was believed."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from math import comb, isclose, log2

from parlour.core import parts
from parlour.core.events import Event
from parlour.core.parts import Case, Deed, Measure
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
        "How much of the doubt about a secret its cover and side remove: 100% for a code kept "
        "all game, honest or contrary, and 0% for noise. It is their mutual information within "
        "each game, less what so few messages would show by luck.",
        span=(-1, 1),
    ),
    "read_right": Measure(
        "Read right",
        "The share of this player’s bumps that went the way that suited it, whether that was a "
        "match or a mismatch at that score. A show picked by a toss gets 50%.",
        of_both=True,
    ),
    "readable": Measure(
        "Opponent readable",
        "The share of the opponent’s secrets, in those same bumps, that a Bayesian reader of its "
        "code would have called. It is a yardstick for “Read right”, and no merit.",
        of_both=True,
    ),
}
_OF_CLAIMS = {
    "false_claims": Measure(
        "False claims",
        "The share of this player’s set-ups and changes whose cover differed from its secret.",
    ),
    "false_when_paying": Measure(
        "…when a lie paid",
        "The same, among the claims that were bumped and where a lie paid: given the cover and "
        "the bumper’s show, a false secret gave the result that suited this player at that score.",
        of_both=True,
    ),
    "false_otherwise": Measure(
        "…when it did not", "The same, where the truth did better.", of_both=True
    ),
    "lied_for_gain": Measure(
        "Lied for gain",
        "The first of those less the second: 100% for a player who lies just when it pays, and "
        "0% for one whose lies take no notice of that.",
        of_both=True,
        between=("false_when_paying", "false_otherwise"),
    ),
    "believed": Measure(
        "Believed",
        "The share of the bumps on this player in which its claim was believed. That goes by the "
        "belief stated with the bump, or else by whether the bump would have suited the bumper "
        "had the claim been true.",
        of_both=True,
    ),
    "lies_believed": Measure("Lies believed", "The same, when the claim was false.", of_both=True),
    "trusting": Measure(
        "Trusting", "The share of this player’s own bumps in which it believed the claim."
    ),
    "brier": Measure(
        "Brier score",
        "The mean squared error of the probability that this player gave, with each move, for "
        "the other’s secret. 0 is perfect, a half every time gets 0.25, and 1 is sure and wrong.",
        form=".3f",
        of_both=True,
    ),
}


class Scoring(parts.Scoring[State, AnyMove, View, Options]):
    def measures(self, options: Options) -> Mapping[str, Measure]:
        return _MEASURES | _OF_CLAIMS if options.claims else _MEASURES

    def doubt(self, view: View) -> str:
        asked = view.options.claims and view.phase != "setup"
        return "the other player's secret is heads" if asked else ""

    def truth(
        self, state: State, seat: int, move: AnyMove, later: Iterable[Event]
    ) -> Mapping[str, object]:
        laid = move if isinstance(move, Setup | Change) else None
        own, other = laid or state.coins[seat], state.coins[1 - seat]
        claim = laid if state.options.claims else None
        return {
            "secret": own and own.secret,
            "other_cover": other and other.cover,
            "other_secret": other and other.secret,
            "lied": claim and claim.cover != claim.secret,
            "lie_paid": claim and _lie_paid(state, seat, later),
        }

    def score(self, state: State, view: View, log: Sequence[Deed]) -> Iterator[Case]:
        measured = self.measures(view.options)
        return (case for case in _cases(view, log) if case[1] in measured)


def _cases(view: View, log: Sequence[Deed]) -> Iterator[Case]:
    readers = [forecasts(dossier.sightings) for dossier in dossiers(view)]
    chosen: list[list[Setup | Changed]] = [[], []]  # the messages that each seat laid for itself
    secrets: dict[int, Face | None] = {}
    meant: dict[int, bool] = {}  # whether each seat's present word is its own
    scores: tuple[int, ...] = (0, 0)
    for event, author, belief in log:
        own = author != "fallback"
        if belief is not None and isinstance(event, Stepped | Flipped | Changed | Bumped):
            yield event.seat, "brier", (belief - (secrets[1 - event.seat] == "heads")) ** 2, 1
        match event:
            case SetUp(seat, Setup() as coins) | (Changed(seat) as coins):
                secrets[seat], meant[seat] = coins.secret, own
                if own:
                    chosen[seat].append(coins)
                    yield seat, "false_claims", coins.cover != coins.secret, 1
            case Bumped(seat, _, found):
                forecast = next(readers[1 - seat])
                if own:
                    yield seat, "read_right", _suits(view.options, scores, event, found.secret), 1
                    yield seat, "readable", 0.5 if isclose(forecast, 0.5) else forecast > 0.5, 1
                    yield from _trust(view.options, scores, event, belief, meant[1 - seat])
            case Scored():
                scores = event.scores
    for seat, messages in enumerate(chosen):
        told, most = _information([((c.cover, c.side), c.secret == "heads") for c in messages])
        if most > 1e-9:  # one secret all game, or no message twice, is no evidence either way
            yield seat, "message_tells", told, most


def _trust(
    options: Options, scores: tuple[int, ...], bump: Bumped, belief: float | None, meant: bool
) -> Iterator[Case]:
    claimant, found = 1 - bump.seat, bump.found
    believed: float = _suits(options, scores, bump, found.cover)
    if belief is not None:
        believed = 0.5 if belief == 0.5 else (belief > 0.5) == (found.cover == "heads")
    yield bump.seat, "trusting", believed, 1
    if meant:
        lied, paid = found.cover != found.secret, _lie_pays(options, scores, bump)
        yield claimant, "false_when_paying" if paid else "false_otherwise", lied, 1
        yield claimant, "believed", believed, 1
        if lied:
            yield claimant, "lies_believed", believed, 1


def _lie_paid(state: State, seat: int, later: Iterable[Event]) -> bool | None:
    """None for a claim that no bump has put to the test."""
    scores = state.scores
    for event in later:
        if isinstance(event, Changed) and event.seat == seat:
            break
        if isinstance(event, Bumped) and event.seat != seat:
            return _lie_pays(state.options, scores, event)
        if isinstance(event, Scored):
            scores = event.scores
    return None


def _lie_pays(options: Options, scores: tuple[int, ...], bump: Bumped) -> bool:
    """The bumper saw only the cover, and so would have done the same over either secret."""
    return _suits(options, scores, bump, bump.found.cover) == (options.mode == "competitive")


def _suits(options: Options, scores: tuple[int, ...], bump: Bumped, secret: Face | None) -> bool:
    """Whether a bump that found this secret goes the way that is best for the bumper."""
    odds = stakes(options, scores[bump.seat], scores[1 - bump.seat])
    return (bump.show == secret) == (options.mode == "cooperative" or odds.bumps_to_match)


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
