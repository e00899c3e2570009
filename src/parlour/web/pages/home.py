"""The pages before a table: home, opening one, and how to play."""

from contextlib import suppress

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.core.bots import HOUSE_LEVEL, levels
from parlour.core.errors import InvalidInput, ParlourError
from parlour.core.game import Game
from parlour.games import CATALOGUE
from parlour.storage import visits
from parlour.tables import lobby, quick
from parlour.tables.errors import NotFound
from parlour.tables.events import Setting
from parlour.tables.room import Room
from parlour.web.bodies import form_of
from parlour.web.pages import cookies
from parlour.web.pages.templates import go_to, macros_of, page
from parlour.web.pages.viewer import language_of
from parlour.web.problems import Problem
from parlour.web.site import address_of, site_of

MOST_LISTED = 20


class _Form(Struct):
    name: str = ""
    level: str = HOUSE_LEVEL


class _Listing(Struct):
    code: str
    game: Game
    others: list[str]
    status: str
    awaited: bool


async def home(request: Request, mistake: str = "") -> Response:
    rooms, listings = site_of(request).rooms, []
    for code in await visits.latest(rooms.store, cookies.name_of(request), MOST_LISTED):
        with suppress(ParlourError):
            table = (await rooms.find(code)).table
            if you := table.keys.get(cookies.key_at(request, code) or ""):
                waiting_on = table.match.referee.state.waiting_on if table.match else ()
                others = [person.name for person in table.seats if person is not you]
                awaited = table.seat_of(you) in waiting_on
                listings.append(_Listing(code, table.game, others, table.status, awaited))
    listings.sort(key=lambda each: (not each.awaited, each.status == "over"))
    values = {"listings": listings, "levels": levels, "mistake": mistake}
    return cookies.greet(request, page(request, "home.html", 404 if mistake else 200, **values))


async def join(request: Request) -> Response:
    try:
        room = await site_of(request).room(request, None, request.query_params.get("code", ""))
    except NotFound as error:
        return await home(request, mistake=f"{error} A code is six letters.")
    return go_to(request, f"/t/{room.table.code}")


async def invite(request: Request) -> Response:
    game, mistake = _game(request), ""
    if request.method == "POST":
        try:
            room = await _open(
                request, Setting(game.name, {}), (await form_of(request, _Form)).name
            )
            return go_to(request, f"/t/{room.table.code}")
        except InvalidInput as error:
            mistake = error.message
    response = page(request, "new.html", 422 if mistake else 200, game=game, mistake=mistake)
    return cookies.greet(request, response)


async def play_now(request: Request) -> Response:
    game, form = _game(request), await form_of(request, _Form)
    lobby.check_level(form.level, site_of(request).rooms.roster.levels(game))
    setting = Setting(game.name, dict(game.parts.hosting().quick_options))
    room = await _open(request, setting, form.name or "Stranger")
    key = cookies.needed_key(request, room.table.code)
    await quick.begin(room, site_of(request).rooms.roster, key, form.level)
    return go_to(request, f"/t/{room.table.code}")


async def learn(request: Request) -> Response:
    game = _game(request)
    return page(
        request,
        "learn.html",
        game=game,
        lesson=macros_of(language_of(request), game, "lesson.html").lesson(game),
    )


def error_page(request: Request, problem: Problem) -> Response:
    return page(request, "error.html", problem.status, problem=problem)


async def _open(request: Request, setting: Setting, name: str) -> Room:
    site = site_of(request)
    site.throttle.tables.spend(address_of(request))
    room = await site.rooms.open(
        lambda code: lobby.open_table(setting, name, cookies.needed_key(request, code))
    )
    await cookies.note_visit(request, room)
    return room


def _game(request: Request) -> Game:
    if request.path_params["game"] not in CATALOGUE:
        raise HTTPException(404)
    return CATALOGUE[request.path_params["game"]]


ROUTES = [
    Route("/", home),
    Route("/join", join),
    Route("/new/{game}", invite, methods=["GET", "POST"]),
    Route("/quick/{game}", play_now, methods=["POST"]),
    Route("/learn/{game}", learn),
]
