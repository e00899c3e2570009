"""Wagers and objections."""

from msgspec.structs import replace

from parlour.games.munchausen import events
from parlour.games.munchausen.moves import Concede, Interrupt, Raise, StandFirm
from parlour.games.munchausen.rules import duels
from parlour.games.munchausen.rules.turns import resume
from parlour.games.munchausen.state import State, Wager


def interrupt(state: State, seat: int, move: Interrupt) -> State:
    event = events.Interrupted(seat, move.kind, move.text)
    return resume(state.pay(seat, 1).emit(event, wager=Wager(seat, move.kind, move.text)))


def raise_stake(state: State, seat: int, move: Raise) -> State:
    return resume(state.pay(seat, 1).emit(events.Raised(seat, state.stake + 1, move.text)))


def concede(state: State, seat: int, move: Concede) -> State:
    tale = state.present_tale
    if seat == tale.teller:
        tale = replace(tale, points=(*tale.points, state.wager))
    event = events.Conceded(seat, state.stake, seat == tale.teller, move.text)
    return resume(state.award_stake(seat).emit(event, wager=None, tale=tale))


def stand_firm(state: State, seat: int, move: StandFirm) -> State:
    (other,) = set(state.parties) - {seat}
    return duels.begin(state.emit(events.StoodFirm(seat, move.text)), (seat, other))


def not_killed(state: State, seat: int, move: object) -> State:
    return resume(state.award_stake(seat).emit(events.Survived(*state.parties), wager=None))
