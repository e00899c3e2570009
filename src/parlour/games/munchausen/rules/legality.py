"""The conditions that moves must meet. Each gives a reason to refuse, or None."""

from collections.abc import Callable
from typing import Any

from parlour.core.errors import InvalidInput
from parlour.games.munchausen.moves import Challenge, Insult, Interrupt, Vote
from parlour.games.munchausen.rules import refusals
from parlour.games.munchausen.state import State

Condition = Callable[[State, int, Any], str | None]


def awaited(state: State, seat: int, move: object) -> str | None:
    if seat in state.waiting_on:
        return None
    return refusals.DONE_ALREADY.get(state.phase, refusals.NOT_YOURS)


def teller(state: State, seat: int, move: object) -> str | None:
    return None if seat == state.present_tale.teller else refusals.TELLER_ONLY


def listener(state: State, seat: int, move: object) -> str | None:
    return refusals.LISTENER_ONLY if seat == state.present_tale.teller else None


def coins_not_real(state: State, seat: int, move: object) -> str | None:
    return refusals.REAL_COINS if state.options.coins else None


def has_coin(state: State, seat: int, move: object) -> str | None:
    return None if state.purses[seat] else refusals.NO_COIN


def penniless(state: State, seat: int, move: object) -> str | None:
    return refusals.HAS_COINS if state.purses[seat] else None


def unaccompanied(state: State, seat: int, move: object) -> str | None:
    return refusals.ONE_COMPANION if state.present_tale.companion else None


def may_finish(state: State, seat: int, move: object) -> str | None:
    if state.options.telling == "spoken":
        return None
    if not state.present_tale.passages:
        return refusals.NO_PASSAGE
    return refusals.POINT_OWED if state.present_tale.points else None


def may_toast(state: State, seat: int, move: object) -> str | None:
    if seat in state.present_tale.toasted:
        return refusals.TOASTED
    return may_finish(state, seat, move) if state.options.toast == "ends" else None


def worded(state: State, seat: int, move: Interrupt) -> str | None:
    silent = state.options.telling == "written" and move.text is None
    return refusals.NO_WAGER_TEXT if silent else None


def first_reply(state: State, seat: int, move: object) -> str | None:
    return None if state.stake == 1 else refusals.FIRST_REPLY_ONLY


def may_quarrel(state: State, seat: int, move: Insult | Challenge) -> str | None:
    if move.target == seat:
        return refusals.ONESELF
    if move.target >= len(state.purses) or move.target in state.retired:
        return refusals.NOT_IN_COMPANY
    if state.wager and not (seat in (parties := state.parties) and move.target in parties):
        return refusals.PARTIES_ONLY
    return None


def fresh_insult(state: State, seat: int, move: Insult) -> str | None:
    return refusals.INSULT_STANDS if (move.target, seat) in state.grievances else None


def unappeased(state: State, seat: int, move: Challenge) -> str | None:
    pair = (seat, move.target)
    appeased = pair in state.apologies and pair not in state.grievances
    return refusals.APOLOGY_STANDS if appeased else None


def duellist(state: State, seat: int, move: object) -> str | None:
    return None if state.duel and seat in state.duel.seats else refusals.DUELLIST_ONLY


def may_arm(state: State, seat: int, move: object) -> str | None:
    duel = state.duel
    assert duel is not None
    late = duel.rounds or duel.armed[duel.seats.index(seat)] or seat not in state.waiting_on
    return refusals.TOO_LATE_TO_ARM if late else None


def require_count(state: State, seat: int, move: Vote) -> None:
    """A vote has the field `coins` just when they are real, and is otherwise malformed."""
    if state.options.coins and move.coins is None:
        raise InvalidInput(refusals.left_blank("coins"))
    if not state.options.coins and move.coins is not None:
        raise InvalidInput(refusals.COINS_ARE_COUNTED)


def for_candidate(state: State, seat: int, move: Vote) -> str | None:
    if move.target == seat:
        return refusals.OWN_TALE
    return None if move.target in state.candidates else refusals.NOT_CANDIDATE
