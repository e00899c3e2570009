"""The people at a table, as one of them may see it. Templates get this and never the table."""

from collections import Counter

from msgspec import Struct

from parlour.core.game import Options
from parlour.tables import absence
from parlour.tables.bots.roster import Roster
from parlour.tables.events import Setting
from parlour.tables.room import Room


class Chair(Struct, frozen=True):
    id: int
    seat: int
    name: str
    bot: str | None
    is_you: bool
    is_host: bool
    away: bool
    stood_in: bool
    deadline: float | None
    knock: int | None  # its number, shown to the host and the knocker
    wins: int


class Party(Struct):
    code: str
    link: str | None
    chairs: list[Chair]
    you: Chair | None
    host: Chair
    hosting: bool
    knocking_for: Chair | None
    matches: int
    setting: Setting
    options: Options
    levels: list[str]
    has_deck: bool
    own_cards: int
    with_our_cards: bool


class Clock(Struct):
    """The time kept on one seat, and how far the listeners are from calling it."""

    ends: float
    urged: int
    needed: int
    may_urge: bool
    overruled: bool


def party_at(room: Room, roster: Roster, key: str | None, shared_url: str | None) -> Party:
    table, game = room.table, room.table.game
    you = table.keys.get(key or "")
    wins = Counter(
        match.seats[seat].id
        for match in table.series
        if (outcome := match.referee.state.outcome)
        for seat in outcome.winners
    )
    knocked = next((p for p in table.seats if p.knock and p.knock.key == key), None)
    chairs = [
        Chair(
            id=person.id,
            seat=seat,
            name=person.name,
            bot=person.bot and roster.level(game, person),
            is_you=person is you,
            is_host=person is table.host,
            away=not person.bot and person is not you and person.id not in room.present,
            stood_in=person.stood_in,
            deadline=person.deadline,
            knock=person.knock.number
            if person.knock and (you is table.host or person is knocked)
            else None,
            wins=wins[person.id],
        )
        for seat, person in enumerate(table.seats)
    ]
    return Party(
        code=table.code,
        link=shared_url and f"{shared_url}/t/{table.code}",
        chairs=chairs,
        you=next((chair for chair in chairs if chair.is_you), None),
        host=next(chair for chair in chairs if chair.is_host),
        hosting=you is table.host,
        knocking_for=chairs[table.seats.index(knocked)] if knocked else None,
        matches=len(table.series),
        setting=table.setting,
        options=game.read_options(table.setting.options),
        levels=roster.levels(game),
        has_deck=bool(game.parts.deck()),
        own_cards=len(table.deck.cards),
        with_our_cards=table.deck.with_ours,
    )


def clock_at(room: Room, key: str | None) -> Clock | None:
    table, match = room.table, room.table.match
    if match is None or match.on_clock is None or match.clock_ends is None:
        return None
    listeners = absence.listeners(table)
    silent = [person for person in listeners if person.id not in match.urged]
    by_person = not table.seats[match.on_clock].bot and not match.overruled
    return Clock(
        ends=match.clock_ends,
        urged=len(listeners) - len(silent),
        needed=len(listeners),
        may_urge=by_person and table.keys.get(key or "") in silent,
        overruled=match.overruled,
    )
