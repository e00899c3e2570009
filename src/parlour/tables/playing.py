"""Requests made in the course of play: moves, talk, and what the scribe has heard."""

from random import SystemRandom
from typing import Annotated

from msgspec import Meta

from parlour.core.errors import InvalidInput
from parlour.core.messages import msg
from parlour.core.moves import Move
from parlour.tables import checks, events, limits
from parlour.tables.checks import NotNow, TooMany
from parlour.tables.match import TableMatch
from parlour.tables.table import Table

MoveId = (
    Annotated[str, Meta(min_length=1, max_length=limits.LONGEST_MOVE_ID)]
    | Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
)

_DICE = SystemRandom()


def move(
    table: Table,
    key: str | None,
    id: str | int,
    given: object,
    decision: int | None,
    by_house: bool = False,
) -> events.Moved | None:
    """A person's move, or None if one with this `id` has been played."""
    person = checks.require_seat(table, key)
    if id in person.played:
        return None
    typed = table.game.read_move(given)
    match = checks.require_play(table)
    seat = table.seats.index(person)
    if match.overruled and match.on_clock == seat:
        raise NotNow.because(
            "overruled", "The house is finishing your tale. You can take your seat back afterwards."
        )
    if not match.hosting.closes(typed):
        checks.require_not_overflowing(table)
    return _moved(match, seat, typed, decision, id, by_house)


def bot_move(table: Table, seat: int, typed: Move, decision: int, by_house: bool) -> events.Moved:
    match = checks.require_play(table)
    if not table.seats[seat].is_automatic:
        raise NotNow.because("seat_taken_back", "The seat has been taken back.")
    return _moved(match, seat, typed, decision, by_house=by_house)


def talk(
    table: Table, key: str | None, gesture: events.Gesture, text: str, teller: int | None = None
) -> events.Talked:
    person = checks.require_seat(table, key)
    checks.require_space(table)
    if len(table.talk) >= limits.MOST_TALK:
        raise TooMany.because(
            "talk_full",
            "This table has had its {most:,} lines of talk. Play goes on.",
            most=limits.MOST_TALK,
        )
    if teller is not None and not (table.match and table.people.get(teller) in table.match.seats):
        raise NotNow(msg("That tale is not of the game in hand."))
    text = " ".join(text.split()) if gesture == "say" else ""
    most = limits.LONGEST_TALK if teller is None else limits.LONGEST_LINE
    if (gesture == "say" or teller is not None) and not 0 < len(text) <= most:
        raise InvalidInput.because(
            "talk_length", "Say something, in at most {most} characters.", most=most
        )
    return events.Talked(person.id, gesture, text, teller)


def _moved(
    match: TableMatch,
    seat: int,
    typed: Move,
    decision: int | None,
    id: str | int | None = None,
    by_house: bool = False,
) -> events.Moved:
    if decision is not None and decision != match.decisions[seat]:
        raise NotNow.because(
            "stale_decision", "The table has moved on, so that was not played. Have another look."
        )
    _, *drawn = match.referee.foresee(seat, typed, _DICE)
    return events.Moved(seat, typed, tuple(chance for _, chance in drawn), id, by_house)


def switch(table: Table, key: str | None, on: bool) -> events.MicrophoneSwitched | None:
    """One microphone a table, or every word would be written twice. Anyone may turn it off."""
    person, match = checks.require_seat(table, key), checks.require_play(table)
    if not on:
        return events.MicrophoneSwitched(person.id, on) if match.microphone else None
    if not match.is_aloud:
        raise NotNow.because("not_aloud", "Nothing in this game is said aloud.")
    checks.require_space(table)
    return None if match.microphone is person else events.MicrophoneSwitched(person.id, on)


def speaker(table: Table) -> int | None:
    """The seat whose words are wanted now. The house has written its own already."""
    match = table.match
    seat = match.hosting.speaker(match.referee.state) if match and match.is_aloud else None
    return None if seat is None or table.seats[seat].is_automatic else seat


def require_listening(table: Table, key: str | None, seat: int) -> TableMatch:
    """The match, if this device may bring the words of `seat`, who is speaking or last spoke."""
    person, match = checks.require_seat(table, key), checks.require_play(table)
    if not (match.microphone and person.shares_device_with(match.microphone)):
        raise NotNow.because("scribe_off", "The scribe is not listening on this device.")
    if seat not in match.speakers[-2:]:
        raise NotNow.because("not_speaking", "That tale is over.")
    checks.require_not_overflowing(table)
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
