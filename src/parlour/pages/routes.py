"""Every page's address, and the status that each kind of refusal is given."""

from parlour.core.errors import IllegalMove, InvalidInput, ParlourError
from parlour.pages import decks, home, puzzles, replays, seats, table
from parlour.storage.protocol import Unavailable
from parlour.tables import errors

ROUTES = [
    *table.ROUTES,
    *decks.ROUTES,
    *home.ROUTES,
    *seats.ROUTES,
    *replays.ROUTES,
    *puzzles.ROUTES,
]

_STATUS: dict[type, int] = {
    errors.NoSeat: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.NotNow: 409,
    IllegalMove: 409,
    errors.TooLarge: 413,
    InvalidInput: 422,
    errors.TooMany: 429,
    errors.Damaged: 503,
    Unavailable: 503,
}


def status_of(error: ParlourError) -> int:
    return next((_STATUS[kind] for kind in type(error).__mro__ if kind in _STATUS), 400)
