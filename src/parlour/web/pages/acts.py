"""Carries out what a table's page asks for."""

import asyncio
from collections.abc import Callable

from markupsafe import Markup
from msgspec.structs import asdict, replace
from starlette.requests import Request
from starlette.responses import Response

from parlour.storage import notes
from parlour.tables import absence, keys, lobby, playing
from parlour.tables.checks import in_play, seated, seated_host
from parlour.tables.errors import NotFound
from parlour.tables.events import AnyEvent, Setting
from parlour.tables.people import Person
from parlour.tables.room import Room
from parlour.tables.table import Table
from parlour.web.bodies import LARGEST_BODY, as_json, body_of, json_of
from parlour.web.pages import cookies, intents, seats
from parlour.web.pages.context import Macro
from parlour.web.pages.templates import macros
from parlour.web.pages.updates import Updater
from parlour.web.pages.viewer import Viewer, enter, language_of
from parlour.web.site import address_of, site_of


async def act(request: Request) -> Response:
    room, viewer = await enter(request)
    key = viewer.key or cookies.needed_key(request, room.table.code)
    throttle = site_of(request).throttle
    intent = await json_of(request, intents.AnyIntent, largest=2 * LARGEST_BODY)
    if isinstance(intent, intents.Play):
        throttle.moves.spend(key)
        return as_json({"version": await room.play(key, intent.id, intent.move, intent.decision)})
    throttle.errands.spend(key if key in room.table.keys else address_of(request))
    html = await _carry_out(request, room, key, intent)
    return as_json({"version": room.table.version, "html": html})


async def preview_deck(request: Request) -> Response:
    """Shows the host a list as it was read. Nothing changes until they confirm it."""
    room, viewer = await enter(request)
    seated_host(room.table, viewer.key)
    site_of(request).throttle.uploads.spend(address_of(request))
    content = await body_of(request)
    deck = room.table.game.parts.deck()
    cards = await asyncio.to_thread(deck.read, content) if deck else []
    return as_json({"html": macros(viewer.language, "lobby.html").deck_preview(cards)})


def notepad_of(person: Person) -> str:
    return f"notes {person.id} {person.notepad}"


async def _carry_out(request: Request, room: Room, key: str, intent: object) -> Markup | None:
    rooms = site_of(request).rooms
    match intent:
        case intents.Join(name):
            await room.write(lambda table: lobby.join(table, key, name))
            await cookies.note_visit(request, room)
        case intents.SeatBot(level):
            await room.write(lambda t: lobby.seat_bot(t, key, level, rooms.roster.levels(t.game)))
        case intents.Arrange():
            await room.write(lambda t: lobby.arrange(t, key, _rearranged(t.setting, intent)))
        case intents.BringDeck(text, with_ours):
            await room.write(lambda table: lobby.bring_deck(table, key, text, with_ours))
        case intents.Talk(gesture, text):
            site_of(request).throttle.talk.spend(key)
            await room.write(lambda table: playing.talk(table, key, gesture, text))
        case intents.Door(person, number, admit):
            await room.write(
                lambda table: absence.answer_knock(table, key, person, number, admit, room.present)
            )
        case intents.Notes(text):
            await notes.write(
                rooms.store, room.table.code, notepad_of(seated(room.table, key)), text
            )
        case intents.About():
            await _about(request, room, key, intent)
        case intents.Step():
            return await _step(request, room, key, intent)
        case intents.Aid():
            return await _aid(request, room, key, intent)
    return None


async def _about(request: Request, room: Room, key: str, intent: intents.About) -> None:
    if intent.step == "knock":
        site_of(request).throttle.talk.spend(address_of(request))
        await room.write(lambda table: absence.knock(table, key, intent.person, room.present))
        await cookies.note_visit(request, room)
        return
    steps: dict[str, Callable[[Table, str, int], AnyEvent | None]] = {
        "remove": lobby.remove,
        "move_up": lobby.move_up,
        "make_host": lobby.make_host,
        "countdown": absence.begin_countdown,
    }
    await room.write(lambda table: steps[intent.step](table, key, intent.person))


async def _step(request: Request, room: Room, key: str, intent: intents.Step) -> Markup | None:
    rooms, person = site_of(request).rooms, seated(room.table, key)
    match intent.step:
        case "start":
            await room.write(lambda table: lobby.start(table, key, by_lot=True))
        case "adjourn":
            await room.write(lambda table: lobby.adjourn(table, key))
        case "come_back":
            await room.write(lambda table: absence.come_back(table, key))
        case "urge":
            await room.write(lambda table: absence.urge(table, key))
        case "hurry" | "hold":
            rooms.nudge(room.table.code, intent.step)
        case "link":
            return await seats.offer_link(request, room, person)
        case "close":
            seated_host(room.table, key)
            await rooms.delete(room.table.code)
    return None


async def _aid(request: Request, room: Room, key: str, intent: intents.Aid) -> Markup:
    seated(room.table, key)
    in_play(room.table)
    context = Updater(
        request, room, Viewer(language_of(request), keys.device_of(key), key)
    ).context()
    macro: Macro | None = getattr(context.table, f"aid_{intent.name}", None)
    if macro is None:
        raise NotFound("This game has no such help to give.")
    return await asyncio.to_thread(macro, context, intent.number)


def _rearranged(setting: Setting, intent: intents.Arrange) -> Setting:
    if intent.game not in (None, setting.game):
        setting = replace(setting, options={})
    return replace(setting, **{k: v for k, v in asdict(intent).items() if v is not None})
