"""The pages before a table: home with a browser's own tables, opening one, and how to play."""

from contextlib import suppress
from functools import partial
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from parlour.core.bots import HOUSE_LEVEL, HouseBot, house_bot
from parlour.core.errors import InvalidInput, ParlourError
from parlour.core.game import Game
from parlour.core.hosting import OptionValues
from parlour.core.messages import msg, msg_in, sentences
from parlour.games import CATALOGUE
from parlour.pages import party
from parlour.pages.calls import Call, Reply, Route, found
from parlour.pages.templates import macros_of, page
from parlour.storage.protocol import Unavailable
from parlour.tables import keys, lobby, playing
from parlour.tables.checks import NotFound, NotNow, require_play
from parlour.tables.events import Setting
from parlour.tables.names import read_name, require_free_name
from parlour.tables.room import Room
from parlour.tables.table import Table

MOST_READ = 200
MOST_LISTED = 20  # but every table that wants its visitor is listed
MOST_NAMED = 3
_FINISHED = msg("Finished")

Company = Literal["quick", "new", "here"]
"""The house, friends on their own devices, or friends on this one."""
Form = dict[str, str]

UNNAMED = msg_in("the name of a player who has given none", "Guest")


class Listing(Struct):
    code: str
    path: str
    title: str
    others: list[str]
    """The first few, with an ellipsis for any more."""
    status: str
    wants_you: bool
    is_over: bool
    deadline: float | None
    """When the house will stand in for this visitor."""


async def listings_for(call: Call) -> list[Listing]:
    rooms, listings = call.rooms, []
    for code in await rooms.store.visits(call.guest, MOST_READ):
        with suppress(ParlourError):
            if listing := _listing((await rooms.find(code)).table, call.key_at(code)):
                listings.append(listing)
    listings.sort(key=lambda each: (not each.deadline, not each.wants_you, each.is_over))
    return [each for n, each in enumerate(listings) if each.wants_you or n < MOST_LISTED]


async def list_again(call: Call, room: Room) -> None:
    """A visit brings back a table that was taken off the list."""
    with suppress(Unavailable):
        if room.table.code not in await room.store.visits(call.guest, MOST_READ):
            await call.note_visit(room)


async def heard_by(call: Call, game: Game) -> tuple[str, ...]:
    """What the house has used at this browser's latest tables. Each carries on the ones before."""
    house, heard = game.parts.deck() and house_bot(game), list[str]()
    if not isinstance(house, HouseBot):
        return ()
    for code in reversed(await call.rooms.store.visits(call.guest, 8)):
        with suppress(ParlourError):
            table = (await call.rooms.find(code)).table
            heard += table.used_earlier
            for match in (each for each in table.series[-5:] if each.referee.game is game):
                heard += await call.slowly(partial(house.used, match.referee.view(None)))
    return tuple(dict.fromkeys(reversed(heard)))[::-1]


def _listing(table: Table, device: str | None) -> Listing | None:
    held, path, seats = table.on_device(device), f"/t/{table.code}", list(table.seats)
    waiting_on = table.match.referee.state.waiting_on if table.match else ()
    awaited = any(table.seat_of(person) in waiting_on for person in held)
    stood_in = any(person.stood_in for person in held)
    played = [m for m in table.series if any(p.key and p.device == device for p in m.seats)]
    if stood_in:
        status = msg("The house plays for you")
    elif held and table.status == "playing":
        status = msg("Your turn") if awaited else msg("Their turn")
    elif held:
        status = msg("In the lobby") if table.status == "lobby" else _FINISHED
    elif device in table.queue:
        status = msg("Waiting for a chair")
    elif played:  # and has got up since
        status, path, seats = _FINISHED, f"{path}/replay/{played[-1].number}", [*played[-1].seats]
    else:
        return None
    you = next((person for person in seats if person.key and person.device == device), None)
    others = [person.name for person in seats if person is not you]
    deadline = min((person.deadline for person in held if person.deadline), default=None)
    return Listing(
        code=table.code,
        path=path,
        title=table.game.title,
        others=others[:MOST_NAMED] + ["…"] * (len(others) > MOST_NAMED),
        status=status,
        wants_you=awaited or stood_in or deadline is not None,
        is_over=status is _FINISHED,
        deadline=deadline,
    )


async def home(call: Call, mistake: str = "") -> Reply:
    return page(
        call,
        "home.html",
        404 if mistake else 200,
        listings=await listings_for(call),
        dismissed=keys.read_code(call.query.get("dismissed", "")),
        typed=call.query.get("code", ""),
        mistake=mistake,
    )


async def join(call: Call) -> Reply:
    if latchkey := keys.read_latchkey(call.query.get("code", "")):
        return call.go_to("/t/{}/key/{}".format(*latchkey))
    try:
        room = await call.room(call.query.get("code", ""), None)
    except NotFound as error:
        return await home(call, sentences(error.message, msg("A code is six letters.")))
    return call.go_to(f"/t/{room.table.code}")


