"""A model in the arena, where nobody waits or watches the clock, and only its own play counts."""

import threading
from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path

from parlour.arena import lines
from parlour.arena.journal import Choice
from parlour.arena.plan import Plan, digest
from parlour.arena.results import Usage
from parlour.core.bots import house_bot
from parlour.core.game import Game, View
from parlour.core.writing import to_json
from parlour.llm import BadReply, Caller, Model, Unavailable
from parlour.llm.player import Answer, Player


class Switchboard:
    """All the run's calls pass through here, so a model's limits hold for the run as a whole."""

    def __init__(self, models: Mapping[str, Model], journals: Iterable[Path]) -> None:
        self.models = models
        self.closed = threading.Event()
        # A seat that waited its turn inside the model would be refused as busy.
        self.turns = {n: threading.Semaphore(m.settings.concurrency) for n, m in models.items()}
        spent: Counter[str] = Counter()
        for journal in journals:
            for choice in lines.recover(journal, Choice):
                spent[choice.model] += len(choice.calls)
        for name, model in models.items():
            cap = model.settings.max_calls
            model.calls = spent[name] if cap is None else min(spent[name], cap)


def try_out(model: Model, plan: Plan, journal: Path) -> None:
    """Asks for a first move, and throws it away. Raises `Unavailable`."""
    referee, caller = plan.rehearsal(), Caller(model, patient=True)
    try:
        with suppress(BadReply):
            Player(caller, plan.game).answer(referee.view(referee.state.waiting_on[0]))
    finally:
        lines.append(journal, Choice(model.name, None, "", None, False, caller.calls), durably=True)


class ModelSeat:
    def __init__(
        self, board: Switchboard, game: Game, journal: Path, model: str, seat: int, seed: int
    ) -> None:
        self._board, self._journal, self._model = board, journal, model
        self._caller = Caller(board.models[model], patient=True, hang_up=board.closed)
        self._player = Player(self._caller, game)
        self._random = house_bot(game, "random", seed)
        self.usage = Usage()
        self.prompt = ""
        """A digest of its system prompt."""
        self.served_by: set[str] = set()
        self._earlier: dict[str, Choice] = {}
        for choice in lines.recover(journal, Choice):
            if choice.view:
                self._earlier[choice.view] = choice
            elif choice.seat == seat:
                self._count(choice)

    def choose(self, view: View, move_number: int, doubt: str) -> Choice:
        """Raises `Unavailable`, and can be asked again in a later run."""
        seen = digest(view)
        choice = self._earlier.pop(seen, None) or self._consult(view, seen, move_number, doubt)
        self._count(choice)
        return choice

    def _consult(self, view: View, seen: str, move_number: int, doubt: str) -> Choice:
        self._caller.calls, fell_back = [], False
        try:
            answer = self._answer(view, doubt)
        except BadReply:
            answer, fell_back = Answer(self._random.choose(view)), True
        except (Unavailable, CancelledError):
            self._write(Choice(self._model, view.seat, "", None, False, self._caller.calls))
            raise
        made = self._model, view.seat, seen, to_json(answer.move), fell_back, self._caller.calls
        return self._write(Choice(*made, move_number, answer.reasoning, answer.belief))

    def _answer(self, view: View, doubt: str) -> Answer:
        # Among people it would be asked even so, lest its speed show that it had no choice.
        if self._player.briefing.veil(view) and len(offered := self._player.offered(view)) == 1:
            return Answer(offered[0])
        with self._board.turns[self._model]:
            if self._board.closed.is_set():
                raise CancelledError
            return self._player.answer(view, doubt=doubt)

    def _write(self, choice: Choice) -> Choice:
        if choice.calls:
            lines.append(self._journal, choice, durably=True)
        return choice

    def _count(self, choice: Choice) -> None:
        chose = bool(choice.view and (choice.calls or choice.fell_back))
        self.usage.add(Usage(choices=chose, fallbacks=choice.fell_back))
        for call in choice.calls:
            self.usage.add(Usage(calls=1, tokens=call.tokens, seconds=call.seconds, cost=call.cost))
            self.prompt = digest(call.prompt[0].content)
            self.served_by |= {call.served_by} - {""}
