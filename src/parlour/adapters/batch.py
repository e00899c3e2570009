"""Thousands of games at once, on NumPy arrays."""

from random import Random

from parlour.adapters.numbered import Numbered
from parlour.core.data import checked_seed
from parlour.core.errors import IllegalMove, InvalidInput, needs_extra, shown
from parlour.games import find

with needs_extra("research"):
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Batch"]

LARGEST = 2**20


class Batch:
    """`size` games under the same options. Every step makes new arrays, so old ones may be kept."""

    seat: NDArray[np.intp]
    """Who is to move in each game."""
    observation: NDArray[np.float32]
    """That seat's, as in PettingZoo."""
    mask: NDArray[np.bool_]
    """Its legal actions."""

    def __init__(self, game: str, size: int, seed: int | None = None, **options: object) -> None:
        self._numbered = numbered = Numbered(find(game), options)
        is_whole = isinstance(size, int | np.integer) and not isinstance(size, bool)
        if not (is_whole and 0 < size <= LARGEST):
            raise InvalidInput(f"A batch holds 1 to {LARGEST:,} games, not {shown(size)}.")
        self._size = int(size)
        # By way of Random, since NumPy takes no negative seed and the rest of Parlour does.
        self._dice = np.random.default_rng(Random(checked_seed(seed)).getrandbits(128))
        if not (batch := numbered.game.parts.batch()):
            raise InvalidInput(f"{numbered.game.title} cannot be played in batches.")
        self._games = batch.Games(numbered.options, self._size)
        self._look()

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Plays one action in each game. Gives both seats' rewards, and which games ended.

        Those start afresh. Raises `IllegalMove` or `InvalidInput`, and changes no game, if any
        action is not in its mask.
        """
        rewards, done = self._games.play(self._require_legal(actions), self._dice)
        self._look()
        return rewards, done

    def _look(self) -> None:
        self.seat, self.observation, self._menus = self._games.look()
        self.mask = self._games.masks.take(self._menus, axis=0)

    def _require_legal(self, given: ArrayLike) -> NDArray[np.intp]:
        needed = f"A step needs {self._size:,} whole numbers, one a game"
        try:
            actions = np.asarray(given)
        except ValueError:
            raise InvalidInput(f"{needed}, not {shown(given)}.") from None
        if actions.shape != (self._size,) or actions.dtype.kind not in "iu":
            raise InvalidInput(f"{needed}, not {actions.dtype} of shape {actions.shape}.")
        for extreme in (actions.min(), actions.max()):
            self._numbered.move(int(extreme))
        actions = actions.astype(np.intp)
        if not (allowed := self._games.masks[self._menus, actions]).all():
            game = allowed.argmin()
            raise IllegalMove(f"Action {actions[game]} is not in the mask of game {game}.")
        return actions
