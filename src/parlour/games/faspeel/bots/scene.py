"""The table and the rival's habits as a bot takes them in, and the routines of every level."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import get_args

from parlour.core.moves import Move
from parlour.games.faspeel.analysis.odds import Stakes, stakes
from parlour.games.faspeel.analysis.sightings import Footing, Kind, TurnTaken
from parlour.games.faspeel.moves import CHANGES, TURNED, Bump, Change, Face, Flip, Setup
from parlour.games.faspeel.state import Coins, quiet_limit
from parlour.games.faspeel.view import View, coins_of

_KINDS: tuple[Kind, ...] = get_args(Kind)

Voice = Callable[[Setup | Change], bool]
"""A bot's own code: whether a message and a secret go together."""

# Turns without a bump, after which a bot stops manoeuvring for a better one.
_PATIENCE = {"competitive": 24, "cooperative": 60}
_LAST_CALL = 4  # with this many turns left, a step and a bump only just fit


class Habits:
    def __init__(self, seen: Iterable[TurnTaken]) -> None:
        self._counts: dict[Hashable, Counter[Kind]] = defaultdict(Counter)
        for (kind, footing, after, ahead, showing_our_cover), times in Counter(seen).items():
            # A match suits whoever is ahead, so this is whether our cover promised what they want.
            tempted = (footing, "tempted", showing_our_cover == ahead)
            threatened = ("threatened", after == "flip" and footing != "away" and kind != "bump")
            placed = footing, (footing, after), (footing, ahead)
            for setting in ("any", *placed, tempted, threatened):
                self._counts[setting][kind] += times

    def odds(self, footing: Footing, after: Kind, ahead: bool) -> list[float]:
        """The chance that their next turn is a move, a flip, a change and a bump.

        A game is too short to show every pair of circumstances, so each is weighed by itself.
        """
        usual, prompted, placed = (
            self._counts[setting] for setting in (footing, (footing, after), (footing, ahead))
        )
        # The turns of evidence that it takes to shift an expectation. Method shows soonest.
        doubt = 1 if self.watchful else 6
        kinds = _KINDS if footing == "near" else _KINDS[:-1]
        shares = _shares([usual[kind] + doubt for kind in kinds])
        weights = [
            (prompted[kind] / share + 2 * doubt) * (placed[kind] + 2 * doubt * share)
            for kind, share in zip(kinds, shares, strict=True)
        ]
        return _shares(weights + [0] * (footing != "near"))

    def eagerness(self, tempted: bool, dice: Random) -> float:
        """A guess at how often they bump when our cover has, or has not, `tempted` them."""
        turns = self._counts["near", "tempted", tempted]
        return dice.betavariate(1 + turns["bump"], 3 + turns.total() - turns["bump"])

    @property
    def credulous(self) -> bool:
        """They have bumped whenever our cover tempted them, and at no other time."""
        cold, tempted = (self._counts["near", "tempted", each] for each in (False, True))
        return tempted.total() == tempted["bump"] > 1 and cold.total() > cold["bump"] == 0

    @cached_property
    def watchful(self) -> bool:
        """They keep laying their secret again: on most turns, or when a flip threatens it."""
        settings = self._counts["any"], self._counts["threatened", True]
        return any(2 * turns["change"] > turns.total() + 2 for turns in settings)


def _shares(weights: list[float]) -> list[float]:
    total = sum(weights)
    return [weight / total for weight in weights]


def plain(laid: Setup | Change) -> bool:
    """The cover copies the secret. It is the first code that anyone tries."""
    return laid.cover == laid.secret


def contrary(laid: Setup | Change) -> bool:
    return not plain(laid)


@dataclass(frozen=True)
class Scene:
    """A moment after the set-up at which `seat` is to move."""

    view: View
    seat: int
    guess: Face  # at the rival's secret
    insight: float  # the chance that it is right
    habits: Habits  # the rival's
    dice: Random

    @property
    def own(self) -> Coins:
        return coins_of(self.view, self.seat)

    @property
    def rival_show(self) -> Face:
        return coins_of(self.view, 1 - self.seat).show

    @property
    def exposed(self) -> bool:
        """A bump by the rival would be a match."""
        return self.own.secret == self.rival_show

    @property
    def aimed(self) -> bool:
        """A bump of ours would probably be a match."""
        return self.own.show == self.guess

    @property
    def footing(self) -> Footing:
        if self.view.legal_moves.of("bump"):
            return "near"
        return "waiting" if self.view.near else "away"

    @property
    def scores(self) -> tuple[int, int]:
        return self.view.scores[self.seat], self.view.scores[1 - self.seat]

    @property
    def stakes(self) -> Stakes:
        return stakes(self.view.options, *self.scores)

    @property
    def patience(self) -> int:
        """The turns left for manoeuvre. It runs out well before a showdown or a stalemate."""
        options = self.view.options
        turns = _PATIENCE[options.mode]
        if limit := quiet_limit(options):
            turns = min(turns, limit // 2, limit - _LAST_CALL)
        return turns - self.view.quiet_turns

    def step(self) -> Move:
        return self.dice.choice(self.view.legal_moves.of("move"))

    def lay(self, voice: Voice, exposed: bool | None = None) -> Move:
        """A change in `voice`. Unless it matters whether we are `exposed`, any secret will do."""
        if exposed is None:
            exposed = self.dice.random() < 0.5
        secret = self.rival_show if exposed else TURNED[self.rival_show]
        return self.dice.choice([move for move in CHANGES if move.secret == secret and voice(move)])

    def pursue(self, voice: Voice, to_match: bool, exposed: bool | None = None) -> Move:
        """Takes aim, comes near and bumps. Once patience is out, it does not stop to aim."""
        if self.view.phase == "rearrange":
            return self.lay(voice, exposed)
        if self.aimed != to_match and (self.patience > 0 or self.footing == "waiting"):
            # Flipping for ever in step with someone who keeps changing would get nowhere.
            break_step = self.view.quiet_turns > 6 and self.dice.random() < 0.25
            return self.lay(voice, exposed) if break_step else Flip()
        if self.footing == "waiting":
            return self.lay(voice, self.exposed if exposed is None else exposed)
        return Bump() if self.footing == "near" else self.step()

    def lure(self, voice: Voice, exposed: bool, attention: float) -> Move:
        """Lays a secret, comes near and waits to be bumped.

        `attention` is the chance, each turn, of noticing that a flip has spoilt the trap.
        """
        noticed = self.exposed != exposed and self.dice.random() < attention
        if self.view.phase == "rearrange" or noticed:
            return self.lay(voice, exposed)
        return self.lay(voice, self.exposed) if self.view.near else self.step()
