"""Reads the move in a model's reply. Prose is never searched for one."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from parlour.core.errors import IllegalMove
from parlour.core.game import Game
from parlour.core.moves import Move
from parlour.core.reading import either, read, read_json
from parlour.llm.schemas import is_blank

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
    check_offered(move, offered)
    return move


def check_offered(move: Move, offered: Sequence[Move]) -> None:
    """Raises `IllegalMove` unless `move` is one of those offered, with any blanks filled."""
    templates = [asdict(other) for other in offered if other.type == move.type]
    if not templates:
        kinds = list(dict.fromkeys(f"`{other.type}`" for other in offered))
        raise IllegalMove(f"You cannot play `{move.type}` now; choose {either(kinds)}.")
    for name, value in asdict(move).items():
        fitting = [each for each in templates if is_blank(each[name]) or each[name] == value]
        if not fitting:
            allowed = list(dict.fromkeys(str(each[name]) for each in templates))
            raise IllegalMove(f"`{name}` cannot be {value} now; choose {either(allowed)}.")
        if all(each[name] == "" for each in fitting) and not (value or "").strip():
            raise IllegalMove(f"`{name}` cannot be left empty.")
        templates = fitting
