"""A game's cards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from parlour.core.moves import Move


class Deck(Protocol):
    """The cards that a table deals, such as subjects. A host may bring their own."""

    LONGEST_CARD: int

    def built_in(self) -> Sequence[str]: ...

    def worded(self, text: str) -> str:
        """A built-in card as a message for the reader's language; any other text as it is."""

    def is_card(self, text: str) -> bool: ...

    def card_in(self, move: Move) -> str | None:
        """The card that a move uses up."""

    def with_card(self, move: Move, card: str) -> Move: ...
