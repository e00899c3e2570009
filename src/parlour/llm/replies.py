"""Reads the move in a model's reply. Prose is never searched for one."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from parlour.core.errors import IllegalMove
from parlour.core.game import Game
from parlour.core.moves import Menu, Move
from parlour.core.reading import read, read_json

_THOUGHTS = re.compile(r"\A<think>.*?</think>", re.DOTALL)
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


class _Reply(Struct):
    move: dict[str, Any] | None


def read_move(reply: str, game: Game, offered: Sequence[Move], may_pass: bool) -> Move | None:
    """Raises `InvalidInput` or `IllegalMove`, with a reason that the model can act on."""
    text = _THOUGHTS.sub("", reply.strip()).strip()
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    chosen = read(read_json(text, "Your reply"), _Reply, "Your reply").move
    if chosen is None:
        if may_pass:
            return None
        raise IllegalMove("You are awaited, so you cannot pass.")
    move = game.read_move(chosen)
    if objection := Menu(offered).objection(move):
        raise IllegalMove(objection)
    return move
