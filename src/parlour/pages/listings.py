"""The tables at which a browser sits, waits or has played, as its home page lists them."""

from contextlib import suppress
from functools import partial

from msgspec import Struct

from parlour.core.bots import HouseBot, house_bot
from parlour.core.errors import ParlourError
from parlour.core.game import Game
from parlour.core.messages import msg
from parlour.pages.calls import Call
from parlour.storage.protocol import Unavailable
from parlour.tables.room import Room
from parlour.tables.table import Table

MOST_READ = 200
MOST_LISTED = 20  # but every table that wants its visitor is listed
MOST_NAMED = 3
_FINISHED = msg("Finished")


class Listing(Struct):
    code: str
    path: str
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
            if listing := _listing((await rooms.find(code)).table, call.key_at(code)):
                listings.append(listing)
    listings.sort(key=lambda each: (not each.deadline, not each.wants_you, each.is_over))
    return [each for n, each in enumerate(listings) if each.wants_you or n < MOST_LISTED]


async def list_again(call: Call, room: Room) -> None:
    """A visit brings back a table that was taken off the list."""
    with suppress(Unavailable):
        if room.table.code not in await room.store.visits(call.guest, MOST_READ):
            await call.note_visit(room)


async def heard_by(call: Call, game: Game) -> tuple[str, ...]:
    """What the house has used at this browser's latest tables. Each carries on the ones before."""
    house, heard = game.parts.deck() and house_bot(game), list[str]()
    if not isinstance(house, HouseBot):
        return ()
    for code in reversed(await call.rooms.store.visits(call.guest, 8)):
        with suppress(ParlourError):
            table = (await call.rooms.find(code)).table
            heard += table.stale
            for match in (each for each in table.series[-5:] if each.referee.game is game):
                heard += await call.slowly(partial(house.used, match.referee.view(None)))
    return tuple(dict.fromkeys(reversed(heard)))[::-1]


def _listing(table: Table, device: str | None) -> Listing | None:
    held, path, seats = table.on_device(device), f"/t/{table.code}", list(table.seats)
    waiting_on = table.match.referee.state.waiting_on if table.match else ()
    awaited = any(table.seat_of(person) in waiting_on for person in held)
    stood_in = any(person.stood_in for person in held)
    played = [m for m in table.series if any(p.key and p.device == device for p in m.seats)]
    if stood_in:
        status = msg("The house plays for you")
    elif held and table.status == "playing":
        status = msg("Your turn") if awaited else msg("Their turn")
    elif held:
        status = msg("In the lobby") if table.status == "lobby" else _FINISHED
    elif device in table.queue:
        status = msg("Waiting for a chair")
    elif played:  # and has got up since
        status, path, seats = _FINISHED, f"{path}/replay/{played[-1].number}", [*played[-1].seats]
    else:
        return None
    you = next((person for person in seats if person.key and person.device == device), None)
    others = [person.name for person in seats if person is not you]
    deadline = min((person.deadline for person in held if person.deadline), default=None)
    return Listing(
        code=table.code,
        path=path,
        title=table.game.title,
        others=others[:MOST_NAMED] + ["…"] * (len(others) > MOST_NAMED),
        status=status,
        wants_you=awaited or stood_in or deadline is not None,
        is_over=status is _FINISHED,
        deadline=deadline,
    )
