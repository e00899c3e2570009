"""Asks a model for its move."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from parlour.core.errors import IllegalMove
from parlour.core.game import Game, View
from parlour.core.moves import Menu, Move, Resign
from parlour.core.reading import read
from parlour.llm import prompts, schemas
from parlour.llm.caller import BadReply, Caller


class Answer(NamedTuple):
    move: Move | None
    reasoning: str = ""
    belief: float | None = None


class _Reply(Struct):
    move: dict[str, Any] | None
    # A slip in these two is no reason to lose a good move.
    reasoning: Any = ""
    belief: Any = None


class Player:
    def __init__(self, caller: Caller, game: Game, language: str = "English") -> None:
        self.briefing = prompts.briefing_of(game)
        self._caller, self._game, self._language = caller, game, language

    def offered(self, view: View) -> list[Move]:
        return [move for move in self.briefing.offered(view) if not isinstance(move, Resign)]

    def answer(
        self, view: View, *, position: str = "", doubt: str = "", once: bool = False
    ) -> Answer:
        """Raises `BadReply` or `Unavailable`.

        A `position` stands in for the briefing's. The model also says how likely a `doubt` is.
        """
        offered, may_pass = self.offered(view), view.seat not in view.waiting_on
        if not offered:
            if may_pass:
                return Answer(None)
            raise BadReply
        shapes, settings = schemas.shapes(offered), self._caller.model.settings
        prompt = (
            prompts.rules(self._game, view, settings, self._language),
            prompts.turn(self._game, view, shapes, settings, position, doubt),
        )
        schema = schemas.reply(shapes, may_pass, with_belief=bool(doubt))
        return self._caller.ask(prompt, schema, partial(self._read, offered, may_pass), once=once)

    def _read(self, offered: Sequence[Move], may_pass: bool, found: dict[str, Any]) -> Answer:
        reply: _Reply = read(found, _Reply, "Your reply")
        move = None if reply.move is None else self._game.read_move(reply.move)
        if move is None and not may_pass:
            raise IllegalMove("You are awaited, so you cannot pass.")
        if move is not None and (objection := Menu(offered).objection(move)):
            raise IllegalMove(objection)
        stated = type(reply.belief) in (int, float) and 0 <= reply.belief <= 1
        return Answer(move, str(reply.reasoning or ""), reply.belief if stated else None)
