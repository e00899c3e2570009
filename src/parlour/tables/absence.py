"""Requests for when someone is away, stalling, or on another device.

None of them shows a seat's secrets to anyone but its owner and the house bot.
"""

import time
from collections.abc import Collection

from parlour.core.messages import refusal
from parlour.tables import events, keys
from parlour.tables.checks import has_room, in_play, may_prolong, neighbour, seated, seated_host
from parlour.tables.errors import Forbidden, NotFound, NotNow
from parlour.tables.people import Person
from parlour.tables.table import Table


def begin_countdown(table: Table, key: str | None, person: int) -> events.CountdownBegun | None:
    asker, absent = seated(table, key), neighbour(table, person)
    in_play(table)
    if absent is asker or absent.is_automatic:
        raise NotNow(refusal("no_stand_in", "The house can stand in only for another person."))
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
    person, match = seated(table, key), in_play(table)
    if match.overruled and match.on_clock == table.seat_of(person):
        raise NotNow(
            refusal("overruled", "The listeners were agreed, so the house finishes this tale.")
        )
    if not (person.deadline or person.stood_in):
        return None
    may_prolong(table)
    return events.Returned(person.id)


def listeners(table: Table) -> list[Person]:
    """The people who must all agree before the house takes over from one past the clock."""
    match = in_play(table)
    return [
        person
        for seat, person in enumerate(table.seats)
        if seat != match.on_clock
        and not person.is_automatic
        and match.clock
        and match.clock.is_listening(match.referee.state, seat)
    ]


def urge(table: Table, key: str | None) -> events.Urged | events.StoodIn | None:
    person, match = seated(table, key), in_play(table)
    if match.on_clock is None or not match.clock_ends or time.time() < match.clock_ends:
        raise NotNow(refusal("time_remains", "There is still time on the clock."))
    if person not in listeners(table):
        raise Forbidden(refusal("not_a_listener", "Only a listener may point to the clock."))
    if table.seats[match.on_clock].bot or match.overruled or person.id in match.urged:
        return None
    return _overrule(table, {person.id, *match.urged}) or events.Urged(person.id)


def pass_host(table: Table, gone: Person, present: Collection[int]) -> events.HostPassed | None:
    heirs = (p for p in table.seats if p.id in present and p is not gone and table.host is gone)
    return next((events.HostPassed(heir.id) for heir in heirs), None)


def rekey(table: Table, key: str, person: int, keyed_at: int) -> events.Rekeyed | None:
    """Gives a seat to the device with `key`, by a link that its owner made at `keyed_at`."""
    mover = table.people[person]
    if table.keys.get(key) is mover:
        return None
    if mover not in table.seats or mover.keyed_at != keyed_at:
        raise NotFound(refusal("link_spent", "That link has been used already."))
    _is_outside(table, key)
    return events.Rekeyed(person, key)


def may_readmit(table: Table) -> bool:
    match = table.match
    return match is not None and not match.hosting.holds_secrets(match.referee.state)


def knock(table: Table, key: str, person: int, present: Collection[int]) -> events.Knocked | None:
    _is_outside(table, key)
    has_room(table)
    claimed = neighbour(table, person)
    if not may_readmit(table) or claimed.bot or claimed is table.host:
        raise NotNow(refusal("seat_closed", "The host cannot let anyone into that seat now."))
    if person in present:
        raise NotNow(refusal("seat_in_use", "{name} is at the table.", name=claimed.name))
    if claimed.knock and claimed.knock.key == key:
        return None
    # No number comes twice, so a later knock cannot pass for the one that the host was told of.
    return events.Knocked(person, key, number=table.version)


def answer_knock(
    table: Table, key: str | None, person: int, number: int, admit: bool, present: Collection[int]
) -> events.KnockAnswered:
    seated_host(table, key)
    claimed = neighbour(table, person)
    if claimed.knock is None or claimed.knock.number != number:
        raise NotNow(refusal("knock_gone", "That knock is no longer at the door."))
    if admit:
        _is_outside(table, claimed.knock.key)
        if person in present:
            raise NotNow(refusal("seat_in_use", "{name} is at the table.", name=claimed.name))
        if not may_readmit(table):
            raise NotNow(
                refusal(
                    "seat_has_secret", "That seat holds a secret just now. Try again in a moment."
                )
            )
    return events.KnockAnswered(person, admit)


def _overrule(table: Table, agreed: set[int]) -> events.StoodIn | None:
    match = in_play(table)
    if match.on_clock is None or match.overruled:
        return None
    if any(listener.id not in agreed for listener in listeners(table)):
        return None
    return events.StoodIn(table.seats[match.on_clock].id, keys.new_seed(), firmly=True)


def _is_outside(table: Table, key: str) -> None:
    if held := table.on_device(key):
        raise NotNow(
            refusal(
                "already_seated",
                "That browser already holds {name}’s seat at this table.",
                name=held[0].name,
            )
        )
