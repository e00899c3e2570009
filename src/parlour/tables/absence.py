"""Requests for when someone is away or stalling. Only the house bot is shown their secrets."""

import time
from collections.abc import Collection

from parlour.tables import checks, events, keys
from parlour.tables.checks import Forbidden, NotNow
from parlour.tables.people import Person
from parlour.tables.table import Table


def begin_countdown(table: Table, key: str | None, person: int) -> events.CountdownBegun | None:
    asker, absent = checks.require_seat(table, key), checks.require_person(table, person)
    checks.require_play(table)
    if absent is asker or absent.is_automatic:
        raise NotNow.because("no_stand_in", "The house can stand in only for another person.")
    return None if absent.deadline else events.CountdownBegun(person, by=asker.id)


def lapse_countdown(table: Table) -> events.StoodIn | None:
    """Seats the house for one whose countdown is up, or whom all remaining listeners have urged."""
    now = time.time()
    for person in table.seats:
        if person.deadline and person.deadline <= now:
            return events.StoodIn(person.id, keys.new_seed())
    match = table.match
    return _overrule(table, match.urged) if match and match.urged else None


def come_back(table: Table, key: str | None) -> events.Returned | None:
    person, match = checks.require_seat(table, key), checks.require_play(table)
    if match.overruled and match.on_clock == table.seat_of(person):
        raise NotNow.because(
            "overruled", "The listeners were agreed, so the house finishes this tale."
        )
    if not (person.deadline or person.stood_in):
        return None
    checks.require_not_overflowing(table)
    return events.Returned(person.id)


def listeners(table: Table) -> list[Person]:
    """The people who must all agree before the house takes over from one past the clock."""
    clock = checks.require_play(table).clock
    entitled = (each for seat, each in enumerate(table.seats) if clock and seat in clock.listeners)
    return [person for person in entitled if not person.is_automatic]


def urge(table: Table, key: str | None) -> events.Urged | events.StoodIn | None:
    person, match = checks.require_seat(table, key), checks.require_play(table)
    if match.on_clock is None or not match.clock_ends or time.time() < match.clock_ends:
        raise NotNow.because("time_remains", "There is still time on the clock.")
    if person not in listeners(table):
        raise Forbidden.because("not_a_listener", "Only a listener may point to the clock.")
    if table.seats[match.on_clock].bot or match.overruled or person.id in match.urged:
        return None
    return _overrule(table, {person.id, *match.urged}) or events.Urged(person.id)


def pass_host(table: Table, gone: Person, present: Collection[int]) -> events.HostPassed | None:
    heirs = (p for p in table.seats if p.id in present and p is not gone and table.host is gone)
    return next((events.HostPassed(heir.id) for heir in heirs), None)


def _overrule(table: Table, agreed: set[int]) -> events.StoodIn | None:
    match = checks.require_play(table)
    if match.on_clock is None or match.overruled:
        return None
    if any(listener.id not in agreed for listener in listeners(table)):
        return None
    return events.StoodIn(table.seats[match.on_clock].id, keys.new_seed(), firmly=True)
