"""The pages before a table: home, opening one, and how to play."""

from functools import partial

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.core.bots import HOUSE_LEVEL
from parlour.core.errors import InvalidInput
from parlour.core.game import Game
from parlour.core.hosting import OptionValues
from parlour.core.messages import msg, msg_in, sentences
from parlour.games import CATALOGUE
from parlour.tables import keys, lobby, quick
from parlour.tables.errors import NotFound, NotNow
from parlour.tables.events import Setting
from parlour.tables.names import read_name, require_free_name
from parlour.tables.room import Room
from parlour.web.bodies import form_of
from parlour.web.pages import cookies, levels
from parlour.web.pages.listings import listings_for
from parlour.web.pages.templates import go_to, macros_of, page
from parlour.web.pages.viewer import language_of
from parlour.web.problems import Problem
from parlour.web.site import address_of, site_of

UNNAMED = msg_in("the name of a player who has given none", "Guest")


class _Quick(Struct):
    name: str = ""
    level: str = ""


async def home(request: Request, mistake: str = "") -> Response:
    response = page(
        request,
        "home.html",
        404 if mistake else 200,
        listings=await listings_for(request),
        ladder=levels.ladder,
        unnamed=UNNAMED,
        typed=request.query_params.get("code", ""),
        mistake=mistake,
    )
    return cookies.greet(request, response)


async def join(request: Request) -> Response:
    try:
        room = await site_of(request).room(request, None, request.query_params.get("code", ""))
    except NotFound as error:
        return await home(request, sentences(error.message, msg("A code is six letters.")))
    return go_to(request, f"/t/{room.table.code}")


async def dismiss(request: Request) -> Response:
    """Takes a table off the list. The seat is kept, and its link still leads there."""
    site, code = site_of(request), keys.read_code(request.path_params["code"])
    site.throttle.requests.spend(address_of(request))
    await site.rooms.store.remove_visit(cookies.name_of(request), code or "")
    return go_to(request, "/")


async def with_friends(request: Request) -> Response:
    return await _new_table(request, _game(request), {}, guests=[])


async def on_this_device(request: Request) -> Response:
    game = _game(request)
    guests = [f"guest{seat}" for seat in range(1, game.seats[0])]
    return await _new_table(request, game, game.parts.hosting().shared_options, guests)


async def play_now(request: Request) -> Response:
    game, form = _game(request), await form_of(request, _Quick)
    level = form.level or HOUSE_LEVEL
    setting = _setting(request, game, game.parts.hosting().quick_options)
    return await _against_the_house(request, setting, form.name, level)


async def guided(request: Request) -> Response:
    game, form = _game(request), await form_of(request, _Quick)
    if (guide := game.parts.guide()) is None:
        raise HTTPException(404)
    setting = _setting(request, game, guide.OPTIONS, guided=True)
    return await _against_the_house(request, setting, form.name, HOUSE_LEVEL)


async def learn(request: Request) -> Response:
    return cookies.greet(request, rules_page(request, _game(request)))


def rules_page(request: Request, game: Game, in_force: str = "") -> Response:
    lesson = macros_of(language_of(request), game, "lesson.html").lesson(game)
    return page(request, "learn.html", game=game, lesson=lesson, in_force=in_force)


def error_page(request: Request, problem: Problem) -> Response:
    return page(request, "error.html", problem.status, problem=problem)


async def _new_table(
    request: Request, game: Game, options: OptionValues, guests: list[str]
) -> Response:
    """`guests` are the form's fields for those who share the host's device."""
    given: dict[str, str] = {}
    mistake = ""
    if request.method == "POST":
        given = await form_of(request, dict[str, str])
        try:
            host, *others = _distinct([given.get(field, "") for field in ("name", *guests)])
        except (InvalidInput, NotNow) as error:
            mistake = error.message
        else:
            room, key = await _open(request, _setting(request, game, options), host)
            for name in others:
                await room.write(partial(lobby.seat_guest, key=key, name=name))
            return go_to(request, f"/t/{room.table.code}")
    values = {"game": game, "guests": guests, "given": given, "mistake": mistake}
    return cookies.greet(request, page(request, "new.html", 422 if mistake else 200, **values))


def _distinct(typed: list[str]) -> list[str]:
    names = [read_name(name) for name in typed]
    for number, name in enumerate(names):
        require_free_name(name, names[:number])
    return names


async def _against_the_house(request: Request, setting: Setting, name: str, level: str) -> Response:
    roster = site_of(request).rooms.roster
    lobby.check_level(level, roster.levels(_game(request)))
    room, key = await _open(request, setting, name.strip() or language_of(request).word(UNNAMED))
    await quick.begin(room, roster, key, level)
    return go_to(request, f"/t/{room.table.code}")


async def _open(request: Request, setting: Setting, name: str) -> tuple[Room, str]:
    site = site_of(request)
    site.throttle.tables.spend(address_of(request))
    room = await site.rooms.open(
        lambda code: lobby.open_table(setting, name, cookies.needed_key(request, code))
    )
    await cookies.note_visit(request, room)
    return room, cookies.needed_key(request, room.table.code)


def _setting(request: Request, game: Game, options: OptionValues, guided: bool = False) -> Setting:
    return Setting(game.name, dict(options), guided=guided, language=language_of(request).code)


def _game(request: Request) -> Game:
    if request.path_params["game"] not in CATALOGUE:
        raise HTTPException(404)
    return CATALOGUE[request.path_params["game"]]


ROUTES = [
    Route("/", home),
    Route("/join", join),
    Route("/dismiss/{code}", dismiss, methods=["POST"]),
    Route("/new/{game}", with_friends, methods=["GET", "POST"]),
    Route("/here/{game}", on_this_device, methods=["GET", "POST"]),
    Route("/quick/{game}", play_now, methods=["POST"]),
    Route("/guided/{game}", guided, methods=["POST"]),
    Route("/learn/{game}", learn),
]
