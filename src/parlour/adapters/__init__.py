"""The games as numbers or as text, for training and studying agents."""

from functools import cache
from typing import TYPE_CHECKING, Any

from parlour.core.errors import InvalidInput, shown
from parlour.core.game import Game, View
from parlour.core.moves import Move
from parlour.games import find

if TYPE_CHECKING:
    from parlour.adapters.numbered import Numbered

__all__ = ["move_for", "observe"]


def observe(view: View) -> dict[str, Any]:
    """A seat's `observation` and `action_mask`, as PettingZoo gives them."""
    if not isinstance(view, View):
        raise InvalidInput(f"An observation is made from a view, not from {shown(view)}.")
    if view.seat is None or view.log_from:
        raise InvalidInput("An observation needs a seat's view with its whole log.")
    numbered = _numbered(find(view.game))
    return numbered.observation(numbered.encoding.Observer(), view)


def move_for(game: str, action: int) -> Move:
    """The move with that number."""
    return _numbered(find(game)).move(action)


@cache
def _numbered(game: Game) -> "Numbered":
    from parlour.adapters.numbered import Numbered  # late, so that `text` needs no NumPy

    return Numbered(game)
