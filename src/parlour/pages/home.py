"""The pages before a table: home, opening one, and how to play."""

from functools import partial

from parlour.core.bots import HOUSE_LEVEL
from parlour.core.errors import InvalidInput
from parlour.core.game import Game
from parlour.core.hosting import OptionValues
from parlour.core.messages import msg, msg_in, sentences
from parlour.games import CATALOGUE
from parlour.pages import levels
from parlour.pages.calls import (
    Call,
    Reply,
    Route,
    found,
)
from parlour.pages.listings import listings_for
from parlour.pages.templates import macros_of, page
from parlour.tables import keys, lobby, quick
from parlour.tables.errors import NotFound, NotNow
from parlour.tables.events import Setting
from parlour.tables.names import read_name, require_free_name
from parlour.tables.room import Room

UNNAMED = msg_in("the name of a player who has given none", "Guest")


async def home(call: Call, mistake: str = "") -> Reply:
    return page(
        call,
        "home.html",
        404 if mistake else 200,
        listings=await listings_for(call),
        ladder=levels.ladder,
        unnamed=UNNAMED,
        typed=call.query.get("code", ""),
        mistake=mistake,
    )


async def join(call: Call) -> Reply:
    try:
        room = await call.room(call.query.get("code", ""), None)
    except NotFound as error:
        return await home(call, sentences(error.message, msg("A code is six letters.")))
    return call.go_to(f"/t/{room.table.code}")


async def dismiss(call: Call) -> Reply:
    """Takes a table off the list. The seat is kept, and its link still leads there."""
    call.spend("requests")
    await call.rooms.store.remove_visit(call.guest, keys.read_code(call.params["code"]) or "")
    return call.go_to("/")


async def with_friends(call: Call) -> Reply:
    return await _new_table(call, _game(call), guests=[])


async def on_this_device(call: Call) -> Reply:
    game = _game(call)
    guests = [f"guest{seat}" for seat in range(1, game.seats[0])]
    return await _new_table(call, game, guests)


async def play_now(call: Call) -> Reply:
    game, form = _game(call), await call.form()
    level = form.get("level") or HOUSE_LEVEL
    setting = _setting(call, game, game.parts.hosting().quick_options)
    return await _against_the_house(call, setting, form.get("name", ""), level)


async def guided(call: Call) -> Reply:
    game, form = _game(call), await call.form()
    setting = _setting(call, game, found(game.parts.guide()).OPTIONS, guided=True)
    return await _against_the_house(call, setting, form.get("name", ""), HOUSE_LEVEL)


async def learn(call: Call) -> Reply:
    return rules_page(call, _game(call))


async def crib(call: Call) -> Reply:
    teaching = macros_of(call.language, _game(call), "teaching.html")
    return page(call, "crib.html", game=_game(call), crib=found(getattr(teaching, "crib", None))())


def rules_page(call: Call, game: Game, in_force: str = "") -> Reply:
    lesson = macros_of(call.language, game, "lesson.html").lesson(game)
    return page(call, "learn.html", game=game, lesson=lesson, in_force=in_force)


def error_page(call: Call, status: int, detail: str) -> Reply:
    return page(call, "error.html", status, detail=detail)


async def _new_table(call: Call, game: Game, guests: list[str]) -> Reply:
    """`guests` are the form's fields for those who share the host's device."""
    given: dict[str, str] = {}
    mistake = ""
    if call.method == "POST":
        given = await call.form()
        people = ("name", *(guests[:1] if "house" in given else guests))
        try:
            host, *others = _distinct([given.get(field, "") for field in people])
        except (InvalidInput, NotNow) as error:
            mistake = error.message
        else:
            room, key = await _open(call, _setting(call, game, {}), host)
            for name in others:
                await room.write(partial(lobby.seat_guest, key=key, name=name))
            if "house" in given:
                await room.write(lambda t: lobby.seat_bot(t, key, HOUSE_LEVEL, [HOUSE_LEVEL]))
            return call.go_to(f"/t/{room.table.code}")
    values = {"game": game, "guests": guests, "given": given, "mistake": mistake}
    return page(call, "new.html", 422 if mistake else 200, **values)


def _distinct(typed: list[str]) -> list[str]:
    names = [read_name(name) for name in typed]
    for number, name in enumerate(names):
        require_free_name(name, names[:number])
    return names


async def _against_the_house(call: Call, setting: Setting, name: str, level: str) -> Reply:
    roster = call.rooms.roster
    lobby.check_level(level, roster.levels(_game(call)))
    room, key = await _open(call, setting, name.strip() or call.language.word(UNNAMED))
    await quick.begin(room, roster, key, level)
    return call.go_to(f"/t/{room.table.code}")


async def _open(call: Call, setting: Setting, name: str) -> tuple[Room, str]:
    call.spend("tables")
    room = await call.rooms.open(
        lambda code: lobby.open_table(setting, name, call.require_key(code))
    )
    await call.note_visit(room)
    return room, call.require_key(room.table.code)


def _setting(call: Call, game: Game, options: OptionValues, guided: bool = False) -> Setting:
    options = game.parts.hosting().on_pages(options)
    return Setting(game.name, dict(options), guided=guided, language=call.language.code)


def _game(call: Call) -> Game:
    return found(CATALOGUE.get(call.params["game"]))


ROUTES = [
    Route("/", home, seats=True),
    Route("/join", join, seats=True),
    Route("/dismiss/{code}", dismiss, ("POST",)),
    Route("/new/{game}", with_friends, ("GET", "POST"), seats=True),
    Route("/here/{game}", on_this_device, ("GET", "POST"), seats=True),
    Route("/quick/{game}", play_now, ("POST",)),
    Route("/guided/{game}", guided, ("POST",)),
    Route("/learn/{game}", learn, seats=True),
    Route("/learn/{game}/crib", crib),
]
