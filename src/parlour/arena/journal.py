"""What each model was asked and said, written down at once so that nothing is paid for twice."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from parlour.arena import lines
from parlour.core.moves import Entry
from parlour.llm import Call


class Choice(Struct, frozen=True):
    """A line of a game's `.calls.jsonl`."""

    model: str
    seat: int | None
    view: str
    """A digest of what the seat had seen. Empty if these calls led to no choice in a game."""
    move: dict[str, Any] | None
    fell_back: bool
    calls: list[Call]
    move_number: int | None = None
    reasoning: str = ""
    belief: float | None = None


def by_move(journal: Path, entries: Sequence[Entry]) -> dict[int, Choice]:
    """The choices that a game's moves came from, by their numbers."""
    choices = [choice for choice in lines.recover(journal, Choice) if choice.move]
    if numbered := {choice.move_number: choice for choice in choices if choice.move_number}:
        return numbered
    # The first release numbered none, but wrote one down for each of a model's moves.
    of_seat: dict[int | None, list[Choice]] = defaultdict(list)
    for choice in choices:
        of_seat[choice.seat].append(choice)
    return {n: of_seat[seat].pop(0) for n, (seat, _) in enumerate(entries, 1) if of_seat[seat]}
