"""Insults, challenges and duels."""

from msgspec.structs import replace

from parlour.core.events import Secret
from parlour.core.game import with_seat
from parlour.games.munchausen import events
from parlour.games.munchausen.moves import Arm, Challenge, Hand, Insult, Shape
from parlour.games.munchausen.rules import turns
from parlour.games.munchausen.state import Duel, Pair, State

BEATS: dict[Shape, Shape] = {"knife": "paper", "paper": "stone", "stone": "knife"}
HANDS_TO_WIN = 2


def insult(state: State, seat: int, move: Insult) -> State:
    event = events.Insulted(seat, move.target, move.about, move.text)
    return state.emit(event, grievances=state.grievances | {(move.target, seat)})


def challenge(state: State, seat: int, move: Challenge) -> State:
    pair = (seat, move.target)
    state = state.emit(events.Challenged(*pair, move.text))
    if pair in state.grievances:
        return begin(state, pair)
    return replace(state, phase="challenged", challenge=pair, waiting_on=(move.target,))


def fight(state: State, seat: int, move: object) -> State:
    assert state.challenge is not None
    return begin(replace(state, challenge=None), state.challenge)


def apologise(state: State, seat: int, move: object) -> State:
    assert state.challenge is not None
    event, apologies = events.Apologised(seat, state.challenge[0]), {state.challenge}
    return turns.resume(state.emit(event, challenge=None, apologies=state.apologies | apologies))


def begin(state: State, seats: Pair) -> State:
    event = events.DuelBegun(seats, unsporting=state.tale is None)
    return state.emit(event, phase="duel", duel=Duel(seats), waiting_on=tuple(sorted(seats)))


def arm(state: State, seat: int, move: Arm) -> State:
    duel, side = _stance(state, seat)
    duel = replace(duel, armed=with_seat(duel.armed, side, True))
    return state.emit(events.Armed(seat, move.second, move.weapon), duel=duel)


def throw(state: State, seat: int, move: Hand) -> State:
    duel, side = _stance(state, seat)
    state = state.emit(Secret((seat,), events.Threw(seat, move.shape), events.Threw(seat)))
    first, second = hands = with_seat(duel.hands, side, move.shape)
    if first is None or second is None:
        return replace(state, duel=replace(duel, hands=hands), waiting_on=(duel.seats[1 - side],))
    wins = (duel.wins[0] + (BEATS[first] == second), duel.wins[1] + (BEATS[second] == first))
    winner = None if first == second else duel.seats[BEATS[second] == first]
    state = state.emit(events.HandsShown(duel.seats, (first, second), winner))
    if HANDS_TO_WIN in wins:
        return _retire(state, duel, loser=duel.seats[wins[0] == HANDS_TO_WIN], yielded=False)
    duel = replace(duel, wins=wins, rounds=duel.rounds + 1, hands=(None, None))
    return replace(state, duel=duel, waiting_on=tuple(sorted(duel.seats)))


def give_way(state: State, seat: int, move: object) -> State:
    return _retire(state, _stance(state, seat)[0], loser=seat, yielded=True)


def _stance(state: State, seat: int) -> tuple[Duel, int]:
    assert state.duel is not None
    return state.duel, state.duel.seats.index(seat)


def _retire(state: State, duel: Duel, loser: int, yielded: bool) -> State:
    (winner,) = set(duel.seats) - {loser}
    state = state.pay(loser, state.purses[loser])
    state = state.award_stake(winner).emit(
        events.DuelEnded(winner, loser, state.stake, yielded),
        retired=tuple(sorted((*state.retired, loser))),
        grievances=frozenset(pair for pair in state.grievances if loser not in pair),
        duel=None,
        wager=None,
    )
    teller_fell = state.tale is not None and state.tale.teller == loser
    if len(state.company()) == 1:
        state = turns.close_tale(state, "retired") if teller_fell else state
        return turns.end_game(state, "last_standing")
    return turns.end_tale(state, "retired") if teller_fell else turns.resume(state)
