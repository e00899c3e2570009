"""Requests that move a seat to another device. None shows its secrets to anyone but its owner."""

from collections.abc import Collection

from parlour.tables import checks, events, keys
from parlour.tables.checks import NotFound, NotNow
from parlour.tables.table import Table


def rekey(
    table: Table, key: str, person: int, keyed_at: int, by_latchkey: bool
) -> events.Rekeyed | None:
    """Gives a seat to the device with `key`, if it has not moved since `keyed_at`."""
    mover = table.people[person]
    if mover in table.on_device(key):
        return None
    if mover not in table.seats or mover.keyed_at != keyed_at:
        raise NotFound.because("link_spent", "That link has been used already.")
    if not by_latchkey:
        _require_outside(table, key)
    checks.require_not_overflowing(table)
    if table.on_device(key):
        key = keys.further_key(key, table.version)
    return events.Rekeyed(person, key, by_latchkey)


def cut_latchkey(table: Table, key: str, person: int, digest: str) -> events.LatchkeyCut:
    checks.require_same_device(table, key, person)
    checks.require_space(table)
    return events.LatchkeyCut(person, digest)


def may_readmit(table: Table) -> bool:
    match = table.match
    return match is not None and not match.hosting.holds_secrets(match.referee.state)


def knock(table: Table, key: str, person: int, present: Collection[int]) -> events.Knocked | None:
    _require_outside(table, key)
    checks.require_space(table)
    claimed = checks.require_person(table, person)
    if not may_readmit(table) or claimed.bot or claimed is table.host:
        raise NotNow.because("seat_closed", "The host cannot let anyone into that seat now.")
    if person in present:
        raise NotNow.because("seat_in_use", "{name} is at the table.", name=claimed.name)
    if claimed.knock and claimed.knock.key == key:
        return None
    # No number comes twice, so a later knock cannot pass for the one that the host was told of.
    return events.Knocked(person, key, number=table.version)


def answer_knock(
    table: Table, key: str | None, person: int, number: int, admit: bool, present: Collection[int]
) -> events.KnockAnswered:
    checks.require_host(table, key)
    claimed = checks.require_person(table, person)
    if claimed.knock is None or claimed.knock.number != number:
        raise NotNow.because("knock_gone", "That knock is no longer at the door.")
    if admit:
        _require_outside(table, claimed.knock.key)
        if person in present:
            raise NotNow.because("seat_in_use", "{name} is at the table.", name=claimed.name)
        if not may_readmit(table):
            raise NotNow.because(
                "seat_has_secret", "That seat holds a secret just now. Try again in a moment."
            )
    return events.KnockAnswered(person, admit)


def _require_outside(table: Table, key: str) -> None:
    if held := table.on_device(key):
        raise NotNow.because(
            "already_seated",
            "That browser already holds {name}’s seat at this table.",
            name=held[0].name,
        )
