"""Who is looking: a device, the person that it acts for, and the language that it reads."""

from msgspec import Struct
from starlette.requests import HTTPConnection

from parlour import locale
from parlour.locale.language import Language
from parlour.tables.room import Room
from parlour.tables.table import Table
from parlour.web.pages import cookies
from parlour.web.site import site_of

LONGEST_PREFERENCE = 200


class Viewer(Struct, frozen=True):
    language: Language
    device: str | None = None
    """This browser's key at the table, whether or not anyone sits by it."""
    key: str | None = None
    """The key of the person it acts for. That is the device's own, unless it holds several."""
    screen: bool = False
    """A television, which holds nobody."""
    choice: str = ""
    """Which of its people a shared device has asked to act for. See `curtain`."""
    shared: bool = False
    curtained: bool = False


async def enter(caller: HTTPConnection) -> tuple[Room, Viewer]:
    """The room in the path, and who is looking at it. `?as=` chooses among a device's people."""
    site, language = site_of(caller), language_of(caller)
    # The screen never reads the secret, so it shows none even in a player's own browser.
    if is_screen(caller):
        return await site.room(caller, None), Viewer(language, screen=True)
    device = cookies.key_at(caller, caller.path_params["code"])
    room = await site.room(caller, device)
    held = {str(person.id): person.key for person in room.table.on_device(device)}
    choice = caller.query_params.get("as", "")
    key = held.get(choice.partition(".")[0]) or spokesman(room.table, device)
    return room, Viewer(language, device, key, choice=choice)


def spokesman(table: Table, device: str | None) -> str | None:
    """The key by which a device acts when nobody on it is chosen: the host's, if it has that."""
    held = table.on_device(device)
    return table.host.key if table.host in held else held[0].key if held else device


def is_screen(caller: HTTPConnection) -> bool:
    return bool(caller.scope["path"].split("/")[3:4] == ["screen"])


def language_of(caller: HTTPConnection) -> Language:
    """By the address, then by what was last chosen, then by the browser's own list."""
    accepted = caller.headers.get("accept-language", "")[:LONGEST_PREFERENCE].split(",")
    # Browsers list their languages best first, so the weights add nothing.
    listed = [each.partition(";")[0].strip() for each in accepted]
    chosen = caller.query_params.get("lang", ""), caller.cookies.get(cookies.LANGUAGE, "")
    return locale.best([each.lower() for each in (*chosen, *listed)])
