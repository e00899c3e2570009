"""What each model was asked and said, written down at once so that nothing is paid for twice."""

from collections.abc import Iterable, Mapping
from concurrent.futures import CancelledError
from pathlib import Path
from threading import Event

from msgspec import Struct
from msgspec.structs import replace

from parlour.arena import files
from parlour.arena.plan import Plan, digest
from parlour.arena.results import Usage
from parlour.core.bots import Turn
from parlour.core.data import to_json
from parlour.core.game import View
from parlour.llm import Model, ModelBot
from parlour.llm.caller import Unavailable
from parlour.llm.calls import Call
from parlour.llm.prompts import Aside, Conditions


class Choice(Struct, frozen=True):
    """A line of a journal."""

    model: str
    seat: int | None
    calls: list[Call]
    view: str = ""
    """A digest of what the seat had seen. Empty if these calls led to no choice in a game."""
    move: dict[str, object] | None = None
    move_number: int | None = None
    fell_back: bool = False
    belief: float | None = None
    reasoning: str = ""
    say: str = ""
    missed_belief: bool = False


class Journal:
    """The choices of one game's models, from this run and from any that was cut off."""

    def __init__(self, path: Path, plan: Plan, models: Mapping[str, Model], stop: Event) -> None:
        self._path, self._plan, self._models, self._stop = path, plan, models, stop
        choices = files.recover(path, Choice)
        self._earlier = {choice.view: choice for choice in choices}
        self._made = [choice for choice in choices if not choice.view]

    def bot(self, name: str, seed: int | None, asides: Mapping[int, Aside]) -> ModelBot:
        model, conditions = self._models[name], Conditions(self._plan.talk, asides)
        return ModelBot(model, self._plan.game, seed, stop=self._stop, conditions=conditions)

    def turn(self, bot: ModelBot, view: View, number: int) -> Turn:
        """Raises `Unavailable`, and can be asked again in a later run."""
        game, model, seen = self._plan.game, bot.caller.model, digest(view)
        if choice := self._earlier.pop(seen, None):
            self._made.append(choice)
            move = game.read_move(choice.move) if choice.move else None
            return Turn(move, choice.fell_back, choice.belief, choice.reasoning, choice.say)
        try:
            turn = bot.take_turn(view)
        except (Unavailable, CancelledError):
            self.note(Choice(model.name, view.seat, bot.caller.calls))
            raise
        asked = model.settings.ask_belief and bool(game.parts.scoring().doubt(view))
        missed = asked and turn.belief is None and not turn.fell_back
        asking = Choice(model.name, view.seat, bot.caller.calls, seen, move_number=number)
        answer = turn._asdict() | {"move": to_json(turn.move), "missed_belief": missed}
        self.note(replace(asking, **answer))
        return turn

    def note(self, choice: Choice) -> None:
        self._made.append(choice)
        if choice.calls:
            files.append(self._path, choice, durably=True)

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
