"""Requests about the scribe: whose microphone is on, and what it has heard."""

from parlour.core.messages import refusal
from parlour.tables import events
from parlour.tables.checks import require_not_overflowing, require_play, require_seat, require_space
from parlour.tables.errors import NotNow
from parlour.tables.match import TableMatch
from parlour.tables.table import Table


def switch(table: Table, key: str | None, on: bool) -> events.MicrophoneSwitched | None:
    """One microphone a table, or every word would be written twice. Anyone may turn it off."""
    person, match = require_seat(table, key), require_play(table)
    if not on:
        return events.MicrophoneSwitched(person.id, on) if match.microphone else None
    if not match.is_aloud:
        raise NotNow(refusal("not_aloud", "Nothing in this game is said aloud."))
    require_space(table)
    return None if match.microphone is person else events.MicrophoneSwitched(person.id, on)


def speaker(table: Table) -> int | None:
    """The seat whose words are wanted now. The house has written its own already."""
    match = table.match
    seat = match.hosting.speaker(match.referee.state) if match and match.is_aloud else None
    return None if seat is None or table.seats[seat].is_automatic else seat


def require_listening(table: Table, key: str | None, seat: int) -> TableMatch:
    """The match, if this device may bring the words of `seat`, who is speaking or last spoke."""
    person, match = require_seat(table, key), require_play(table)
    if not (match.microphone and person.shares_device_with(match.microphone)):
        raise NotNow(refusal("scribe_off", "The scribe is not listening on this device."))
    if seat not in match.speakers[-2:]:
        raise NotNow(refusal("not_speaking", "That tale is over."))
    require_not_overflowing(table)
    return match


def is_interrupted(table: Table, seat: int) -> bool:
    return table.match is not None and table.match.on_clock == seat and speaker(table) != seat


def write_down(table: Table, match: TableMatch, seat: int, words: str) -> events.AnyEvent | None:
    """Play never waits for the scribe, so last words may come too late to be a move."""
    if match is not table.match or not match.is_aloud:
        return None
    if speaker(table) != seat:
        return events.Overheard(match.seats[seat].id, words)
    move = table.game.read_move(match.hosting.as_move(words))
    table.game.apply(match.referee.state, seat, move)  # or a refused move would damage the log
    return events.Moved(seat, move, by_scribe=True)
