"""Forsooth's rules. A move is legal exactly when it is on the seat's menu."""

from functools import cache

from msgspec.structs import replace

from parlour.core.errors import IllegalMove
from parlour.core.events import Ended, Outcome, Resigned, Secret
from parlour.core.game import with_seat
from parlour.core.moves import Menu, Move, Resign
from parlour.games.forsooth import moves
from parlour.games.forsooth.events import Answered, Asked, Disclosed, Guessed, Revealed, SetUp
from parlour.games.forsooth.moves import GUESSES, INHABITANTS, QUESTIONS, Disclose, Setup
from parlour.games.forsooth.state import Options, State
from parlour.games.forsooth.text import wording


@cache
def _menu(*offered: Move) -> Menu[Move]:
    return Menu((*offered, Resign()))


_WAITING, _SETTING_UP, _ON_TURN = (_menu(), _menu(*moves.SETUPS), _menu(*QUESTIONS, *GUESSES))


def start(seats: int, options: Options) -> State:
    return State(options=options, waiting_on=(0, 1))


def answers(region: Setup, question: moves.Question) -> tuple[bool, ...]:
    """What the person asked may say: the queen the truth, the tax collector a lie."""
    speaker = region.homes.at(question.to)
    if speaker == "king":
        return (True, False)
    return (question.is_true(region) == (speaker == "queen"),)


def legal_moves(state: State, seat: int) -> Menu[Move]:
    if seat not in state.waiting_on:
        return _WAITING
    if state.question:
        return _menu(*map(moves.Answer, answers(state.region(seat), state.question)))
    if state.phase == "disclose":
        return _menu(*(Disclose(who) for who in INHABITANTS if who not in state.disclosed[seat]))
    return _SETTING_UP if state.phase == "setup" else _ON_TURN


def apply(state: State, seat: int, move: moves.AnyMove) -> State:
    if move not in legal_moves(state, seat):
        raise IllegalMove(wording.why_not(state, seat, move))
    state = replace(state, news=())
    match move:
        case moves.AskHome() | moves.AskWealth():
            asked = Asked(seat, move)
            return state.emit(asked, phase="answer", question=move, waiting_on=(1 - seat,))
        case moves.Answer():
            return _answer(state, seat, move.yes)
        case moves.Guess():
            return _guess(state, seat, move)
        case Disclose(who):
            disclosed = with_seat(state.disclosed, seat, state.disclosed[seat] | {who})
            event = Disclosed(seat, who, state.region(seat).homes.of(who))
            return _pass_turn(state.emit(event, disclosed=disclosed), to=1 - seat)
        case Setup():
            return _set_up(state, seat, move)
        case Resign():
            return _end(state.emit(Resigned(seat)), 1 - seat, "resigned")


def _set_up(state: State, seat: int, region: Setup) -> State:
    event = Secret((seat,), SetUp(seat, region), SetUp(seat))
    state = state.emit(event, regions=with_seat(state.regions, seat, region))
    if None in state.regions:
        return replace(state, waiting_on=(1 - seat,))
    return replace(state, phase="turn", waiting_on=(state.options.first,))


def _answer(state: State, seat: int, yes: bool) -> State:
    question, turn = state.question, state.turns + 1
    assert question is not None
    lies = state.lies if yes == question.is_true(state.region(seat)) else (*state.lies, turn)
    state = state.emit(Answered(seat, turn, question, yes), question=None, lies=lies)
    return _pass_turn(state, to=seat)


def _guess(state: State, seat: int, guess: moves.Guess) -> State:
    right = guess.coins == state.region(1 - seat).coins
    state = state.emit(Guessed(seat, guess.coins, right))
    if right:
        return _end(replace(state, turns=state.turns + 1), seat, "deduced")
    if len(state.disclosed[seat]) < len(INHABITANTS):
        return replace(state, phase="disclose")
    return _pass_turn(state, to=1 - seat)


def _pass_turn(state: State, to: int) -> State:
    state = replace(state, turns=state.turns + 1, phase="turn", waiting_on=(to,))
    return _end(state, None, "turn_limit") if state.turns == state.options.turn_limit else state


def _end(state: State, winner: int | None, reason: str) -> State:
    winners = () if winner is None else (winner,)
    outcome = Outcome(winners, (int(winner == 0), int(winner == 1)), reason)
    events = Revealed(state.regions, state.lies), Ended(outcome)
    return state.emit(*events, phase="over", waiting_on=(), question=None, outcome=outcome)
