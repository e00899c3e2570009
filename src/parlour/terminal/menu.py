"""A numbered menu, for a game that has no terminal of its own."""

from msgspec.structs import asdict, replace

from parlour.core.errors import InvalidInput
from parlour.core.game import Game, View
from parlour.core.moves import Move, Resign
from parlour.core.parts import Terminal
from parlour.core.spelling import Ask
from parlour.core.writing import to_json


def terminal_of(game: Game) -> Terminal:
    return game.parts.terminal() or _NumberedMenu(game)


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
