"""The person at the keyboard: what they are shown, and what they mean."""

import shutil
import textwrap
from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import asdict, replace

from parlour.core.bots import Bot
from parlour.core.data import to_json
from parlour.core.errors import InvalidInput
from parlour.core.events import Event
from parlour.core.game import Game, View
from parlour.core.moves import Move, Resign
from parlour.core.spelling import Ask
from parlour.llm.prompts import explained

WIDEST = 100

_EXPLAINING = ("help", "board", "log", "rules")
_RESTARTING = ("back", "hint", "resign")

HELP = """\
At any prompt:
  hint    what the house bot would do in your place
  board   the board again
  log     the whole game so far
  rules   the rules
  back    drop a move that is half made
  quit    save and leave, as does Ctrl-C"""


class _Restart(Exception):
    """A move was dropped half made. Its text is the word that was typed in its place."""


class Person:
    """`say` and `ask` must make text safe to print. Leaving raises EOFError."""

    def __init__(self, game: Game, adviser: Bot, say: Callable[[str], None], ask: Ask) -> None:
        self._game, self._adviser = game, adviser
        self._terminal = game.parts.terminal() or _NumberedMenu(game)
        self._say, self._ask = say, ask
        self._last_shown = {"board": "", "guide": ""}

    def show(self, text: str) -> None:
        """Only the first line starts at the margin, so nobody's words can pose as an event."""
        width = max(20, min(WIDEST, shutil.get_terminal_size().columns - 1))
        wrapper = textwrap.TextWrapper(width, subsequent_indent="  ", break_on_hyphens=False)
        for line in text.splitlines():
            self._say(wrapper.fill(line))
            wrapper.initial_indent = "  "

    def show_events(self, events: Iterable[Event], view: View) -> None:
        for event in events:
            self.show(self._game.wording.tell(event, view))

    def show_board(self, view: View) -> None:
        self._show_if_new("board", f"\n{self._terminal.board(_on_one_line(view))}\n")

    def choose(self, view: View) -> Move | None:
        """Asks until there is a move, or a pass from a seat that is not awaited."""
        view, awaited = _on_one_line(view), view.seat in view.waiting_on
        if awaited:  # a listener has the tale to read
            self.show_board(view)
            self.show(self._game.wording.status(view))
        self._show_if_new("guide", self._terminal.guide(view))
        while True:
            line = self._ask("> " if awaited else "(Enter to go on) > ").strip()
            if not line and not awaited:
                return None
            try:
                if move := self._read(line, view):
                    return move
            except InvalidInput as error:
                self.show(f"{error} (Type help for more.)")

    def _show_if_new(self, part: str, text: str) -> None:
        if text != self._last_shown[part]:
            self._say(text)
        self._last_shown[part] = text

    def _read(self, line: str, view: View) -> Move | None:
        """None if the person is to be asked again."""
        try:
            match word := _command_in(line):
                case None:
                    move = self._terminal.interpret(line, view, partial(self._follow_up, view))
                    return move or self._adviser.choose(view)
                case "hint":
                    return self._hint(view)
                case "resign" if Resign() in view.legal_moves:
                    return Resign() if self._agrees(view, "Give up the game?") else None
                case "resign":
                    self.show("Nobody resigns from this game, but you can type quit.")
                case _:
                    self._explain(word, view)
        except _Restart as restart:
            return self._read(str(restart), view)
        return None

    def _follow_up(self, view: View, question: str) -> str:
        *preamble, last = question.split("\n")
        for line in preamble:
            self.show(line)
        while word := _command_in(answer := self._ask(f"{last} ").strip()):
            if word in _RESTARTING:
                raise _Restart(word)
            self._explain(word, view)
        return answer

    def _explain(self, word: str, view: View) -> None:
        match word:
            case "board":
                self._say(self._terminal.board(view))
            case "log":
                self.show_events(view.log, view)
            case "rules":
                for paragraph in explained(self._game, view).split("\n\n"):
                    self.show(paragraph)
            case "help":
                resign = "\n  resign  give up the game" * (Resign() in view.legal_moves)
                self._say(f"{self._terminal.guide(view)}\n{HELP}{resign}")

    def _hint(self, view: View) -> Move | None:
        move: Move | None = self._adviser.choose(view)
        if move is None:
            self.show("The house would only listen.")
            return None
        label = self._game.wording.label(move, view)
        # Every text of a template is the player's own; in a fixed move the label has said it all.
        texts = [] if move in view.legal_moves else asdict(move).values()
        words = (f"“{text}”" for text in texts if isinstance(text, str))
        self.show("\n".join([f"The house suggests: {label}", *words]))
        return move if self._agrees(view, "Play it?") else None

    def _agrees(self, view: View, question: str) -> bool:
        return self._follow_up(view, f"{question} (yes/no)").casefold() in ("y", "yes")


def _command_in(line: str) -> str | None:
    word = line.casefold().removeprefix("/")
    if word in ("quit", "exit"):
        raise EOFError
    if word == "?":
        return "help"
    return word if word in _EXPLAINING + _RESTARTING else None


def _on_one_line(view: View) -> View:
    """A line break in a name would tear the board."""
    return replace(view, players=tuple(" ".join(name.split()) for name in view.players))


class _NumberedMenu:
    """For a game that has no terminal of its own."""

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
