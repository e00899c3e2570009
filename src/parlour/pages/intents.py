"""Everything that a table's page can ask for, each with what is done about it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple, TypeVarTuple

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from parlour import locale
from parlour.core.errors import IllegalMove, InvalidInput
from parlour.core.messages import refusal
from parlour.games import find
from parlour.pages import seats
from parlour.pages.calls import Call
from parlour.pages.updates import Updater
from parlour.pages.viewer import Viewer, default_key
from parlour.tables import absence, checks, devices, keys, lobby, notes, playing
from parlour.tables.checks import NotFound
from parlour.tables.events import AnyEvent, Gesture, Pace
from parlour.tables.limits import LONGEST_NOTES
from parlour.tables.playing import MoveId
from parlour.tables.room import Room
from parlour.tables.rooms import Nudge
from parlour.tables.table import Table

Arguments = TypeVarTuple("Arguments")

NO_SCRIBE = refusal("no_scribe", "This parlour has no scribe.")

Answer = dict[str, object] | None
"""What the page is told besides the table's version."""


class Asker(NamedTuple):
    call: Call
    room: Room
    viewer: Viewer
    key: str

    async def write(
        self, request: Callable[[Table, str, *Arguments], AnyEvent | None], *arguments: *Arguments
    ) -> None:
        await self.room.write(lambda table: request(table, self.key, *arguments))


class Intent(Struct, tag_field="type", tag=str.lower, forbid_unknown_fields=True):
    async def carry_out(self, by: Asker) -> Answer:
        raise NotImplementedError


class Play(Intent):
    id: MoveId
    move: dict[str, Any]
    decision: int

    async def carry_out(self, by: Asker) -> Answer:
        return {"version": await play(by.room, by.key, self.id, self.move, self.decision)}


async def play(
    room: Room, key: str | None, id: str | int, move: object, decision: int | None
) -> int:
    """Plays a move that was made on a page, and then any formality that follows it."""
    version, match = await room.play(key, id, move, decision), room.table.match
    if match and (formality := match.hosting.formality(match.referee.state)):
        (person,) = (match.seats[seat] for seat in match.referee.state.waiting_on)
        # A move in their name would also tell a countdown that they are here.
        if not (person.is_automatic or person.deadline):
            return await room.play(person.key, f"after {version}", formality, None)
    return version


class Join(Intent):
    name: str = ""

    async def carry_out(self, by: Asker) -> None:
        device = keys.device_of(by.key)
        await by.room.write(lambda table: lobby.ask_for_chair(table, device, self.name))
        await by.call.note_visit(by.room)


class SeatGuest(Intent):
    name: str = ""

    async def carry_out(self, by: Asker) -> None:
        await by.write(lobby.seat_guest, self.name)


class AnswerQueue(Intent):
    name: str
    admit: bool

    async def carry_out(self, by: Asker) -> None:
        await by.write(lobby.answer, self.name, self.admit)


class SeatBot(Intent):
    level: str

    async def carry_out(self, by: Asker) -> None:
        levels = by.call.rooms.roster.levels
        await by.room.write(lambda t: lobby.seat_bot(t, by.key, self.level, levels(t.game)))


class Arrange(Intent):
    """Changes what is given, and leaves the rest of the setting alone."""

    game: str | None = None
    options: dict[str, Any] | None = None
    pace: Pace | None = None
    aids: bool | None = None
    language: str | None = None
    call: str | None = None
    card: Annotated[int, Meta(ge=0, le=99)] | None = None

    async def carry_out(self, by: Asker) -> None:
        if self.language not in (None, *locale.codes()):
            raise InvalidInput.because(
                "no_such_language", "This parlour does not have that language."
            )
        await by.write(self._arrange)

    def _arrange(self, table: Table, key: str) -> AnyEvent | None:
        setting = table.setting
        if self.game not in (None, setting.game):
            setting = replace(setting, options=dict(table.house_rules.get(self.game or "", {})))
        given = {name: value for name, value in asdict(self).items() if value is not None}
        setting = replace(setting, **given)
        if self.game or self.options is not None:
            options = find(setting.game).parts.hosting().on_pages(setting.options)
            setting = replace(setting, options=dict(options))
        return lobby.arrange(table, key, setting)


class Prepare(Intent):
    person: int
    move: dict[str, Any]

    async def carry_out(self, by: Asker) -> None:
        await by.write(lobby.prepare, self.person, self.move)


class BringDeck(Intent):
    text: str = ""  # a card a line, as the host has just seen them read
    with_ours: bool = True

    async def carry_out(self, by: Asker) -> None:
        await by.write(lobby.bring_deck, self.text, self.with_ours)


