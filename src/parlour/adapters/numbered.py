"""A game as research libraries want it: moves, observations and results, all as numbers."""

import operator
from collections.abc import Sequence
from typing import Any

from parlour.core.errors import InvalidInput
from parlour.core.game import Game, View
from parlour.core.moves import Menu, Move, Resign
from parlour.core.reading import shown
from parlour.core.referee import Referee

PLAYERS = ("player_0", "player_1")


class Numbered:
    """One game under one set of options."""

    def __init__(self, game: Game, options: object = None) -> None:
        if not (encoding := game.parts.encoding()):
            raise InvalidInput(f"{game.title} has no adapter: its moves are not numbered.")
        self.game = game
        self.encoding = encoding
        self.options = game.read_options(options)
        self.cooperative = self.encoding.mark(self.referee().view(None)) is not None
        self.moves = tuple(move for move in game.every_move if not isinstance(move, Resign))
        self.numbers = {move: number for number, move in enumerate(self.moves)}
        # By identity, which costs nothing to hash. The menu is kept so that its id stays its own.
        self._legal: dict[int, tuple[Menu[Move], tuple[int, ...]]] = {}

    def referee(self) -> Referee:
        return Referee(self.game, PLAYERS, self.options)

    def move(self, action: Any) -> Move:
        return pick(self.moves, action)

    def legal(self, menu: Menu[Move]) -> tuple[int, ...]:
        """The numbers of a menu's moves, ascending."""
        if id(menu) not in self._legal:
            numbers = sorted(self.numbers[move] for move in menu if move in self.numbers)
            self._legal[id(menu)] = menu, tuple(numbers)
        return self._legal[id(menu)][1]

    def rewards(self, referee: Referee) -> list[float]:
        """Nothing until the end. Then 1 and -1 if one seat won alone, or else a pair's mark."""
        outcome = referee.state.outcome
        if outcome and (mark := self.encoding.mark(referee.view(None))) is not None:
            return [mark, mark]
        winners = outcome.winners if outcome else ()
        lead = (0 in winners) - (1 in winners)
        return [float(lead), float(-lead)]

    def story(self, view: View) -> str:
        """What a seat has seen, and where that leaves it, in the game's own words."""
        wording = self.game.wording
        told = [wording.tell(event, view) for event in view.log]
        return "\n".join(told if view.outcome else [*told, wording.status(view)])


def pick(moves: Sequence[Move], action: Any) -> Move:
    try:
        if (number := operator.index(action)) >= 0:
            return moves[number]
    except (TypeError, IndexError):
        pass
    raise InvalidInput(f"There is no action {shown(action)}: they are 0 to {len(moves) - 1}.")
