"""The people at a table, as one of them may see it. Templates get this and never the table."""

from collections import Counter
from itertools import pairwise

from msgspec import Struct

from parlour.core.bots import levels
from parlour.core.game import Game
from parlour.core.messages import msg_in
from parlour.core.moves import Move
from parlour.core.reviewing import NONE
from parlour.pages.calls import Place
from parlour.pages.viewer import Viewer
from parlour.tables import absence, devices, playing
from parlour.tables.bots import Roster
from parlour.tables.match import TableMatch
from parlour.tables.people import Person
from parlour.tables.room import Room
from parlour.tables.table import Table

MOST_GAMES_LISTED = 100

_LEVELS = {
    "random": msg_in("a bot’s level", "random"),
    "easy": msg_in("a bot’s level", "easy"),
    "normal": msg_in("a bot’s level", "normal"),
    "hard": msg_in("a bot’s level", "hard"),
}
TUTOR = msg_in("a bot’s level", "tutor")


class Chair(Struct, frozen=True):
    id: int
    seat: int
    name: str
    bot: str | None
    """Its level's name, or a model's."""
    is_you: bool
    is_here: bool
    """Whether this device holds the seat, as it may several."""
    is_host: bool
    away: bool
    stood_in: bool
    has_latchkey: bool
    deadline: float | None
    knock: int | None  # its number, shown to the host and the knocker
    wins: int
    entrance: Move | None
    is_automatic: bool
    is_with_host: bool


class Waiting(Struct, frozen=True):
    name: str
    is_you: bool
    needs_leave: bool


class Result(Struct, frozen=True):
    """One of the table's games that is over."""

    number: int
    title: str
    winners: list[str]
    mark: str | None
    called_off: bool


class Solo(Struct, frozen=True):
    """A finished game of one person against one level of the house."""

    level: str
    won: bool
    next_level: str | None


class Party:
    def __init__(self, room: Room, roster: Roster, viewer: Viewer, place: Place) -> None:
        table, game, url = room.table, room.table.game, place.shared_url
        self.code, self.setting = table.code, table.setting
        self.link = url and f"{url}/t/{table.code}"
        self.address = url and url.partition("://")[2]  # where to type the code
        self.options = game.read_options(table.setting.options)
        self.levels = levels_offered(roster.levels(game))
        self.has_deck = bool(game.parts.deck())
        self.own_cards, self.with_our_cards = len(table.deck.cards), table.deck.with_ours

        self.chairs = chairs = _chairs(room, roster, viewer)
        self.you = next((chair for chair in chairs if chair.is_you), None)
        self.host = next(chair for chair in chairs if chair.is_host)
        self.hosting, self.lacks_voice = self.host.is_here, room.lacks_voice
        self.knocking_for = next((each for each in chairs if each.knock and not self.hosting), None)
        self.may_readmit = devices.may_readmit(table)
        self.queue = [
            Waiting(each.name, key == viewer.device, key in table.removed)
            for key, each in table.queue.items()
        ]
        self.queued = next((each for each in self.queue if each.is_you), None)
        self.removed = viewer.device in table.removed
        self.turned_away = table.unseated.get(viewer.device or "") == "turned_away"
        self.moved_away = table.unseated.get(viewer.device or "") == "moved"

        series, latest = table.series, table.series[-MOST_GAMES_LISTED:]
        self.matches = len(series)
        self.played = [_result(match) for match in latest if match.is_over]
        self.marks = [*filter(None, (_mark(m) for m in latest if {*m.seats} == {*table.seats}))]
        """Those that the present partners have earned together."""
        self.contests = sum(bool(m.referee.state.outcome) and not _mark(m) for m in series)
        """How many games have been played to a result for a win."""
        self.solo = _solo(table, viewer)
        self.annotations = table.match.annotations if table.match and table.match.is_over else NONE

    def reader(self, seat: int) -> Chair:
        """Who reads aloud for the bot in this seat: its nearest neighbour at the host's device."""
        round_from_it = (*self.chairs[seat:], *self.chairs[:seat])
        return [chair for chair in round_from_it if chair.is_with_host][-1]


class Clock(Struct):
    """The time kept on one seat, and how far the listeners are from calling it."""

    ends: float
    urged: int
    needed: int
    may_urge: bool


class Scribe(Struct):
    listener: Chair | None
    """On whose device the microphone is open."""
    speaker: int | None


def scribe_at(table: Table, party: Party) -> Scribe | None:
    match = table.match
    if match is None or not match.is_aloud or match.is_over:
        return None
    chair = party.chairs[match.seats.index(match.microphone)] if match.microphone else None
    return Scribe(chair, playing.speaker(table))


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
    )


def _chairs(room: Room, roster: Roster, viewer: Viewer) -> list[Chair]:
    table = room.table
    held = table.on_device(viewer.device)
    present = [*held, *(table.people[id] for id in room.present)]
    wins = Counter(
        match.seats[seat].id
        for match in table.series
        if (outcome := match.referee.state.outcome) and not _mark(match)
        for seat in outcome.winners
    )

    def bot(person: Person) -> str:
        level = roster.level(table.game, person)  # a model goes by the name that it was given
        return TUTOR if table.is_guided else _LEVELS.get(level, level)

    return [
        Chair(
            id=person.id,
            seat=seat,
            name=person.name,
            bot=person.bot and bot(person),
            is_you=person in held and person.key == viewer.key,
            is_here=person in held,
            is_host=person is table.host,
            away=not person.bot and not any(map(person.shares_device_with, present)),
            stood_in=person.stood_in,
            has_latchkey=person in held and bool(person.latchkey),
            deadline=person.deadline,
            knock=person.knock.number
            if person.knock and (table.host in held or person.knock.key == viewer.device)
            else None,
            wins=wins[person.id],
            entrance=table.entrance_of(person),
            is_automatic=person.is_automatic,
            is_with_host=person.shares_device_with(table.host),
        )
        for seat, person in enumerate(table.seats)
    ]


def _result(match: TableMatch) -> Result:
    referee = match.referee
    winners = referee.state.outcome.winners if referee.state.outcome else ()
    names = [referee.players[seat] for seat in winners]
    return Result(match.number, referee.game.title, names, _mark(match), match.called_off)


def _mark(match: TableMatch) -> str | None:
    outcome = match.referee.state.outcome
    return match.hosting.mark(match.referee.options, outcome) if outcome else None


def _solo(table: Table, viewer: Viewer) -> Solo | None:
    match, you = table.match, table.keys.get(viewer.key or "")
    rivals = {person.bot for person in table.seats if person is not you}
    if not (match and you and (outcome := match.referee.state.outcome)) or len(rivals) != 1:
        return None
    (level,) = rivals
    if level is None or table.is_guided or _mark(match):
        return None
    won = table.seat_of(you) in outcome.winners
    above = (
        dict(pairwise(ladder(table.game))).get(level) if won and len(outcome.winners) == 1 else None
    )
    return Solo(level, won, above)


def levels_offered(known: list[str]) -> dict[str, str]:
    """Each with its name. `random` is for programs to test against, and no fun to play."""
    return {level: _LEVELS.get(level, level) for level in known if level != "random"}


def ladder(game: Game) -> dict[str, str]:
    return levels_offered([*levels(game)])