class Talk(Intent):
    gesture: Gesture
    text: str = ""
    teller: int | None = None

    async def carry_out(self, by: Asker) -> None:
        by.call.spend("talk", by.key)
        await by.write(playing.talk, self.gesture, self.text, self.teller)


class Step(Intent):
    """A step that needs no more said."""

    step: Literal["start", "adjourn", "call_off", "urge", "close", Nudge]

    async def carry_out(self, by: Asker) -> None:
        table = by.room.table
        checks.require_seat(table, by.key)
        match self.step:
            case "start":
                await lobby.seat_and_start(by.room, by.key, by_lot=True)
                await _make_entrances(by.room)
            case "adjourn":
                await by.write(lobby.adjourn)
            case "call_off":
                await by.write(lobby.call_off)
            case "urge":
                await by.write(absence.urge)
            case "close":
                checks.require_host(table, by.key)
                await by.call.rooms.delete(table.code)
            case nudge:
                by.call.rooms.nudge(table.code, nudge)


class About(Intent):
    """A step that concerns one person."""

    step: Literal[
        "remove", "move_up", "make_host", "countdown", "come_back", "knock", "link", "latchkey"
    ]
    person: int

    async def carry_out(self, by: Asker) -> Answer:
        room, person = by.room, self.person
        match self.step:
            case "remove":
                await lobby.free_chair(room, by.key, person)
            case "move_up":
                await by.write(lobby.move_up, person)
            case "make_host":
                await by.write(lobby.make_host, person)
            case "countdown":
                await by.write(absence.begin_countdown, person)
            case "come_back":
                owner = checks.require_same_device(room.table, by.key, person)
                await room.write(lambda table: absence.come_back(table, owner.key))
            case "knock":
                by.call.spend("talk")
                await room.write(lambda table: devices.knock(table, by.key, person, room.present))
                await by.call.note_visit(room)
            case "link":
                return {"html": await seats.offer_link(by.call, room, by.key, person)}
            case "latchkey":
                return {"html": await seats.offer_latchkey(by.call, room, by.key, person)}
        return None


class Microphone(Intent):
    on: bool

    async def carry_out(self, by: Asker) -> None:
        if self.on and not by.call.place.has_scribe:
            raise NotFound(NO_SCRIBE)
        # A guest with no phone has no microphone to be named for.
        device = by.viewer.device
        await by.room.write(lambda t: playing.switch(t, default_key(t, device), self.on))


class Door(Intent):
    person: int
    number: int
    admit: bool

    async def carry_out(self, by: Asker) -> None:
        await by.write(devices.answer_knock, self.person, self.number, self.admit, by.room.present)


class Notes(Intent):
    text: Annotated[str, Meta(max_length=LONGEST_NOTES)] = ""
    base: Annotated[str, Meta(max_length=LONGEST_NOTES)] = ""  # what the page was editing

    async def carry_out(self, by: Asker) -> Answer:
        person = checks.require_seat(by.room.table, by.key)
        return {"text": await notes.save_notepad(by.room, person, self.text, self.base)}


class Aid(Intent):
    """Private help from the game: its table's macro `aid_NAME`, asked for the `number`th time."""

    name: Annotated[str, Meta(pattern="^[a-z]{1,20}$")]
    number: Annotated[int, Meta(ge=0, le=10**6)] = 0

    async def carry_out(self, by: Asker) -> Answer:
        call, room, viewer, key = by
        checks.require_seat(room.table, key)
        match = checks.require_play(room.table)
        context = Updater(room, call.rooms.roster, call.place, viewer).context()
        macro = getattr(context.table, f"aid_{self.name}", None)
        if macro is None or context.view is None or context.view.seat is None:
            raise NotFound.because("no_such_aid", "This game has no such help to give.")
        seat, log_length = context.view.seat, match.referee.log_length
        html = await call.slowly(partial(macro, context, self.number))
        if self.name == "advice" and html.strip():
            await notes.note_advice(room.store, room.table.code, match.number, seat, log_length)
        return {"html": html}


async def _make_entrances(room: Room) -> None:
    table = room.table
    for person in table.seats:
        if move := table.entrance_of(person):
            with suppress(IllegalMove):  # they were quicker
                await room.play(person.key, f"entrance {len(table.series)}", move, None)


AnyIntent = (
    Play | Join | SeatGuest | AnswerQueue | SeatBot | Arrange | BringDeck | Talk | Step | About
    | Microphone | Door | Notes | Aid | Prepare
)  # fmt: skip
