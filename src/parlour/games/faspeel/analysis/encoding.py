"""Faspeel as numbers, for the research adapters. All of it is made from one seat's view."""

from collections.abc import Iterator
from itertools import product
from math import inf
from random import Random

from parlour.core.moves import Entry
from parlour.games.faspeel import events, moves
from parlour.games.faspeel.moves import FACES, SETUPS, SQUARES, Face
from parlour.games.faspeel.state import Coins, Options, quiet_limit
from parlour.games.faspeel.view import View

LIMIT = "stalemate"
RECALLED = 8  # bumps, of each player's secret
SIZE = 2 + 4 + 2 + 2 * (1 + 4 + 8 + 1 + 8 * RECALLED)


def _one_of(choices: tuple[object, ...], chosen: object) -> list[bool]:
    return [choice == chosen for choice in choices]


_PHASES = ("setup", "turn", "rearrange", "over")
PHASE_FLAGS = {phase: _one_of(_PHASES, phase) for phase in _PHASES}
SQUARE_FLAGS = {square: _one_of(SQUARES, square) for square in SQUARES}
COIN_FLAGS: dict[Coins | None, list[bool]] = {None: [False] * 8} | {
    Coins(*faces): [flag for face in faces for flag in _one_of(FACES, face)]
    for faces in product(FACES, FACES, FACES, (*FACES, None))
}


class Observer:
    def __init__(self) -> None:
        self._found = [[False] * 8 * RECALLED for _ in range(2)]
        self._stepped = False

    def observe(self, view: View) -> list[float]:
        for event in view.log:
            self._stepped = isinstance(event, events.Stepped)
            if isinstance(event, events.Bumped):
                owner = 1 - event.seat
                self._found[owner] = COIN_FLAGS[event.found] + self._found[owner][:-8]
        own, options = view.seat or 0, view.options
        numbers: list[float] = [own == 0, own == 1, *PHASE_FLAGS[view.phase], self._stepped]
        numbers.append(view.quiet_turns / (quiet_limit(options) or inf))
        for seat in (own, 1 - own):
            numbers.append(seat in view.waiting_on)
            numbers += SQUARE_FLAGS[view.squares[seat]]
            numbers += COIN_FLAGS[view.coins[seat]]
            numbers.append(min(view.scores[seat] / options.target, 1))
            numbers += self._found[seat]
        return numbers


def longest(options: Options) -> int:
    # Every bump gives someone a point, and is followed by a change. A showdown adds a flip.
    between = (quiet_limit(options) or 0) + (3 if options.showdown else 1)
    return 2 + (2 * options.target - 1) * between


def imagine(view: View, dice: Random) -> Iterator[Entry]:
    """Each secret that this seat never saw is tossed for."""
    secrets = [iter(each) for each in _secrets(view, dice)]
    opened = next((event for event in view.log if isinstance(event, events.Opened)), None)
    for event in view.log:
        match event:
            case events.SetUp(seat, own):
                laid = own or (opened.coins[seat] if opened else dice.choice(SETUPS))
                yield seat, moves.Setup(laid.show, laid.cover, laid.side, next(secrets[seat]))
            case events.Changed(seat, cover, side):
                yield seat, moves.Change(cover, side, next(secrets[seat]))
            case events.Stepped(seat, to):
                yield seat, moves.Step(to)
            case events.Flipped(seat):
                yield seat, moves.Flip()
            case events.Bumped(seat):
                yield seat, moves.Bump()
            case events.Tossed(_, bumper, bumped):
                yield None, moves.Toss(bumper, bumped)


def _secrets(view: View, dice: Random) -> list[list[Face]]:
    """For each seat, every secret that it set."""
    secrets: list[list[Face]] = [[], []]
    for event in view.log:
        match event:
            case events.SetUp(seat, own):
                secrets[seat].append(own.secret if own else dice.choice(FACES))
            case events.Changed(seat, secret=secret):
                secrets[seat].append(secret or dice.choice(FACES))
            case events.Bumped(seat, found=Coins(secret=secret)) if secret:
                secrets[1 - seat][-1] = secret
            case events.Revealed():
                return [list(each) for each in event.secrets]
    return secrets
