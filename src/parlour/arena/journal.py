"""What each model was asked and said, written down at once so that nothing is paid for twice."""

import threading
from collections.abc import Iterable
from concurrent.futures import CancelledError
from pathlib import Path

from msgspec import Struct

from parlour.arena import keeping
from parlour.arena.plan import digest
from parlour.arena.results import Usage
from parlour.core.bots import Turn
from parlour.core.game import View
from parlour.core.writing import to_json
from parlour.llm import Model, ModelBot
from parlour.llm.caller import Unavailable
from parlour.llm.calls import Call


class Choice(Struct, frozen=True):
    """A line of a game's `.calls.jsonl`."""

    model: str
    seat: int | None
    view: str
    """A digest of what the seat had seen. Empty if these calls led to no choice in a game."""
    move: dict[str, object] | None
    fell_back: bool
    calls: list[Call]
    move_number: int | None = None
    reasoning: str = ""
    belief: float | None = None
    say: str = ""
    missed_belief: bool = False


class Journal:
    """The choices of one game's models, from this run and from any that was cut off."""

    def __init__(self, path: Path, models: dict[str, Model], stop: threading.Event) -> None:
        self.models, self.stop = models, stop
        self._path = path
        choices = keeping.recover(path, Choice)
        self._earlier = {choice.view: choice for choice in choices}
        self._made = [choice for choice in choices if not choice.view]

    def turn(self, bot: ModelBot, view: View, number: int) -> Turn:
        """Raises `Unavailable`, and can be asked again in a later run."""
        name, seat, seen = bot.caller.model.name, view.seat, digest(view)
        if choice := self._earlier.pop(seen, None):
            self._made.append(choice)
            move = bot.game.read_move(choice.move) if choice.move else None
            return Turn(move, choice.fell_back, choice.belief, choice.reasoning, choice.say)
        try:
            turn = bot.take_turn(view)
        except (Unavailable, CancelledError):
            self.note(Choice(name, seat, "", None, False, bot.caller.calls))
            raise
        made = name, seat, seen, to_json(turn.move), turn.fell_back, bot.caller.calls
        asked = bot.caller.model.settings.ask_belief and bot.game.parts.scoring().doubt(view)
        missed = bool(asked) and turn.belief is None and not turn.fell_back
        self.note(Choice(*made, number, turn.reasoning, turn.belief, turn.say, missed))
        return turn

    def note(self, choice: Choice) -> None:
        self._made.append(choice)
        if choice.calls:
            keeping.append(self._path, choice, durably=True)

    def of(self, seat: int) -> list[Choice]:
        return [choice for choice in self._made if choice.seat == seat]


def usage(choices: Iterable[Choice]) -> Usage:
    used = Usage()
    for choice in choices:
        chose = bool(choice.view and (choice.calls or choice.fell_back))
        used.add(Usage(chose, fallbacks=choice.fell_back, missed_beliefs=choice.missed_belief))
        for call in choice.calls:
            used.add(Usage(calls=1, tokens=call.tokens, seconds=call.seconds, cost=call.cost))
    return used
