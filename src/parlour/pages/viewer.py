"""Who is looking: a device, the person that it acts for, and whether its curtain is down.

A device that holds several people chooses one, for one moment of the game. Its page keeps that
choice in memory alone, so a reload or Back finds the curtain down.
"""

from itertools import chain
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parlour.core.data import encode
from parlour.locale import Language
from parlour.pages.calls import Call
from parlour.tables.match import TableMatch
from parlour.tables.people import Person
from parlour.tables.room import Room
from parlour.tables.table import Table

T = TypeVar("T")


class Choice(Struct, frozen=True, array_like=True):
    person: int
    occasion: str
    """It holds only while this stays the same."""

    def __str__(self) -> str:
        return encode(self).decode()


class Viewer(Struct, frozen=True):
    language: Language
    device: str | None = None
    """This browser's key at the table, whether or not anyone sits by it."""
    key: str | None = None
    """The key of the person it acts for. That is the device's own, unless it holds several."""
    screen: bool = False
    """A television, which holds nobody."""
    choice: Choice | None = None
    shared: bool = False
    curtained: bool = False


async def enter(call: Call) -> tuple[Room, Viewer]:
    """The room in the path, and who is looking at it. `?as=` chooses among a device's people."""
    code = call.params["code"]
    # The screen never reads the secret, so it shows none even in a player's own browser.
    if is_screen(call.path):
        return await call.room(code, None), Viewer(call.language, screen=True)
    device = call.key_at(code)
    room, choice = await call.room(code, device), handed_back(call, "as", Choice)
    chosen = (p.key for p in room.table.on_device(device) if choice and p.id == choice.person)
    key = next(chosen, None) or default_key(room.table, device)
    return room, Viewer(call.language, device, key, choice=choice)


def handed_back(call: Call, name: str, shape: type[T]) -> T | None:
    """What a page was given and has put in a query. An older release's page may give nonsense."""
    try:
        return msgspec.json.decode(call.query.get(name, ""), type=shape)
    except msgspec.DecodeError:
        return None


def is_screen(path: str) -> bool:
    return path.split("/")[3:4] == ["screen"]


def default_key(table: Table, device: str | None) -> str | None:
    """The key by which a device acts when nobody on it is chosen: the host's, if it has that."""
    held = table.on_device(device)
    return table.host.key if table.host in held else held[0].key if held else device


def settle(table: Table, viewer: Viewer) -> Viewer:
    """The viewer as the table now stands. One who holds a single seat is left alone."""
    held, match = table.on_device(viewer.device), table.match
    key = default_key(table, viewer.device)
    if (
        match is None
        or match.is_over
        or not (len(held) > 1 or _lifter_has_gone(viewer, match, held))
    ):
        return replace(viewer, key=key, choice=None, shared=len(held) > 1, curtained=False)
    offered = choices(match, held)
    chosen = next((person for person in offered if offered[person] == viewer.choice), None)
    if chosen is None and not _curtain(match):
        awaited = _awaited(match, held)
        last = [person for person in held if person.key == viewer.key]
        able = (p for p in (*last, *held) if match.referee.legal_moves(match.seats.index(p)))
        # It stays with whoever had it, unless someone else here is awaited or alone can act.
        chosen = next(chain((p for p in last if p in awaited), awaited, able, last, held))
    if chosen is None:
        return replace(viewer, key=key, choice=None, shared=True, curtained=True)
    return replace(viewer, key=chosen.key, choice=offered[chosen], shared=True, curtained=False)


def choices(match: TableMatch, held: list[Person]) -> dict[Person, Choice]:
    """Those who may take the device now. While there is a secret, only the awaited may."""
    awaited = _awaited(match, held)
    if secret := _curtain(match):
        return {person: Choice(person.id, f"{match.number} {secret}") for person in awaited}
    latest = max((match.decisions[match.seats.index(person)] for person in awaited), default=0)
    return {person: Choice(person.id, f"{latest} {len(awaited)}") for person in held}


def is_private(table: Table, viewer: Viewer) -> bool:
    """Whether only the person whom it acts for is looking at this device."""
    lifted = table.match is not None and _curtain(table.match) is not None and not viewer.curtained
    return lifted or not viewer.shared


def _lifter_has_gone(viewer: Viewer, match: TableMatch, held: list[Person]) -> bool:
    """Whether the curtain was lifted by one who has changed device, and may still be looking."""
    lifted = (viewer.choice and viewer.choice.person == person.id for person in held)
    return bool(viewer.shared and held and _curtain(match)) and not any(lifted)


def _curtain(match: TableMatch) -> str | None:
    return match.hosting.curtain(match.referee.state)


def _awaited(match: TableMatch, held: list[Person]) -> list[Person]:
    waiting_on = (match.seats[seat] for seat in match.referee.state.waiting_on)
    return [person for person in waiting_on if person in held]
