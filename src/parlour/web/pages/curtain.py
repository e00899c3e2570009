"""Whom a device that holds several people is acting for, and when its curtain is down.

A page names its choice as `PERSON.MOMENT`, which holds only for that moment of the game. It keeps
the choice in memory alone, so a reload or Back finds the curtain down.
"""

from itertools import chain

from msgspec.structs import replace

from parlour.tables.match import TableMatch
from parlour.tables.people import Person
from parlour.tables.table import Table
from parlour.web.pages.viewer import Viewer, spokesman


def settle(table: Table, viewer: Viewer) -> Viewer:
    """The viewer as the table now stands. One who holds a single seat is left alone."""
    held, match = table.on_device(viewer.device), table.match
    key = spokesman(table, viewer.device)
    if match is None or match.is_over or not (len(held) > 1 or _is_left(viewer, match, held)):
        return replace(viewer, key=key, choice="", shared=len(held) > 1, curtained=False)
    offered = choices(match, held)
    chosen = next((person for person in offered if offered[person] == viewer.choice), None)
    if chosen is None and not _curtain(match):
        awaited = _awaited(match, held)
        last = [person for person in held if person.key == viewer.key]
        able = (p for p in (*last, *held) if match.referee.legal_moves(match.seats.index(p)))
        # It stays with whoever had it, unless someone else here is awaited or alone can act.
        chosen = next(chain((p for p in last if p in awaited), awaited, able, last, held))
    if chosen is None:
        return replace(viewer, key=key, choice="", shared=True, curtained=True)
    return replace(viewer, key=chosen.key, choice=offered[chosen], shared=True, curtained=False)


def choices(match: TableMatch, held: list[Person]) -> dict[Person, str]:
    """Those who may take the device now. While there is a secret, only the awaited may."""
    awaited = _awaited(match, held)
    if secret := _curtain(match):
        return {person: f"{person.id}.{match.number}-{secret}" for person in awaited}
    latest = max((match.decisions[match.seats.index(person)] for person in awaited), default=0)
    return {person: f"{person.id}.{latest}-{len(awaited)}" for person in held}


def is_private(table: Table, viewer: Viewer) -> bool:
    """Whether only the person whom it acts for is looking at this device."""
    lifted = table.match is not None and _curtain(table.match) is not None and not viewer.curtained
    return lifted or not viewer.shared


def _is_left(viewer: Viewer, match: TableMatch, held: list[Person]) -> bool:
    """Whoever has just taken their seat to another phone may still be looking at this one."""
    lifted = (viewer.choice.startswith(f"{person.id}.") for person in held)
    return bool(viewer.shared and held and _curtain(match)) and not any(lifted)


def _curtain(match: TableMatch) -> str | None:
    return match.hosting.curtain(match.referee.state)


def _awaited(match: TableMatch, held: list[Person]) -> list[Person]:
    waiting_on = (match.seats[seat] for seat in match.referee.state.waiting_on)
    return [person for person in waiting_on if person in held]
