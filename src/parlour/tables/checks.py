"""Who may ask what of a table, and why it refuses. Every request starts with such a check."""

from parlour.core.errors import ParlourError
from parlour.core.messages import refusal
from parlour.tables import limits
from parlour.tables.match import TableMatch
from parlour.tables.people import Person
from parlour.tables.table import Table

_FULL = refusal(
    "table_full",
    "This table has reached its limit. The game in hand can be finished; then open a new table.",
)
_OVERFLOWING = refusal(
    "table_overflowing", "This table is far past its limit, and takes only moves that end the game."
)


class NotFound(ParlourError):
    """There is no such table, match or link."""

    general_code = "not_found"


class NoSeat(ParlourError):
    """The caller has shown no token, or one that holds no seat here."""

    general_code = "no_seat"


class Forbidden(ParlourError):
    """It is not the caller's to do."""

    general_code = "forbidden"


class NotNow(ParlourError):
    """The step is not allowed as the table stands."""

    general_code = "not_now"


class TooLarge(ParlourError):
    """A request is over a size limit."""

    general_code = "too_large"


class TooMany(ParlourError):
    """A limit on a number or a rate is reached."""

    general_code = "too_many"


class Damaged(ParlourError):
    """A table's stored log does not replay."""

    general_code = "damaged"


class TooNew(Damaged):
    """A table's stored log holds an event from a later release."""

    general_code = "too_new"


def too_large(largest: int) -> TooLarge:
    return TooLarge.because(
        "too_large", "That is too large: the limit is {most:,} KB.", most=largest >> 10
    )


def require_seat(table: Table, key: str | None) -> Person:
    if key is None:
        raise NoSeat.because("no_token", "That needs a seat’s token.")
    if key not in table.keys:
        raise NoSeat.because("no_seat", "You have no seat at this table.")
    return table.keys[key]


def require_host(table: Table, key: str | None) -> Person:
    if not require_seat(table, key).shares_device_with(table.host):
        raise Forbidden.because(
            "not_host", "Only the host, {name}, may do that.", name=table.host.name
        )
    return table.host


def require_same_device(table: Table, key: str | None, person: int) -> Person:
    asker, other = require_seat(table, key), require_person(table, person)
    if not asker.shares_device_with(other):
        raise Forbidden.because("not_your_seat", "That seat is on another device.")
    return other


def require_lobby(table: Table) -> None:
    if table.match is not None:
        raise NotNow.because(
            "game_begun",
            "The game has begun. Seats can change when the table is back in the lobby.",
        )
    require_space(table)


def require_play(table: Table) -> TableMatch:
    if table.match is None:
        raise NotNow.because("game_not_begun", "The game has not begun.")
    if table.match.referee.state.outcome:
        raise NotNow.because("game_over", "The game is over.")
    return table.match


def require_finished(table: Table, number: int | None) -> TableMatch:
    """The match with a number, or else the latest, once its secrets may be told."""
    if number is not None and not 1 <= number <= max(len(table.series), 1):
        raise NotFound.because("no_such_match", "This table has no such match.")
    match = table.series[(number or 0) - 1] if table.series else None
    if match is None or not match.is_over:
        raise NotNow.because("game_not_over", "That game is not over yet.")
    return match


def require_space(table: Table) -> None:
    if table.version >= limits.MOST_EVENTS or table.size >= limits.MOST_BYTES:
        raise TooMany(_FULL)


def require_not_overflowing(table: Table) -> None:
    if table.version >= 2 * limits.MOST_EVENTS or table.size >= 2 * limits.MOST_BYTES:
        raise TooMany(_OVERFLOWING)


def require_person(table: Table, person: int) -> Person:
    found = table.people.get(person)
    if found is None or found not in table.seats:
        raise NotNow.because("person_gone", "They are no longer at the table.")
    return found
