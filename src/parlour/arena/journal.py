"""A model's seat, whose every choice is written down at once so that none is paid for twice."""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from msgspec import Struct

from parlour.arena import lines
from parlour.arena.plan import Entrant, digest
from parlour.arena.results import Usage
from parlour.core.game import Game, View
from parlour.core.writing import to_json
from parlour.llm import Call, Model, ModelBot


class Choice(Struct, frozen=True):
    """A line of a game's `.calls.jsonl`."""

    model: str
    seat: int | None
    view: str
    """A digest of what the seat had seen."""
    move: dict[str, Any] | None
    fell_back: bool
    calls: list[Call]


class Switchboard:
    """All the run's calls pass through here, so a model's limits hold for the run as a whole."""

    def __init__(self, models: Mapping[str, Model], journals: Iterable[Path]) -> None:
        self.models = models
        self.closed = threading.Event()
        # A seat that waited its turn inside the model would be refused as busy, and fall back.
        self.turns = {n: threading.Semaphore(m.settings.concurrency) for n, m in models.items()}
        spent: Counter[str] = Counter()
        for journal in journals:
            for choice in lines.recover(journal, Choice):
                spent[choice.model] += len(choice.calls)
        for name, model in models.items():
            cap = model.settings.max_calls
            model.calls = spent[name] if cap is None else min(spent[name], cap)


class ModelSeat:
    def __init__(
        self, board: Switchboard, game: Game, journal: Path, entrant: Entrant, seed: int
    ) -> None:
        self._board, self._journal, self._model = board, journal, entrant.source
        self._bot = ModelBot(board.models[entrant.source], game, seed)
        self._earlier = {choice.view: choice for choice in lines.recover(journal, Choice)}
        self.fell_back = False
        self.usage = Usage()

    def choose(self, view: View) -> dict[str, Any] | None:
        seen = digest(view)
        choice = self._earlier.pop(seen, None) or self._consult(view, seen)
        self.fell_back = choice.fell_back
        self.usage.choices += bool(choice.calls or choice.fell_back)
        self.usage.fallbacks += choice.fell_back
        self.usage.calls += len(choice.calls)
        self.usage.tokens += sum(call.tokens for call in choice.calls)
        self.usage.seconds += sum(call.seconds for call in choice.calls)
        return choice.move

    def _consult(self, view: View, seen: str) -> Choice:
        with self._board.turns[self._model]:
            if self._board.closed.is_set():
                raise CancelledError
            move = to_json(self._bot.choose(view))
        calls = self._bot.calls[:]
        self._bot.calls.clear()
        choice = Choice(self._model, view.seat, seen, move, self._bot.fell_back, calls)
        lines.append(self._journal, choice, durably=bool(calls))
        return choice