async def dismiss(call: Call) -> Reply:
    """Takes a table off the list, or puts it back. The seat is kept either way."""
    call.spend("requests")
    code, store = keys.read_code(call.params["code"]) or "", call.rooms.store
    if "undo" in call.query:
        await store.add_visit(call.guest, code)
        return call.go_to("/")
    await store.remove_visit(call.guest, code)
    return call.go_to(f"/?dismissed={code}")


async def new_table(company: Company, call: Call) -> Reply:
    game, given, mistake = _game(call), {}, ""
    guests = [f"guest{seat}" for seat in range(1, game.seats[0]) if company == "here"]
    if call.method == "POST":
        given = await call.form()
        try:
            if company == "quick":
                return await _against_the_house(call, given)
            return await _among(call, given, guests)
        except (InvalidInput, NotNow) as error:
            mistake = error.message
    return page(
        call,
        "new.html",
        422 if mistake else 200,
        game=game,
        company=company,
        guests=guests,
        variants=[(name, each.title) for name, each in game.parts.hosting().variants.items()],
        levels=party.ladder(game),
        unnamed=UNNAMED,
        given=given,
        mistake=mistake,
    )


async def guided(call: Call) -> Reply:
    options = found(_game(call).parts.guide()).OPTIONS
    return await _against_the_house(call, await call.form(), options)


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


async def _among(call: Call, given: Form, guests: list[str]) -> Reply:
    """`guests` are the form's fields for those who share the host's device."""
    fields = ("name", *(guests[:1] if "house" in given else guests))
    names = [read_name(given.get(field, "")) for field in fields]
    for number, name in enumerate(names):
        require_free_name(name, names[:number])
    room, key = await _open(call, _setting(call, given, {}), names[0])
    for name in names[1:]:
        await room.write(partial(lobby.seat_guest, key=key, name=name))
    if "house" in given:
        await room.write(lambda table: lobby.seat_bot(table, key, HOUSE_LEVEL, [HOUSE_LEVEL]))
    return call.go_to(f"/t/{room.table.code}")


async def _against_the_house(call: Call, given: Form, lesson: OptionValues | None = None) -> Reply:
    game, roster, level = _game(call), call.rooms.roster, given.get("level") or HOUSE_LEVEL
    lobby.require_level(level, roster.levels(game))
    options = game.parts.hosting().quick_options if lesson is None else lesson
    setting = _setting(call, given, options, guided=lesson is not None)
    name = given.get("name", "").strip() or call.language.word(UNNAMED)
    room, key = await _open(call, setting, name)
    while len(room.table.seats) < game.seats[0]:
        await room.write(lambda table: lobby.seat_bot(table, key, level, roster.levels(game)))
    await room.write(lambda table: lobby.start(table, key))
    view, guide = require_play(room.table).referee.view(0), setting.guided and game.parts.guide()
    # The visitor is spared the opening formality.
    move = guide.first_move(view) if guide else None
    if not guide and view.phase == game.parts.hosting().quick_phase:
        move = (await roster.consult(house_bot(game), game, view)).move
    if move:
        await room.write(lambda t: playing.move(t, key, "quick", move, None, by_house=not guide))
    return call.go_to(f"/t/{room.table.code}")


async def _open(call: Call, setting: Setting, name: str) -> tuple[Room, str]:
    call.spend("tables")
    used_earlier = await heard_by(call, CATALOGUE[setting.game])
    room = await call.rooms.open(
        lambda code: replace(
            lobby.open_table(setting, name, call.require_key(code)), used_earlier=used_earlier
        )
    )
    await call.note_visit(room)
    return room, call.require_key(room.table.code)


def _setting(call: Call, given: Form, options: OptionValues, guided: bool = False) -> Setting:
    game = _game(call)
    hosting = game.parts.hosting()
    variant = hosting.variants.get(given.get("variant", ""))
    options = hosting.on_pages({**options, **(variant.options if variant else {})})
    return Setting(game.name, dict(options), guided=guided, language=call.language.code)


def _game(call: Call) -> Game:
    return found(CATALOGUE.get(call.params["game"]))


ROUTES = [
    Route("/", home, needs_secret=True),
    Route("/join", join, needs_secret=True),
    Route("/dismiss/{code}", dismiss, ("POST",)),
    *(
        Route(f"/{each}/{{game}}", partial(new_table, each), ("GET", "POST"), needs_secret=True)
        for each in get_args(Company)
    ),
    Route("/guided/{game}", guided, ("POST",)),
    Route("/learn/{game}", learn, needs_secret=True),
    Route("/learn/{game}/crib", crib),
]
