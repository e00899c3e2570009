"""Marks off whatever players wrote, so that it cannot pass for the referee's words."""

from functools import cache
from typing import TypeVar, cast

from msgspec import Struct, inspect
from msgspec.structs import asdict, replace

from parlour.core.game import Game

T = TypeVar("T")

_INNER_MARKS = str.maketrans("«»", "‹›")


def quote(words: str) -> str:
    """On one line, and with no way to close the quotation early."""
    return f"«{' '.join(words.translate(_INNER_MARKS).split())}»"


def quoted(value: T, game: Game) -> T:
    """A copy of an event or a view, with the players' names and words quoted."""
    return cast(T, _quoted(value, _written_fields(game)))


def tidy(text: str) -> str:
    """Drops the wording's own quotation marks from around ours."""
    return text.replace("“«", "«").replace("»”", "»")


def _quoted(value: object, written: frozenset[str], name: str = "") -> object:
    if isinstance(value, str) and value and name in written:
        return quote(value)
    if isinstance(value, tuple):
        return tuple(_quoted(item, written, name) for item in value)
    if isinstance(value, Struct):
        return replace(value, **{f: _quoted(v, written, f) for f, v in asdict(value).items()})
    return value


@cache
def _written_fields(game: Game) -> frozenset[str]:
    """Words enter a game only in its moves, and keep their field's name in events and views."""
    union = inspect.type_info(game.move_type)
    moves = cast(list[inspect.StructType], getattr(union, "types", [union]))
    names = (field.name for move in moves for field in move.fields if _holds_text(field.type))
    return frozenset(["players", *names])


def _holds_text(kind: inspect.Type) -> bool:
    match kind:
        case inspect.UnionType():
            return any(map(_holds_text, kind.types))
        case inspect.CollectionType():
            return _holds_text(kind.item_type)
    return isinstance(kind, inspect.StrType)
