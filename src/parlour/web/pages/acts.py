"""Carries out what a table's page asks for."""

from collections.abc import Callable

from markupsafe import Markup
from msgspec.structs import asdict, replace
from starlette.requests import Request
from starlette.responses import Response

from parlour import locale
from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.tables import absence, devices, dictation, keys, latecomers, lobby, playing, replays
from parlour.tables.checks import require_host, require_play, require_same_device, require_seat
from parlour.tables.errors import NotFound
from parlour.tables.events import AnyEvent, Setting
from parlour.tables.room import Room
from parlour.tables.table import Table
from parlour.web.bodies import LARGEST_BODY, as_json, json_of
from parlour.web.pages import cookies, intents, notepad, seats
from parlour.web.pages.context import Macro
from parlour.web.pages.scribe import NO_SCRIBE
from parlour.web.pages.updates import Updater
from parlour.web.pages.viewer import Viewer, enter, spokesman
from parlour.web.site import address_of, site_of


async def act(request: Request) -> Response:
    room, viewer = await enter(request)
    key = viewer.key or cookies.needed_key(request, room.table.code)
    throttle = site_of(request).throttle
    intent = await json_of(request, intents.AnyIntent, largest=2 * LARGEST_BODY)
    if isinstance(intent, intents.Play):
        throttle.moves.spend(key)
        return as_json({"version": await room.play(key, intent.id, intent.move, intent.decision)})
    throttle.requests.spend(key if key in room.table.keys else address_of(request))
    if isinstance(intent, intents.Notes):
        person = require_seat(room.table, key)
        text = await notepad.save(room.store, room.table.code, person, intent.text, intent.base)
        return as_json({"version": room.table.version, "text": text})
    html = await _carry_out(request, room, viewer, key, intent)
    await latecomers.fill_chairs(room)
    return as_json({"version": room.table.version, "html": html})


async def _carry_out(
    request: Request, room: Room, viewer: Viewer, key: str, intent: object
) -> Markup | None:
    rooms = site_of(request).rooms
    match intent:
        case intents.Join(name):
            await room.write(
                lambda table: latecomers.ask_for_chair(table, keys.device_of(key), name)
            )
            await cookies.note_visit(request, room)
        case intents.SeatGuest(name):
            await room.write(lambda table: lobby.seat_guest(table, key, name))
        case intents.AnswerQueue(name, admit):
            await room.write(lambda table: latecomers.answer(table, key, name, admit))
        case intents.SeatBot(level):
            await room.write(lambda t: lobby.seat_bot(t, key, level, rooms.roster.levels(t.game)))
        case intents.Arrange():
            await room.write(lambda t: lobby.arrange(t, key, _rearranged(t.setting, intent)))
        case intents.BringDeck(text, with_ours):
            await room.write(lambda table: lobby.bring_deck(table, key, text, with_ours))
        case intents.Talk(gesture, text):
            site_of(request).throttle.talk.spend(key)
            await room.write(lambda table: playing.talk(table, key, gesture, text))
        case intents.Microphone(on):
            if on and site_of(request).scribe is None:
                raise NotFound(NO_SCRIBE)
            # A guest with no phone has no microphone to be named for.
            await room.write(lambda t: dictation.switch(t, spokesman(t, viewer.device), on))
        case intents.Door(person, number, admit):
            await room.write(
                lambda table: devices.answer_knock(table, key, person, number, admit, room.present)
            )
        case intents.About():
            return await _about(request, room, key, intent)
        case intents.Step():
            await _step(request, room, key, intent)
        case intents.Aid():
            return await _aid(request, room, viewer, intent)
    return None


async def _about(request: Request, room: Room, key: str, intent: intents.About) -> Markup | None:
    if intent.step == "link":
        return await seats.offer_link(
            request, room, require_same_device(room.table, key, intent.person)
        )
    if intent.step == "knock":
        site_of(request).throttle.talk.spend(address_of(request))
        await room.write(lambda table: devices.knock(table, key, intent.person, room.present))
        await cookies.note_visit(request, room)
        return None
    steps: dict[str, Callable[[Table, str, int], AnyEvent | None]] = {
        "remove": lobby.remove,
        "move_up": lobby.move_up,
        "make_host": lobby.make_host,
        "countdown": absence.begin_countdown,
        "come_back": lambda t, key, id: absence.come_back(t, require_same_device(t, key, id).key),
    }
    await room.write(lambda table: steps[intent.step](table, key, intent.person))
    return None


async def _step(request: Request, room: Room, key: str, intent: intents.Step) -> None:
    rooms = site_of(request).rooms
    require_seat(room.table, key)
    match intent.step:
        case "start":
            await latecomers.seat_and_start(room, key, by_lot=True)
        case "adjourn":
            await room.write(lambda table: lobby.adjourn(table, key))
        case "call_off":
            await room.write(lambda table: lobby.call_off(table, key))
        case "urge":
            await room.write(lambda table: absence.urge(table, key))
        case "hurry" | "hold":
            rooms.nudge(room.table.code, intent.step)
        case "close":
            require_host(room.table, key)
            await rooms.delete(room.table.code)


async def _aid(request: Request, room: Room, viewer: Viewer, intent: intents.Aid) -> Markup:
    require_seat(room.table, viewer.key)
    match, context = require_play(room.table), Updater(request, room, viewer).context()
    macro: Macro | None = getattr(context.table, f"aid_{intent.name}", None)
    if macro is None or context.view is None or context.view.seat is None:
        raise NotFound(refusal("no_such_aid", "This game has no such help to give."))
    seat, log_length = context.view.seat, match.referee.log_length
    html = await site_of(request).slow.run(address_of(request), macro, context, intent.number)
    if intent.name == "advice" and html.strip():
        await replays.note_advice(room.store, room.table.code, match.number, seat, log_length)
    return html


def _rearranged(setting: Setting, intent: intents.Arrange) -> Setting:
    if intent.language not in (None, *locale.codes()):
        raise InvalidInput(refusal("no_such_language", "This parlour does not have that language."))
    if intent.game not in (None, setting.game):
        setting = replace(setting, options={})
    return replace(setting, **{k: v for k, v in asdict(intent).items() if v is not None})
