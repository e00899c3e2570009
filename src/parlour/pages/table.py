"""A table's page and its television screen, and all that they ask for."""

import time
from urllib.parse import urlencode

from msgspec.structs import replace

from parlour.pages import intents
from parlour.pages.calls import LARGEST_BODY, Call, Reply, Route, as_json, number_in
from parlour.pages.home import list_again, rules_page
from parlour.pages.templates import page
from parlour.pages.updates import Cursor, Updater
from parlour.pages.viewer import Viewer, enter, handed_back
from parlour.tables import lobby, notes
from parlour.tables.checks import NotFound
from parlour.tables.room import CLOSED, Room


def updater_for(call: Call, room: Room, viewer: Viewer) -> Updater:
    return Updater(room, call.rooms.roster, call.place, viewer, handed_back(call, "at", Cursor))


async def show(call: Call) -> Reply:
    try:
        room, viewer = await enter(call)
    except NotFound as error:
        raise NotFound(CLOSED) if "closed" in call.query else error from None
    table = room.table
    here = f"/t/{table.code}{'/screen' * viewer.screen}"
    if call.path != here:
        return call.go_to(here + f"?{urlencode(call.query)}".rstrip("?"))
    if table.on_device(viewer.device) or viewer.device in table.queue:
        await list_again(call, room)
    # No address can lift a curtain, or it would be lifted again by a reload.
    updater = updater_for(call, room, replace(viewer, choice=None))
    person = None if updater.viewer.shared else table.keys.get(viewer.key or "")
    written = await notes.read_notepad(room, person) if person else ""
    return page(call, "table.html", here=here, notes=written, **updater.whole())


async def rules(call: Call) -> Reply:
    context = updater_for(call, *await enter(call)).context()
    return rules_page(call, context.game, context.lobby.in_force(context))


async def earlier_history(call: Call) -> Reply:
    updater = updater_for(call, *await enter(call))
    entries = updater.earlier_history(number_in(call.query, "before") or 0)
    return page(call, "history.html", entries=entries)


async def poll(call: Call) -> Reply:
    """For a page that has no socket."""
    room, viewer = await enter(call)
    updater = updater_for(call, room, viewer)
    if "wait" in call.query:
        await call.wait_until(room, viewer.key, lambda: updater.is_behind)
    return as_json(updater.news() or {"time": time.time()})


async def act(call: Call) -> Reply:
    room, viewer = await enter(call)
    key = viewer.key or call.require_key(room.table.code)
    call.spend("requests", key)
    intent: intents.Intent = await call.json(intents.AnyIntent, largest=2 * LARGEST_BODY)
    answer = await intent.carry_out(intents.Asker(call, room, viewer, key))
    await lobby.fill_chairs(room)
    return as_json({"version": room.table.version, **(answer or {})})


ROUTES = [
    Route("/t/{code}/do", act, ("POST",)),
    Route("/t/{code}/poll", poll),
    Route("/t/{code}", show, needs_secret=True),
    Route("/t/{code}/", show),
    Route("/t/{code}/rules", rules),
    Route("/t/{code}/history", earlier_history),
    Route("/t/{code}/screen", show),
    Route("/t/{code}/screen/", show),
    Route("/t/{code}/screen/poll", poll),
]
