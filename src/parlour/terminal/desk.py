"""What the terminal needs of a game, and a numbered menu for one that offers nothing."""

from typing import Any, Protocol

from msgspec.structs import asdict, replace

from parlour.core.errors import InvalidInput
from parlour.core.game import Game, View
from parlour.core.moves import Move, Resign
from parlour.core.spelling import Ask
from parlour.core.writing import to_json


class Desk(Protocol):
    """A game's `terminal` module."""

    def board(self, view: Any) -> str:
        """A drawing of the position, at most 79 columns wide."""

    def guide(self, view: Any) -> str:
        """What may be typed now."""

    def interpret(self, line: str, view: Any, ask: Ask) -> Move | None:
        """The move that `line` means, or raises `InvalidInput`. It may `ask` for what is missing.

        It need not be legal: the referee says why not. None leaves the choice to the house.
        """


def desk_of(game: Game) -> Desk:
    desk: Desk = game.part("terminal") or _NumberedMenu(game)
    return desk


class _NumberedMenu:
    def __init__(self, game: Game) -> None:
        self._label = game.wording.label

    def board(self, view: View) -> str:
        own = {k: v for k, v in to_json(view).items() if k not in View.__struct_fields__}
        return "\n".join(f"{name}: {value}" for name, value in own.items() if name != "options")

    def guide(self, view: View) -> str:
        menu = _numbered(view).items()
        return "\n".join(f"  {number}  {self._label(move, view)}" for number, move in menu)

    def interpret(self, line: str, view: View, ask: Ask) -> Move:
        menu = _numbered(view)
        if line not in menu:
            raise InvalidInput(f"Type a number from 1 to {len(menu)}.")
        blanks = [name for name, value in asdict(menu[line]).items() if value == ""]
        return replace(menu[line], **{name: ask(f"{name.capitalize()}?") for name in blanks})


def _numbered(view: View) -> dict[str, Move]:
    moves = (move for move in view.legal_moves if not isinstance(move, Resign))
    return {str(number): move for number, move in enumerate(moves, 1)}
