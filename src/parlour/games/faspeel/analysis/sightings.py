"""What anyone at the table could have noted about each player."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from parlour.games.faspeel.analysis.codes import Signs
from parlour.games.faspeel.events import Bumped, Changed, Flipped, Opened, Scored, Stepped
from parlour.games.faspeel.moves import TURNED, Face
from parlour.games.faspeel.state import Coins, Options
from parlour.games.faspeel.view import View

Footing = Literal["away", "near", "waiting"]
"""Where a player stands on their turn. `waiting` is near, but not yet allowed to bump."""

Kind = Literal["move", "flip", "change", "bump"]


class Sighting(NamedTuple):
    """A secret that a bump uncovered, and the signs that went with it."""

    signs: Signs
    secret: Face


class Turn(NamedTuple):
    """A turn that a player took, `after` the other's. `scores` has this player's first."""

    kind: Kind
    footing: Footing
    after: Kind
    scores: tuple[int, int]
    showing_their_cover: bool


@dataclass
class Dossier:
    """`signs` go with the secret that is still hidden."""

    signs: Signs
    sightings: list[Sighting] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)


def dossiers(view: View, latest: int | None = None) -> list[Dossier]:
    """One a seat, from the whole log or its `latest` events. There are none until play opens."""
    coins = [own for own in view.coins if own]
    if len(coins) < 2:
        return []
    events = view.log[-latest:] if latest else view.log[:]
    # The events may start in mid-game, so the shows at their start are worked back from now.
    flips = Counter(event.seat for event in events if isinstance(event, Flipped))
    shows = [TURNED[own.show] if flips[seat] % 2 else own.show for seat, own in enumerate(coins)]
    onlooker = _Onlooker(view.options, coins, shows)
    for event in events:
        onlooker.see(event)
    return onlooker.dossiers


def arrival(options: Options) -> Footing:
    """The footing of a player whom the other has just come near."""
    return "waiting" if options.bump == "patient" else "near"


class _Onlooker:
    def __init__(self, options: Options, coins: list[Coins], shows: list[Face]) -> None:
        self._arrival = arrival(options)
        self._shows = shows
        self._scores: tuple[int, ...] = (0, 0)
        self._uncovered: list[Face | None] = [None, None]
        self._footing: Footing = "away"
        self._last: Kind = "change"
        self._rearranging = False
        self.dossiers = [Dossier(self._signs(seat, own)) for seat, own in enumerate(coins)]

    def see(self, event: object) -> None:
        match event:
            case Changed(seat):
                if not self._rearranging:
                    self._note(seat, "change")
                self._rearranging = False
                self.dossiers[seat].signs = self._signs(seat, event)
            case Flipped(seat, show):
                self._note(seat, "flip")
                self._shows[seat] = show
                self.dossiers[seat].signs = self.dossiers[seat].signs._replace(show_now=show)
            case Stepped(seat):
                self._note(seat, "move")
            case Bumped(seat, _, Coins(_, cover, side, secret)) if secret:
                self._note(seat, "bump")
                bumped = self.dossiers[1 - seat]
                signs = bumped.signs._replace(cover=cover, side=side)
                bumped.sightings.append(Sighting(signs, secret))
                self._uncovered[1 - seat], self._rearranging = secret, True
            case Scored(_, scores):
                self._scores = scores
            case Opened(coins):
                self.dossiers = [Dossier(self._signs(seat, own)) for seat, own in enumerate(coins)]

    def _signs(self, seat: int, laid: Coins | Changed) -> Signs:
        show, rival_show = self._shows[seat], self._shows[1 - seat]
        ahead = self._scores[seat] > self._scores[1 - seat]
        return Signs(laid.cover, laid.side, show, show, rival_show, ahead, self._uncovered[seat])

    def _note(self, seat: int, kind: Kind) -> None:
        scores = self._scores[seat], self._scores[1 - seat]
        showing = self._shows[seat] == self.dossiers[1 - seat].signs.cover
        self.dossiers[seat].turns.append(Turn(kind, self._footing, self._last, scores, showing))
        self._last = kind
        if self._footing == "away":
            self._footing = self._arrival if kind == "move" else "away"
        else:
            self._footing = "away" if kind in ("move", "bump") else "near"
