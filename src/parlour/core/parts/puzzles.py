"""Puzzles that one person solves, away from any table."""

from collections.abc import Sequence
from typing import Any, Protocol


class Puzzles(Protocol):
    """A puzzle is a struct with a `grade`, and its JSON form includes the answer.

    The game's `page/puzzle.html` draws it with the macros `board`, `hint` and `solution`, and its
    `page/puzzle.js` works the page.
    """

    GRADES: range
    """From the easiest."""
    ANSWER_SCHEMA: dict[str, Any]

    def make(self, seed: str, grade: int) -> Any:
        """The same puzzle from the same seed, on any machine."""

    def hint(self, puzzle: Any, notes: object) -> Any:
        """The next step for someone whose page holds `notes`. Raises `InvalidInput`."""

    def chain(self, puzzle: Any) -> Sequence[Any]:
        """Every step to the answer."""

    def is_right(self, puzzle: Any, answer: object) -> bool:
        """Raises `InvalidInput` for what does not fit `ANSWER_SCHEMA`."""

    def prompt(self, puzzle: Any) -> str:
        """The puzzle and its rules, for a language model."""
