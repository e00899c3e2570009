"""A game as research libraries want it: moves, observations and results, all as numbers."""

import operator
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Self, SupportsIndex

from parlour.adapters.sparring import require_encoding
from parlour.core.errors import InvalidInput, needs_extra, shown
from parlour.core.game import Game, View
from parlour.core.messages import either
from parlour.core.moves import Menu, Move, Resign
from parlour.core.parts import Observer
from parlour.core.referee import Referee

with needs_extra("research"):
    import numpy as np
    from numpy.typing import NDArray

PLAYERS = ("player_0", "player_1")
RENDER_MODES = ["ansi", "human"]


class Numbered:
    """One game under one set of options."""

    def __init__(self, game: Game, options: object = None) -> None:
        self.game = game
        self.encoding = require_encoding(game)
        self.options = game.read_options(options)
        self.cooperative = self.referee().mark() is not None
        self.moves = tuple(move for move in game.every_move if not isinstance(move, Resign))
        self.numbers = {move: number for number, move in enumerate(self.moves)}
        self._lookup = lru_cache(maxsize=64)(self._numbers_and_mask)

    def referee(self) -> Referee:
        return Referee(self.game, PLAYERS, self.options)

    def move(self, action: SupportsIndex) -> Move:
        return pick(self.moves, action)

    def legal(self, menu: Menu[Move]) -> list[int]:
        """The numbers of a menu's moves, ascending."""
        return self._lookup(menu)[0].copy()

    def mask(self, menu: Menu[Move]) -> NDArray[np.int8]:
        return self._lookup(menu)[1].copy()

    def observation(self, observer: Observer, view: View) -> dict[str, Any]:
        return {
            "observation": np.array(observer.observe(view), np.float32),
            "action_mask": self.mask(view.legal_moves),
        }

    def render(self, referee: Referee, mode: str | None) -> str | None:
        """The game as a watcher sees it, so with no secret until the end."""
        wording, view = self.game.wording, referee.view(None)
        told = [wording.tell(event, view) for event in view.log]
        text = "\n".join(told if view.outcome else [*told, wording.status(view)])
        if mode == "human":
            print(text)
        return text if mode == "ansi" else None

    def _numbers_and_mask(self, menu: Menu[Move]) -> tuple[list[int], NDArray[np.int8]]:
        actions = sorted(self.numbers[move] for move in menu if move in self.numbers)
        mask = np.zeros(len(self.moves), np.int8)
        mask[actions] = 1
        return actions, mask

    def __reduce__(self) -> tuple[object, ...]:
        return Numbered, (self.game, self.options)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it never changes, so the copies of a game share it


class Watch:
    """One seat's observations of one game. Each reads only the events since the last."""

    def __init__(self, numbered: Numbered, seat: int) -> None:
        self._numbered, self._seat = numbered, seat
        self._observer, self._read = numbered.encoding.Observer(), 0

    def observe(self, referee: Referee) -> dict[str, Any]:
        view, self._read = referee.view(self._seat, self._read), referee.log_length
        return self._numbered.observation(self._observer, view)


def require_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InvalidInput(f"There is no render mode {shown(mode)}; choose {either(RENDER_MODES)}.")
    return mode


def pick(moves: Sequence[Move], action: SupportsIndex) -> Move:
    try:
        if (number := operator.index(action)) >= 0:
            return moves[number]
    except (TypeError, IndexError):
        pass
    raise InvalidInput(f"There is no action {shown(action)}: they are 0 to {len(moves) - 1}.")
