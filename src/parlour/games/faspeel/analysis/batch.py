"""Many games of Faspeel at once, on arrays.

What a move does to the board, the coins and the scores is looked up in tables that the rules fill
in. Only when a game ends or a bump falls due is written again here. A seat's four coins are their
place in `SETUPS`.
"""

from functools import lru_cache
from itertools import product
from typing import Any, cast

import numpy as np
from msgspec.structs import astuple, replace
from numpy.typing import NDArray

from parlour.games.faspeel import rules
from parlour.games.faspeel.analysis.encoding import COIN_FLAGS, PHASE_FLAGS, RECALLED, SQUARE_FLAGS
from parlour.games.faspeel.events import Stepped
from parlour.games.faspeel.moves import EVERY_MOVE, SETUPS, TOSSES, AnyMove, Bump, Toss
from parlour.games.faspeel.state import Coins, Options, State, quiet_limit

Array = NDArray[Any]

_ACTIONS = cast(tuple[AnyMove, ...], EVERY_MOVE[:-1])  # all but resigning
_BUMP = _ACTIONS.index(Bump())
_COINS = [Coins(*astuple(setup)) for setup in SETUPS]
_FALLS_DUE = len(_ACTIONS)  # not an action, but it leads from board to board as they do
_FAR_OFF = 1000  # a showdown that exploring the boards never reaches
_UNSEEN = len(_COINS)
_SEEN = np.array([COIN_FLAGS[coins] for coins in (*_COINS, None)])
_COVERED = np.array([COIN_FLAGS[coins and coins.covered()] for coins in (*_COINS, None)])


class Games:
    def __init__(self, options: Options, size: int) -> None:
        self._options, self._rows = options, np.arange(size)
        # Under options that end no game, the rules can say what any move does.
        self._tables = _tabulate(replace(options, target=100, stalemate=None, showdown=_FAR_OFF))
        self.masks = self._tables.board_after[:, :_FALLS_DUE] >= 0
        self._board = np.zeros(size, np.intp)
        self._quiet = np.zeros(size, np.intp)
        self._coins = np.full((size, 2), _UNSEEN)
        self._scores = np.zeros((size, 2), np.intp)
        self._found = np.full((size, 2, RECALLED), _UNSEEN)

    def look(self) -> tuple[Array, Array, Array]:
        tables, board, options = self._tables, self._board, self._options
        seats = tables.seat[board]
        own = 2 * self._rows + seats  # its place among the seats of all the games
        other = own ^ 1
        coins, found = self._coins.ravel(), self._found.reshape(-1, RECALLED)
        progress = np.minimum(self._scores / options.target, 1).reshape(-1, 1)
        in_view = np.where(coins[own] == _UNSEEN, _UNSEEN, coins[other])
        blocks = [
            tables.heading.take(board, 0),
            self._quiet[:, None] / (quiet_limit(options) or np.inf),
        ]
        for stances, seat, laid in (
            (tables.stance[:, 0], own, _SEEN.take(coins[own], 0)),
            (tables.stance[:, 1], other, _COVERED.take(in_view, 0)),
        ):
            recalled = _SEEN.take(found.take(seat, 0), 0).reshape(len(board), -1)
            blocks += [stances.take(board, 0), laid, progress[seat], recalled]
        return seats, np.concatenate(blocks, axis=1, dtype=np.float32), board

    def play(self, actions: Array, dice: np.random.Generator) -> tuple[Array, Array]:
        tables, seats = self._tables, self._tables.seat[self._board]
        mover = self._rows, seats
        self._coins[mover] = tables.coins_after[self._coins[mover], actions]
        self._quiet += tables.is_turn[self._board]
        self._board = tables.board_after[self._board, actions]
        bumping = np.flatnonzero(actions == _BUMP)
        self._bump(bumping, seats[bumping], dice)
        if self._options.showdown:
            due = np.flatnonzero(self._quiet == self._options.showdown)
            self._board[due] = tables.board_after[self._board[due], _FALLS_DUE]

        arrived = self._scores >= self._options.target
        done = arrived[:, 0] | arrived[:, 1] | (self._quiet == (self._options.stalemate or -1))
        ended = np.flatnonzero(done)
        rewards = np.zeros(arrived.shape, np.float32)
        rewards[ended] = self._rewards(self._scores[ended])
        self._board[ended] = self._quiet[ended] = self._scores[ended] = 0
        self._coins[ended] = self._found[ended] = _UNSEEN
        return rewards, done

    def _bump(self, rows: Array, seats: Array, dice: np.random.Generator) -> None:
        bumper, bumped = (rows, seats), (rows, 1 - seats)
        tosses = dice.integers(len(TOSSES), size=len(rows))
        gains = self._tables.gains[self._coins[bumper], self._coins[bumped], tosses]
        self._scores[bumper] += gains[:, 0]
        self._scores[bumped] += gains[:, 1]
        self._found[bumped] = np.column_stack([self._coins[bumped], self._found[bumped][:, :-1]])
        self._quiet[rows] = 0

    def _rewards(self, scores: Array) -> Array:
        progress: Array = np.minimum(scores / self._options.target, 1)
        if self._options.mode == "cooperative":
            return np.minimum(progress, progress[:, ::-1])
        return np.floor(progress) - np.floor(progress[:, ::-1])


