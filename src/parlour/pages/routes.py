"""Every page's address, and the status that each kind of refusal is given."""

import logging

from parlour.core.errors import IllegalMove, InvalidInput, ParlourError
from parlour.core.messages import msg
from parlour.pages import decks, home, puzzles, replays, seats, table
from parlour.storage.protocol import Unavailable
from parlour.tables import checks

ROUTES = [
    *table.ROUTES,
    *decks.ROUTES,
    *home.ROUTES,
    *seats.ROUTES,
    *replays.ROUTES,
    *puzzles.ROUTES,
]

_STATUS: dict[type, int] = {
    checks.NoSeat: 401,
    checks.Forbidden: 403,
    checks.NotFound: 404,
    checks.NotNow: 409,
    IllegalMove: 409,
    checks.TooLarge: 413,
    InvalidInput: 422,
    checks.TooMany: 429,
    checks.Damaged: 503,
    Unavailable: 503,
}


def explain(error: Exception) -> tuple[int, str]:
    """Its status and message. A fault of ours is logged, without the path: that may be private."""
    if isinstance(error, ParlourError):
        statuses = (_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS)
        return next(statuses, 400), error.message
    logging.getLogger(__name__).error("A request failed.", exc_info=error)
    return 500, msg("Something went wrong in the parlour. The game is safe.")
