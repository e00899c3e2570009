"""What anyone at the table could have noted about each player."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from parlour.games.faspeel.events import Bumped, Changed, Flipped, Opened, Scored, Stepped
from parlour.games.faspeel.moves import TURNED, Face
from parlour.games.faspeel.state import Coins, Options
from parlour.games.faspeel.view import View

Footing = Literal["away", "near", "waiting"]
"""Where a player stands on their turn. `waiting` is near, but not yet allowed to bump."""

Kind = Literal["move", "flip", "change", "bump"]


class Signs(NamedTuple):
    """What was in view as a secret was laid. A later flip changes only `show_now`."""

    cover: Face
    side: Face
    show: Face
    show_now: Face
    rival_show: Face
    ahead: bool
    last_secret: Face | None


class Sighting(NamedTuple):
    """A secret that a bump uncovered, and the signs that went with it."""

    signs: Signs
    secret: Face


class TurnTaken(NamedTuple):
    """A turn that a player took, `after` the other's. A showdown is none."""

    kind: Kind
    footing: Footing
    after: Kind
    ahead: bool
    showing_their_cover: bool


@dataclass
class Dossier:
    """`signs` go with the secret that is still hidden."""

    signs: Signs
    sightings: list[Sighting] = field(default_factory=list)
    showdowns: list[Sighting] = field(default_factory=list)  # those of them that were forced
    turns: list[TurnTaken] = field(default_factory=list)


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


def next_footing(footing: Footing, kind: Kind, options: Options) -> Footing:
    """The other player's, after a turn of this `kind`."""
    if footing == "away" and kind == "move":
        return "waiting" if options.bump == "patient" else "near"
    return "away" if footing == "away" or kind in ("move", "bump") else "near"


class _Onlooker:
    def __init__(self, options: Options, coins: list[Coins], shows: list[Face]) -> None:
        self._options = options
        self._shows = shows
        self._scores: tuple[int, ...] = (0, 0)
        self._uncovered: list[Face | None] = [None, None]
        self._footing: Footing = "away"
        self._last: Kind = "change"
        self._rearranging, self._quiet = False, 0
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
                bumped = self.dossiers[1 - seat]
                signs = bumped.signs._replace(cover=cover, side=side)
                bumped.sightings.append(Sighting(signs, secret))
                if self._quiet == self._options.showdown:
                    bumped.showdowns.append(Sighting(signs, secret))
                self._note(seat, "bump")
                self._uncovered[1 - seat], self._rearranging, self._quiet = secret, True, 0
            case Scored(_, scores):
                self._scores = scores
            case Opened(coins):
                self.dossiers = [Dossier(self._signs(seat, own)) for seat, own in enumerate(coins)]

    def _signs(self, seat: int, laid: Coins | Changed) -> Signs:
        show, rival_show = self._shows[seat], self._shows[1 - seat]
        ahead = self._scores[seat] > self._scores[1 - seat]
        return Signs(laid.cover, laid.side, show, show, rival_show, ahead, self._uncovered[seat])

    def _note(self, seat: int, kind: Kind) -> None:
        ahead = self._scores[seat] > self._scores[1 - seat]
        showing = self._shows[seat] == self.dossiers[1 - seat].signs.cover
        if self._quiet != self._options.showdown:
            self.dossiers[seat].turns.append(
                TurnTaken(kind, self._footing, self._last, ahead, showing)
            )
            self._quiet += 1
        self._last = kind
        self._footing = next_footing(self._footing, kind, self._options)
