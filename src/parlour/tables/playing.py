"""Requests made in the course of play: moves and talk."""

from random import SystemRandom
from typing import Annotated

from msgspec import Meta

from parlour.core.errors import InvalidInput
from parlour.core.messages import msg, refusal
from parlour.core.moves import Move
from parlour.tables import events, limits
from parlour.tables.checks import require_not_overflowing, require_play, require_seat, require_space
from parlour.tables.errors import NotNow, TooMany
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
    person = require_seat(table, key)
    if id in person.played:
        return None
    typed = table.game.read_move(given)
    match = require_play(table)
    seat = table.seats.index(person)
    if match.overruled and match.on_clock == seat:
        raise NotNow(
            refusal(
                "overruled",
                "The house is finishing your tale. You can take your seat back afterwards.",
            )
        )
    if not match.hosting.closes(typed):
        require_not_overflowing(table)
    return _moved(match, seat, typed, decision, id, by_house)


def bot_move(table: Table, seat: int, typed: Move, decision: int, by_house: bool) -> events.Moved:
    match = require_play(table)
    if not table.seats[seat].is_automatic:
        raise NotNow(refusal("seat_taken_back", "The seat has been taken back."))
    return _moved(match, seat, typed, decision, by_house=by_house)


def talk(
    table: Table, key: str | None, gesture: events.Gesture, text: str, teller: int | None = None
) -> events.Talked:
    person = require_seat(table, key)
    require_space(table)
    if len(table.talk) >= limits.MOST_TALK:
        raise TooMany(
            refusal(
                "talk_full",
                "This table has had its {most:,} lines of talk. Play goes on.",
                most=limits.MOST_TALK,
            )
        )
    if teller is not None and not (table.match and table.people.get(teller) in table.match.seats):
        raise NotNow(msg("That tale is not of the game in hand."))
    text = " ".join(text.split()) if gesture == "say" else ""
    most = limits.LONGEST_TALK if teller is None else limits.LONGEST_LINE
    if (gesture == "say" or teller is not None) and not 0 < len(text) <= most:
        raise InvalidInput(
            refusal("talk_length", "Say something, in at most {most} characters.", most=most)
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
        raise NotNow(
            refusal(
                "stale_decision",
                "The table has moved on, so that was not played. Have another look.",
            )
        )
    _, *drawn = match.referee.foresee(seat, typed, _DICE)
    return events.Moved(seat, typed, tuple(chance for _, chance in drawn), id, by_house)
