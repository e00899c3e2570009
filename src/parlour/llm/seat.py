"""A model in a seat, with a house bot behind it."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from parlour.core.bots import house_bot
from parlour.core.errors import IllegalMove, ParlourError
from parlour.core.game import Game, View
from parlour.core.moves import Move, Resign
from parlour.llm import prompts, replies, schemas
from parlour.llm.calls import Call, Failure, Message
from parlour.llm.model import Model

CALLS_KEPT = 8  # more than one choice can make


class _Failed(Exception):
    """The model gave no move. `complaint` is set if telling it so might mend that."""

    def __init__(self, call: Call | None = None, complaint: str = "") -> None:
        self.call, self.complaint = call, complaint


class ModelBot:
    """Chooses for one seat, one choice at a time. It never raises for the model's fault."""

    def __init__(self, model: Model, game: Game, seed: int | None = None) -> None:
        """`seed` is for the house bot that stands behind the model."""
        self.fell_back = False
        """Whether the house bot made the latest choice."""
        self._model = model
        self._game = game
        self._briefing = prompts.briefing_of(game)
        self._house = house_bot(game, seed=seed)
        self._calls: deque[Call] = deque(maxlen=CALLS_KEPT)

    def choose(self, view: View) -> Move | None:
        """Blocks until there is a move, or None from a seat that is not awaited."""
        self.fell_back = False
        veiled = self._briefing.veil(view)
        shown = veiled or view
        offered = [move for move in self._briefing.offered(shown) if not isinstance(move, Resign)]
        if not offered and view.seat not in view.waiting_on:
            return None
        try:
            move = self._consult(shown, offered, once=veiled is not None)
        except _Failed:
            self.fell_back = True
            return self._house.choose(view)
        if veiled and move not in view.legal_moves:
            return next(forced for forced in offered if forced in view.legal_moves)
        return move

    def take_calls(self) -> list[Call]:
        """Hands over the latest requests, oldest first. Take them after each choice."""
        calls = list(self._calls)
        self._calls.clear()
        return calls

    def _consult(self, view: View, offered: Sequence[Move], once: bool) -> Move | None:
        if not offered:
            raise _Failed
        may_pass = view.seat not in view.waiting_on
        shapes = schemas.shapes(offered)
        prompt = prompts.write(self._game, view, shapes, self._model.settings)
        schema = schemas.reply(shapes, may_pass)
        try:
            return self._judge(self._call(prompt, schema, once), offered, may_pass)
        except _Failed as failed:
            if once or not failed.call:
                raise
            prompt = prompts.again(failed.call, failed.complaint)
        return self._judge(self._call(prompt, schema, once), offered, may_pass)

    def _call(self, prompt: tuple[Message, ...], schema: dict[str, Any], once: bool) -> Call:
        if not self._model.takes_schema:
            return self._send(prompt, None)
        call = self._send(prompt, schema)
        if once or not _may_dislike_schema(call):
            return call
        self._keep(call)
        call = self._send(prompt, None)
        if call.status == 200:  # or else the schema was not the trouble
            self._model.takes_schema = False
        return call

    def _send(self, prompt: tuple[Message, ...], schema: dict[str, Any] | None) -> Call:
        call = self._model.call(prompt, schema)
        if not isinstance(call, Call):
            self._model.count(call)
            raise _Failed
        return call

    def _judge(self, call: Call, offered: Sequence[Move], may_pass: bool) -> Move | None:
        if call.failure:
            self._keep(call)
            raise _Failed
        try:
            move = replies.read_move(call.reply, self._game, offered, may_pass)
        except ParlourError as error:
            failure: Failure = "illegal" if isinstance(error, IllegalMove) else "malformed"
            self._keep(replace(call, failure=failure))
            raise _Failed(call, str(error)) from None
        self._keep(call)
        return move

    def _keep(self, call: Call) -> None:
        self._calls.append(call)
        if call.failure:
            self._model.count(call.failure, call.status)


def _may_dislike_schema(call: Call) -> bool:
    """Servers agree on no one way to say so."""
    named = any(word in call.reply for word in ("response_format", "schema", "grammar"))
    return call.status in (400, 422) or (call.status in (500, 501) and named)
