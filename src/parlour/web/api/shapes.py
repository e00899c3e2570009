"""What the API reads and writes. The OpenAPI document is made from these."""

from typing import Any

from msgspec import Struct

from parlour.core.events import Outcome
from parlour.tables.bots.roster import Roster
from parlour.tables.people import Person
from parlour.tables.table import Status, Table


class Body(Struct, forbid_unknown_fields=True):
    pass


class NewTable(Body):
    """A table for `game`, with its maker in seat 0."""

    game: str
    name: str
    options: dict[str, Any] | None = None


class NewSeat(Body):
    """A person's `name`, or from the host a `bot` level."""

    name: str | None = None
    bot: str | None = None


class Hello(Body):
    """A socket's first message. With no token the caller is a watcher."""

    token: str | None = None


class Opened(Struct):
    """A new table, and its host's seat and token."""

    code: str
    seat: int
    token: str


class Seated(Struct, omit_defaults=True):
    """A seat, and for a person its token."""

    seat: int
    token: str | None = None


class Played(Struct):
    """The table's version once the move was in."""

    version: int


class Health(Struct):
    """The server can serve."""

    status: str


class Seat(Struct, gc=False):
    """`house_moves` counts the moves of this match that the house bot made for this seat."""

    seat: int
    name: str
    bot: str | None
    stand_in: bool
    house_moves: int


class Snapshot(Struct, gc=False):
    """A table, as one seat or a watcher may know it."""

    code: str
    game: str
    version: int
    status: Status
    match: int
    seats: list[Seat]
    you: int | None
    host: int | None
    decision: int | None
    waiting_on: tuple[int, ...]
    view: Any
    log_from: int
    outcome: Outcome | None


def snapshot(table: Table, roster: Roster, person: Person | None, log_from: int = 0) -> Snapshot:
    match, you = table.match, table.seat_of(person)
    view = match.referee.view(you, log_from) if match else None
    seats = [
        Seat(
            seat,
            each.name,
            each.bot and roster.level(table.game, each),
            each.stood_in,
            match.house_moves[seat] if match else 0,
        )
        for seat, each in enumerate(table.seats)
    ]
    return Snapshot(
        code=table.code,
        game=table.game.name,
        version=table.version,
        status=table.status,
        match=len(table.series),
        seats=seats,
        you=you,
        host=table.seat_of(table.host),
        decision=match.decisions[you] if match and you is not None else None,
        waiting_on=view.waiting_on if view else (),
        view=view,
        log_from=log_from,
        outcome=view.outcome if view else None,
    )
