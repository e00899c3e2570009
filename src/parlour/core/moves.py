"""What every game's moves have in common, and the menu of those that are legal."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic, TypeVar, overload

from msgspec import Struct
from msgspec.structs import asdict

from parlour.core.messages import either

# A menu with more moves of one type than this names the type alone in JSON.
LONGEST_LISTING = 64


class Tagged(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    """Its JSON form is its fields and a `type`."""

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class Move(Tagged, frozen=True, forbid_unknown_fields=True):
    """What a seat, or chance, chooses to do."""


class Resign(Move, frozen=True, tag="resign"):
    """Give up the game."""


Entry = tuple[int | None, Move]
"""A move and the seat that made it. Chance has no seat."""


def is_blank(value: object) -> bool:
    """Whether a field of a legal move is left for the player to fill. Only "" must be."""
    return value in ("", None, ())


MoveT = TypeVar("MoveT", bound=Move, covariant=True)


class Menu(Sequence[MoveT], Generic[MoveT]):
    """The moves open to a seat. Games build their menus once and share them where they can."""

    def __init__(self, moves: Iterable[MoveT] = ()) -> None:
        self.moves = tuple(moves)

    def of(self, kind: str) -> Sequence[MoveT]:
        """The moves whose `type` is `kind`."""
        return self._by_type.get(kind, ())

    def objection(self, move: Move) -> str | None:
        """Why `move` is not one of these with its blanks filled, for those who hold only a view."""
        templates = [asdict(other) for other in self.of(move.type)]
        if not templates:
            kinds = [f"`{kind}`" for kind in self._by_type] or ["nothing"]
            return f"You cannot play `{move.type}` now; choose {either(kinds)}."
        for name, value in asdict(move).items():
            fitting = [each for each in templates if is_blank(each[name]) or each[name] == value]
            if not fitting:
                allowed = list(dict.fromkeys(str(each[name]) for each in templates))
                return f"`{name}` cannot be {value} now; choose {either(allowed)}."
            if all(each[name] == "" for each in fitting) and not (value or "").strip():
                return f"`{name}` cannot be left empty."
            templates = fitting
        return None

    @cached_property
    def abridged(self) -> list[object]:
        """The JSON form: Forsooth's 1,188 moves a turn would otherwise fill 90 KB."""
        counts = Counter(move.type for move in self.moves)
        listed = [move for move in self.moves if counts[move.type] <= LONGEST_LISTING]
        return [*({"type": kind} for kind in counts if counts[kind] > LONGEST_LISTING), *listed]

    @cached_property
    def _by_type(self) -> dict[str, list[MoveT]]:
        by_type: dict[str, list[MoveT]] = {}
        for move in self.moves:
            by_type.setdefault(move.type, []).append(move)
        return by_type

    @cached_property
    def _members(self) -> frozenset[MoveT]:
        return frozenset(self.moves)

    def __contains__(self, move: object) -> bool:
        return move in self._members

    @overload
    def __getitem__(self, index: int) -> MoveT: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[MoveT]: ...
    def __getitem__(self, index: int | slice) -> MoveT | Sequence[MoveT]:
        return self.moves[index]

    def __iter__(self) -> Iterator[MoveT]:
        return iter(self.moves)

    def __len__(self) -> int:
        return len(self.moves)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Menu) and self._members == other._members

    def __hash__(self) -> int:
        return hash(self._members)

    def __repr__(self) -> str:
        return f"Menu({self.abridged})"
