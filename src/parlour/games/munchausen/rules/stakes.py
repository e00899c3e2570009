"""What a listener may stake a coin on: a wager, an objection, or a motion to cut a tale short."""

from msgspec.structs import replace

from parlour.games.munchausen import events, moves
from parlour.games.munchausen.rules import duels
from parlour.games.munchausen.rules.turns import end_tale, resume
from parlour.games.munchausen.state import Motion, State, Wager


def interrupt(state: State, seat: int, move: moves.Interrupt) -> State:
    event = events.Interrupted(seat, move.kind, move.text)
    return resume(state.pay(seat, 1).emit(event, wager=Wager(seat, move.kind, move.text)))


def raise_stake(state: State, seat: int, move: moves.Raise) -> State:
    return resume(state.pay(seat, 1).emit(events.Raised(seat, state.stake + 1, move.text)))


def concede(state: State, seat: int, move: moves.Concede) -> State:
    tale = state.present_tale
    if seat == tale.teller:
        tale = replace(tale, points=(*tale.points, state.wager))
    event = events.Conceded(seat, state.stake, seat == tale.teller, move.text)
    return resume(state.award_stake(seat).emit(event, wager=None, tale=tale))


def stand_firm(state: State, seat: int, move: moves.StandFirm) -> State:
    (other,) = set(state.parties) - {seat}
    return duels.begin(state.emit(events.StoodFirm(seat, move.text)), (seat, other))


def not_killed(state: State, seat: int, move: object) -> State:
    return resume(state.award_stake(seat).emit(events.Survived(*state.parties), wager=None))


def remind(state: State, seat: int, move: moves.Remind) -> State:
    company, teller = state.company(), state.present_tale.teller
    motion = Motion(move.subject, staked=(seat,), needed=(len(company) + 1) // 2)
    others = tuple(s for s in company if s not in (seat, teller) and state.purses[s])
    state = state.pay(seat, 1).emit(events.Reminded(seat, move.subject))
    return _count(state, motion, others)


def poll(state: State, seat: int, move: moves.Pledge | moves.Abstain) -> State:
    motion, pledged = state.motion, isinstance(move, moves.Pledge)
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
