from random import Random

from parlour.core.bots import house_bot
from parlour.games import find
from parlour.terminal.person import Person


class Keyboard:
    """Types `lines` and then leaves. `screen` is all that was shown."""

    def __init__(self, game, lines):
        self.lines, self.screen = iter(lines), ""
        self.person = Person(game, house_bot(game, "random", 1), self.say, self.ask)
        self.dice = Random(1)

    def say(self, text):
        self.screen += f"{text}\n"

    def ask(self, prompt):
        self.say(prompt)
        for line in self.lines:
            return line
        raise EOFError


def typed(view, *lines):
    """The move that `lines` make, which must use them all."""
    keyboard = Keyboard(find(view.game), lines)
    move = keyboard.person.choose(view)
    assert list(keyboard.lines) == []
    return move


def screen(view, *lines):
    """What is shown in answer to `lines`, which must make no move."""
    keyboard = Keyboard(find(view.game), lines)
    try:
        move = keyboard.person.choose(view)
    except EOFError:
        return " ".join(keyboard.screen.split())
    raise AssertionError(f"{lines} made the move {move}")
