"""Pairs of games that differ only in one seat's secrets, as numbered actions."""

from random import Random

from msgspec.structs import replace

from parlour import IllegalMove
from parlour.adapters.numbered import Numbered
from parlour.games import faspeel, find, forsooth
from parlour.games.faspeel.moves import TURNED
from parlour.games.forsooth.moves import SETUPS

VARIANTS = [
    ("forsooth", {"turn_limit": 30}),
    ("faspeel", {"target": 4}),
    ("faspeel", {"target": 4, "mode": "cooperative", "bump": "patient", "first": 1}),
]


def twins(name, options, owner, seed):
    """Two lists of (seat, move) that the other seat cannot tell apart, and which stop short of
    the end. They are found by trial on the referee, with no help from the code under test."""
    numbered, dice = Numbered(find(name), options), Random(seed)
    referee = numbered.referee()
    while referee.state.waiting_on and len(referee.entries) < 8 + 4 * seed:
        seat = referee.state.waiting_on[0]
        referee.play(
            seat, numbered.move(dice.choice(numbered.legal(referee.legal_moves(seat)))), dice
        )
    first = referee.entries[: -2 if referee.state.outcome else None]
    second = list(first)
    for at, (seat, move) in enumerate(first):
        for other in _look_alikes(move, dice) if seat == owner else ():
            trial = [*second[:at], (seat, other), *second[at + 1 :]]
            if _seen(numbered, trial, 1 - owner) == _seen(numbered, first, 1 - owner):
                second = trial
                break
    return numbered, first, second


def _look_alikes(move, dice):
    if isinstance(move, faspeel.Setup | faspeel.Change):
        return [replace(move, secret=TURNED[move.secret])]
    if isinstance(move, forsooth.Setup):
        return [setup for setup in dice.sample(SETUPS, len(SETUPS)) if setup != move]
    return []


def _seen(numbered, entries, outsider):
    referee = numbered.referee()
    for seat, move in entries:
        try:
            referee.enter(seat, move)
        except IllegalMove:
            return None
    return list(referee.view(outsider).log)
