"""A language model in one seat of one game."""

import threading
from functools import partial

from parlour.core.bots import HOUSE_LEVEL, RemoteBot, Turn, house_bot
from parlour.core.game import Game, View
from parlour.llm.caller import BadReply, Caller, Unavailable
from parlour.llm.model import Model
from parlour.llm.prompts import Prompter, forced, offered


class ModelBot(RemoteBot):
    """Among people, who are not kept waiting, the house moves whenever the model fails.

    In the arena only its own play counts. So there a bad reply gets a random move, and an outage
    is waited out or raises `Unavailable`.
    """

    def __init__(
        self,
        model: Model,
        game: Game,
        seed: int | None = None,
        language: str = "English",
        *,
        hang_up: threading.Event | None = None,
    ) -> None:
        """`seed` is the stand-in's, and `language` is named in English. The arena has `hang_up`."""
        self.caller = Caller(model, hang_up)
        self.game, self._in_arena = game, hang_up is not None
        self._prompter = partial(Prompter, game, model.settings, language, beliefs=self._in_arena)
        self._stand_in = house_bot(game, "random" if self._in_arena else HOUSE_LEVEL, seed)

    def take_turn(self, view: View) -> Turn:
        self.caller.calls = []
        try:
            return self._ask(view)
        except (BadReply, Unavailable) as failure:
            if self._in_arena and isinstance(failure, Unavailable):
                raise
            return Turn(self._stand_in.choose(view), fell_back=True)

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
