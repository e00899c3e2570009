"""Faspeel's rules. A move is legal exactly when it is on the seat's menu."""

from functools import cache

from msgspec.structs import replace

from parlour.core.errors import IllegalMove
from parlour.core.events import Ended, Event, Outcome, Resigned, Secret
from parlour.core.game import with_seat
from parlour.core.moves import Menu, Move, Resign
from parlour.games.faspeel import events, moves
from parlour.games.faspeel.moves import CHANGES, DIAGONAL, SETUPS, SQUARES, TURNED, Face, Square
from parlour.games.faspeel.state import Coins, Options, State
from parlour.games.faspeel.text import wording

_FACES: dict[str, Face] = {"h": "heads", "t": "tails"}


@cache
def _menu(*offered: Move) -> Menu[Move]:
    """Equal menus are one object, which is far quicker to look up."""
    return Menu((*offered, Resign()))


_WAITING, _SETTING_UP, _REARRANGING = _menu(), _menu(*SETUPS), _menu(*CHANGES)
_SHOWDOWN, _BUMP_ONLY = _menu(moves.Flip(), moves.Bump()), _menu(moves.Bump())


def start(seats: int, options: Options) -> State:
    return State(options=options, waiting_on=(0, 1))


def legal_moves(state: State, seat: int) -> Menu[Move]:
    if seat not in state.waiting_on:
        return _WAITING
    if state.quiet_turns == state.options.showdown:
        return _BUMP_ONLY if state.flipped_first else _SHOWDOWN
    if state.phase == "turn":
        must_wait = state.just_came_near and state.options.bump == "patient"
        return _on_turn(state.squares[seat], state.squares[1 - seat], must_wait)
    return _SETTING_UP if state.phase == "setup" else _REARRANGING


def asked(state: State, seat: int) -> tuple[Move, ...]:
    """The menu and not just the phase, since a showdown's flip leaves the same seat to move."""
    return legal_moves(state, seat).moves


@cache
def _on_turn(own: Square, other: Square, must_wait: bool) -> Menu[Move]:
    steps = [moves.Step(square) for square in SQUARES if square not in (own, other, DIAGONAL[own])]
    bumps = [] if other == DIAGONAL[own] or must_wait else [moves.Bump()]
    return _menu(*steps, moves.Flip(), *CHANGES, *bumps)


def apply(state: State, seat: int | None, move: moves.AnyMove) -> State:
    if seat is None:
        assert isinstance(move, moves.Toss)
        return _toss(replace(state, news=()), move)
    if move not in legal_moves(state, seat):
        raise IllegalMove(wording.why_not(state, seat, move))
    match move:
        case moves.Change():
            return _change(state, seat, move)
        case moves.Step():
            near = move.to != DIAGONAL[state.squares[1 - seat]]
            state = replace(state, squares=with_seat(state.squares, seat, move.to))
            return _pass_turn(state, seat, events.Stepped(seat, move.to), came_near=near)
        case moves.Flip():
            own = state.coins_of(seat)
            own = replace(own, show=TURNED[own.show])
            state = replace(state, coins=with_seat(state.coins, seat, own))
            if state.quiet_turns == state.options.showdown:
                return replace(state, news=(events.Flipped(seat, own.show),), flipped_first=True)
            return _pass_turn(state, seat, events.Flipped(seat, own.show))
        case moves.Bump():
            return _bump(state, seat)
        case moves.Setup():
            return _set_up(state, seat, move)
        case _:
            winners = (1 - seat,) if state.options.mode == "competitive" else ()
            return _end(replace(state, news=(Resigned(seat),)), winners, "resigned")


def _lay(state: State, seat: int, show: Face, move: moves.Setup | moves.Change) -> State:
    coins = with_seat(state.coins, seat, Coins(show, move.cover, move.side, move.secret))
    secrets = with_seat(state.secrets, seat, state.secrets[seat] + move.secret[0])
    return replace(state, coins=coins, secrets=secrets)


def _set_up(state: State, seat: int, setup: moves.Setup) -> State:
    event = Secret((seat,), events.SetUp(seat, setup), events.SetUp(seat))
    state = replace(_lay(state, seat, setup.show, setup), news=(event,))
    if None in state.coins:
        return replace(state, waiting_on=(1 - seat,))
    opened = events.Opened((state.coins_of(0).covered(), state.coins_of(1).covered()))
    return state.emit(opened, phase="turn", waiting_on=(state.options.first,))


def _change(state: State, seat: int, change: moves.Change) -> State:
    state = _lay(state, seat, state.coins_of(seat).show, change)
    message = seat, change.cover, change.side
    event = Secret((seat,), events.Changed(*message, change.secret), events.Changed(*message))
    if state.phase == "rearrange":
        return replace(state, news=(event,), phase="turn")
    return _pass_turn(state, seat, event)


def _pass_turn(state: State, seat: int, event: Event | Secret, came_near: bool = False) -> State:
    quiet = state.quiet_turns + 1
    state = replace(
        state, news=(event,), waiting_on=(1 - seat,), just_came_near=came_near, quiet_turns=quiet
    )
    return _end(state, (), "stalemate") if quiet == state.options.stalemate else state


def _bump(state: State, seat: int) -> State:
    corner = DIAGONAL[state.squares[1 - seat]]
    bumped = events.Bumped(seat, state.coins_of(seat).show, state.coins_of(1 - seat), corner)
    state = replace(
        state,
        news=(bumped,),
        squares=with_seat(state.squares, seat, corner),
        bumper=seat,
        just_came_near=False,
        flipped_first=False,
        quiet_turns=0,
        waiting_on=(),
    )
    return _score(state, (state.options.match_points,) * 2) if bumped.matched else state


def _toss(state: State, toss: moves.Toss) -> State:
    if toss.bumper == toss.bumped == "tails":
        gains = with_seat((0, 0), 1 - state.bumper, state.options.bumped_points)
    else:
        gains = with_seat((0, 0), state.bumper, state.options.bumper_points)
    return _score(state.emit(events.Tossed(state.bumper, toss.bumper, toss.bumped)), gains)


def _score(state: State, gains: tuple[int, ...]) -> State:
    scores = (state.scores[0] + gains[0], state.scores[1] + gains[1])
    state = state.emit(events.Scored(gains, scores), scores=scores)
    if max(scores) < state.options.target:
        return replace(state, phase="rearrange", waiting_on=(1 - state.bumper,))
    arrived = tuple(seat for seat in (0, 1) if scores[seat] >= state.options.target)
    alone = state.options.mode == "cooperative" and len(arrived) == 1
    return _end(state, () if alone else arrived, "target")


def _end(state: State, winners: tuple[int, ...], reason: str) -> State:
    outcome = Outcome(winners, state.scores, reason)
    revealed = events.Revealed(tuple(tuple(_FACES[c] for c in each) for each in state.secrets))
    return state.emit(revealed, Ended(outcome), phase="over", waiting_on=(), outcome=outcome)
