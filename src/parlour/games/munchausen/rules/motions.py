"""Motions to cut a tale short."""

from msgspec.structs import replace

from parlour.games.munchausen import events
from parlour.games.munchausen.moves import Abstain, Pledge, Remind
from parlour.games.munchausen.rules.turns import end_tale, resume
from parlour.games.munchausen.state import Motion, State


def remind(state: State, seat: int, move: Remind) -> State:
    company, teller = state.company(), state.present_tale.teller
    motion = Motion(move.subject, staked=(seat,), needed=(len(company) + 1) // 2)
    others = tuple(s for s in company if s not in (seat, teller) and state.purses[s])
    state = state.pay(seat, 1).emit(events.Reminded(seat, move.subject))
    return _count(state, motion, others)


def poll(state: State, seat: int, move: Pledge | Abstain) -> State:
    motion, pledged = state.motion, isinstance(move, Pledge)
    assert motion is not None
    if pledged:
        state, motion = state.pay(seat, 1), replace(motion, staked=(*motion.staked, seat))
    undecided = tuple(other for other in state.waiting_on if other != seat)
    return _count(state.emit(events.Polled(seat, pledged)), motion, undecided)


def _count(state: State, motion: Motion, undecided: tuple[int, ...]) -> State:
    short = motion.needed - len(motion.staked)
    if 0 < short <= len(undecided):
        return replace(state, phase="motion", motion=motion, waiting_on=undecided)
    teller, carried = state.present_tale.teller, short <= 0
    state = state.emit(events.MotionSettled(teller, carried, state.stake), motion=None)
    if carried:
        return end_tale(state.award_stake(teller), "ousted", next_subject=motion.subject)
    return resume(replace(state, stake=0, pot_boy=state.pot_boy + state.stake))