class _Tables:
    """A board is all that is public but the coins and the counts. Board 0 is the start."""

    def __init__(self, options: Options) -> None:
        boards, self.board_after = _explore(options)  # [board, action]: -1 if it is illegal
        self.seat = np.array([state.waiting_on[0] for state in boards])
        self.is_turn = np.array([state.phase == "turn" and not _is_due(state) for state in boards])
        self.heading = np.array([_heading(state) for state in boards])
        self.stance = np.array([_stances(state) for state in boards])
        near = State(options=options, phase="turn", waiting_on=(0,), squares=("nw", "ne"))
        self.coins_after, self.gains = _coins_after(near), _gains(near)


_tabulate = lru_cache(maxsize=16)(_Tables)


def _heading(state: State) -> list[bool]:
    """An observation's first flags."""
    own = state.waiting_on[0]
    return [own == 0, own == 1, *PHASE_FLAGS[state.phase], _stepped(state)]


def _stances(state: State) -> list[list[bool]]:
    """For the mover and then the other, the flags for being awaited and for the square."""
    seats = state.waiting_on[0], 1 - state.waiting_on[0]
    return [[seat in state.waiting_on, *SQUARE_FLAGS[state.squares[seat]]] for seat in seats]


def _explore(options: Options) -> tuple[list[State], Array]:
    """A state for each board that can be reached, and where each action leads."""
    boards = [rules.start(2, options)]
    numbers: dict[object, int] = {}
    leads = []
    for state in boards:  # which grows as it is read
        leads.append([-1] * (_FALLS_DUE + 1))
        due = {_FALLS_DUE: replace(state, quiet_turns=_FAR_OFF)} if state.phase == "turn" else {}
        for action, after in (_successors(state) | due).items():
            showdown = _is_due(after), after.flipped_first
            board = after.phase, after.waiting_on, after.squares, _stepped(after), showdown
            if board not in numbers:
                numbers[board] = len(boards)
                boards.append(after)
            leads[-1][action] = numbers[board]
    return boards, np.array(leads)


def _coins_after(near: State) -> Array:
    """By the mover's coins and its action."""
    table = np.tile(np.arange(_UNSEEN + 1)[:, None], len(_ACTIONS))
    for before, coins in enumerate((*_COINS, None)):
        state = replace(near, coins=(coins, coins)) if coins else rules.start(2, near.options)
        for action, after in _successors(state).items():
            table[before, action] = _COINS.index(after.coins_of(0))
    return table


def _gains(near: State) -> Array:
    """The points of the bumper and of the bumped, by the coins of each and the toss."""
    bumps = (rules.apply(replace(near, coins=pair), 0, Bump()) for pair in product(_COINS, _COINS))
    scores = [[_settled(state, toss).scores for toss in TOSSES] for state in bumps]
    return np.reshape(scores, (len(_COINS), len(_COINS), len(TOSSES), 2))


def _successors(state: State) -> dict[int, State]:
    seat = state.waiting_on[0]
    return {
        action: replace(_settled(rules.apply(state, seat, move), TOSSES[0]), scores=(0, 0))
        for action, move in enumerate(_ACTIONS)
        if move in rules.legal_moves(state, seat)
    }


def _settled(state: State, toss: Toss) -> State:
    return state if state.waiting_on else rules.apply(state, None, toss)


def _is_due(state: State) -> bool:
    return state.quiet_turns == _FAR_OFF


def _stepped(state: State) -> bool:
    return any(isinstance(event, Stepped) for event in state.news)
