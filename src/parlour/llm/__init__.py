"""A language model in any seat, behind any OpenAI-compatible endpoint."""

import threading
from functools import partial

from msgspec.structs import replace

from parlour.core.bots import HOUSE_LEVEL, RemoteBot, Turn, house_bot
from parlour.core.game import Game, View
from parlour.core.moves import Menu
from parlour.llm.caller import BadReply, Caller, Unavailable
from parlour.llm.model import Model, read_models
from parlour.llm.prompts import Conditions, Prompter, forced, offered

__all__ = ["Model", "ModelBot", "read_models"]


class ModelBot(RemoteBot):
    """Among people, who are not kept waiting, the house moves whenever the model fails.

    In the arena only its own play counts. So there a bad reply gets a random move, which is never
    a lie, and an outage is waited out or raises `Unavailable`.
    """

    def __init__(
        self,
        model: Model,
        game: Game,
        seed: int | None = None,
        language: str = "English",
        *,
        stop: threading.Event | None = None,
        conditions: Conditions | None = None,
    ) -> None:
        """`seed` is the stand-in's, and `language` is named in English. The rest is the arena's."""
        self.game, self.caller = game, Caller(model, stop)
        self._in_arena = stop is not None
        conditions = conditions or Conditions(beliefs=False, language=language)
        self._prompter = partial(Prompter, game, model.settings, conditions)
        self._stand_in = house_bot(game, "random" if self._in_arena else HOUSE_LEVEL, seed)

    def take_turn(self, view: View) -> Turn:
        self.caller.calls = []  # a turn's own, for the arena to keep
        try:
            return self._ask(view)
        except (BadReply, Unavailable) as failure:
            if self._in_arena and isinstance(failure, Unavailable):
                raise
            choices = self._truthful(view) if self._in_arena else view
            return Turn(self._stand_in.choose(choices), fell_back=True)

    def _truthful(self, view: View) -> View:
        is_lie = self.game.parts.briefing().is_lie
        return replace(view, legal_moves=Menu(m for m in view.legal_moves if not is_lie(view, m)))

    def _ask(self, view: View) -> Turn:
        only = forced(self.game, view)
        if not offered(self.game, view):
            if view.seat in view.waiting_on:
                raise BadReply
            return Turn(None)
        if not self._in_arena and (redacted := self.game.parts.briefing().redacted(view)):
            turn = self.caller.ask(self._prompter().question(*redacted), once=True)
            return Turn(only or turn.move)
        return Turn(only) if only else self.caller.ask(self._prompter().question(view))
