"""The tables at which a browser sits, as its home page lists them."""

from contextlib import suppress

from msgspec import Struct

from parlour.core.errors import ParlourError
from parlour.core.messages import msg
from parlour.pages.calls import Call
from parlour.tables.people import Person
from parlour.tables.table import Table

MOST_READ = 200
MOST_LISTED = 20  # but every table that wants its visitor is listed
MOST_NAMED = 3


class Listing(Struct):
    code: str
    title: str
    others: list[str]
    """The first few, with an ellipsis for any more."""
    status: str
    wants_you: bool
    is_over: bool
    deadline: float | None
    """When the house will stand in for this visitor."""


async def listings_for(call: Call) -> list[Listing]:
    rooms, listings = call.rooms, []
    for code in await rooms.store.visits(call.guest, MOST_READ):
        with suppress(ParlourError):
            table = (await rooms.find(code)).table
            if held := table.on_device(call.key_at(code)):
                listings.append(_listing(table, held))
    listings.sort(key=lambda each: (not each.deadline, not each.wants_you, each.is_over))
    return [each for n, each in enumerate(listings) if each.wants_you or n < MOST_LISTED]


def _listing(table: Table, held: list[Person]) -> Listing:
    waiting_on = table.match.referee.state.waiting_on if table.match else ()
    awaited = any(table.seat_of(person) in waiting_on for person in held)
    stood_in = any(person.stood_in for person in held)
    if stood_in:
        status = msg("The house plays for you")
    elif table.status == "playing":
        status = msg("Your turn") if awaited else msg("Their turn")
    else:
        status = msg("In the lobby") if table.status == "lobby" else msg("Finished")
    others = [person.name for person in table.seats if person is not held[0]]
    deadline = min((person.deadline for person in held if person.deadline), default=None)
    return Listing(
        code=table.code,
        title=table.game.title,
        others=others[:MOST_NAMED] + ["…"] * (len(others) > MOST_NAMED),
        status=status,
        wants_you=awaited or stood_in or deadline is not None,
        is_over=table.status == "over",
        deadline=deadline,
    )
