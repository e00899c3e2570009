"""Three games of truth and lies behind one referee.

Public are the names in `__all__`: here, in `client`, in the adapters and in each game's package.
"""

from collections.abc import Mapping, Sequence

from parlour.core import records as _records
from parlour.core.bots import Bot
from parlour.core.bots import house_bot as _house_bot
from parlour.core.data import to_json
from parlour.core.errors import IllegalMove, InvalidInput, ParlourError
from parlour.core.events import Outcome
from parlour.core.match import Match
from parlour.core.referee import Referee as _Referee
from parlour.games import find as _find

__all__ = [
    "Bot",
    "IllegalMove",
    "InvalidInput",
    "Match",
    "Outcome",
    "ParlourError",
    "bot",
    "load",
    "new",
    "to_json",
]


def new(
    game: str,
    players: Sequence[str],
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> Match:
    """A new match. `seed` fixes what is left to chance. Raises `InvalidInput`."""
    return Match(_Referee(_find(game), players, options), seed)


def load(record: object, seed: int | None = None) -> Match:
    """The match that `record` holds, with every move checked again. Raises `InvalidInput`."""
    return Match(_records.load(record, _find), seed)


def bot(game: str, level: str = "normal", seed: int | None = None) -> Bot:
    """One of the house's bots. Its `choose(view)` gives a move. Raises `InvalidInput`."""
    return _house_bot(_find(game), level, seed)
