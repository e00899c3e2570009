"""A finished game behind a long random link: step by step, reviewed, or to download.

All work on a whole record waits in the site's queue of studies.
"""

import itertools
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour import documents
from parlour.core import records
from parlour.core.decoding import decode_record
from parlour.core.document import Document, Paragraph
from parlour.core.errors import InvalidInput
from parlour.core.game import Game
from parlour.core.messages import msg, refusal, sentences
from parlour.core.referee import Referee
from parlour.core.writing import encode
from parlour.games import find
from parlour.storage.protocol import Replay
from parlour.tables import keys, replays
from parlour.tables.checks import require_finished
from parlour.tables.errors import Damaged, NotFound, TooLarge
from parlour.tables.replays import Annotated
from parlour.web.bodies import LARGEST_RECORD, as_json, body_of, number_in
from parlour.web.pages import cookies
from parlour.web.pages.context import Context
from parlour.web.pages.templates import go_to, own_url, page, shared_url
from parlour.web.pages.viewer import Viewer, enter, language_of
from parlour.web.site import address_of, site_of
from parlour.web.threads import in_thread

_MISSING = refusal("no_such_replay", "There is no replay at this link.")
_DAMAGED = refusal(
    "replay_damaged",
    "This replay is damaged, and cannot be shown. If you saved its record, open that instead.",
)
_TOO_LONG = refusal(
    "too_long_to_study",
    "This game is too long to go through here. Save its record, and give that to “parlour review”.",
)


class _Heading(msgspec.Struct):
    game: str
    moves: list[msgspec.Raw]


async def from_table(request: Request) -> Response:
    room, _ = await enter(request)
    site, match = site_of(request), require_finished(room.table, request.path_params["match"])
    store, code, key = site.rooms.store, room.table.code, match.replay_key
    if not await replays.is_kept(store, code, match):
        await replays.keep(store, code, match, await site.record_of(request, room, match))
    return go_to(request, f"/r/{key}{'/review' * ('review' in request.query_params)}")


async def from_file(request: Request) -> Response:
    site, who, key = site_of(request), address_of(request), keys.new_token()
    site.throttle.uploads.spend(who)
    content = await body_of(request, LARGEST_RECORD)
    site.throttle.writing.spend(who, len(content) / 2**20)
    record = await site.studies.run(who, _checked, content)
    await site.rooms.store.write_replay(key, Replay(None, record))
    return as_json({"url": f"{site.addresses.base}/r/{key}"})


async def step_through(request: Request) -> Response:
    return await _study(request, _draw_step)


async def review(request: Request) -> Response:
    return await _study(request, _draw_review)


async def download(request: Request) -> Response:
    if request.path_params["form"] not in ("json", "html", "md"):
        raise HTTPException(404)
    return await _study(request, _as_file)


async def _study(request: Request, draw: Callable[[Request, Annotated], Response]) -> Response:
    site, key = site_of(request), request.path_params["key"]
    site.throttle.requests.spend(address_of(request))

    async def fetch_and_draw() -> Response:
        replay = await replays.read(site.rooms.store, key)
        if replay is None:
            raise NotFound(_MISSING)
        site.weigh(request, len(replay.record))
        if room := site.rooms.loaded.get(replay.code or ""):
            room.see_reader(cookies.key_at(request, room.table.code))
        return await in_thread(partial(draw, request, replay))

    if not re.fullmatch(r"[\w-]+", key):
        raise NotFound(_MISSING)
    try:
        return await site.studies.take_turn(address_of(request), fetch_and_draw)
    except msgspec.DecodeError:
        raise Damaged(_DAMAGED) from None
    except InvalidInput as error:
        # It was checked when it was stored.
        raise Damaged(_DAMAGED) if error.code == "bad_record" else error from None


def _checked(content: bytes) -> bytes:
    return encode(records.write(records.load(decode_record(content), find)))


def _draw_step(request: Request, replay: Annotated) -> Response:
    if len(replay.record) > LARGEST_RECORD:
        return _draw_review(request, replay)
    record = msgspec.json.decode(replay.record)
    referee, step, last, seen_before = _at_step(record, number_in(request, "step") or 0)
    context = Context(
        site_of(request).addresses.base,
        Viewer(language_of(request)),
        referee.game,
        referee.view(None),
        by_house=replay.annotations.by_house,
        every_view=[referee.view(seat) for seat in range(len(referee.players))],
    )
    context.streams = context.entries(referee.unveiled(), 0)
    told = [context.words.tell(event, context.view) for event in referee.unveiled(seen_before)]
    if not step:
        told = [msg("Step through the game. From the first move, every secret is shown.")]
    elif seen_before in replay.annotations.by_house:
        told.insert(0, msg("The house made this move."))
    if step == last and replay.annotations.called_off:
        told.insert(0, msg("The host called the game off here."))
    told_briefly = context.viewer.language.word(sentences(*told))
    values = {"c": context, "step": step, "last": last, "told": told_briefly}
    return page(request, "replay.html", **values, **_heading(request, referee.game))


def _at_step(record: Any, wanted: int) -> tuple[Referee, int, int, int]:
    """The game at a step, that step, the last one, and the log's length a step earlier."""
    steps = records.steps(record, find)
    referee, seen_before = next(steps), 0
    # A toss belongs with the move that called for it, so a step begins at each seat's move.
    stops = [n for n, line in enumerate(record["moves"]) if not _is_chance(line)]
    stops.append(len(record["moves"]))
    step = min(max(wanted, 0), len(stops) - 1)
    for begin, end in itertools.pairwise([0, *stops[: step + 1]]):
        seen_before = referee.log_length
        for _ in range(begin, end):
            next(steps)
    return referee, step, len(stops) - 1, seen_before


def _is_chance(line: object) -> bool:
    return isinstance(line, dict) and line.get("seat") is None


def _draw_review(request: Request, replay: Annotated) -> Response:
    language, game = language_of(request), _game_of(replay)
    try:
        document, status = _review(replay), 200
    except TooLarge as error:  # this page is still the way to the record
        document, status = Document(game.title, "", (Paragraph(error.message),)), 413
    article = documents.article(language.reword(document), language)
    values = {"article": article, "reviewed": status == 200}
    return page(request, "review.html", status, **values, **_heading(request, game))


def _as_file(request: Request, replay: Annotated) -> Response:
    form, language, game = request.path_params["form"], language_of(request), _game_of(replay)
    headers = {"Content-Disposition": f'attachment; filename="{game.name}.{form}"'}
    if form == "json":
        return Response(
            msgspec.json.format(replay.record, indent=1), 200, headers, "application/json"
        )
    document = language.reword(_review(replay))
    if form == "html":
        return Response(documents.html(document, language), 200, headers, "text/html")
    return Response(documents.markdown(document, language), 200, headers, "text/markdown")


def _heading(request: Request, game: Game) -> dict[str, Any]:
    here = f"/r/{request.path_params['key']}"
    return {"game": game, "here": here, "link": f"{shared_url(request) or own_url(request)}{here}"}


def _game_of(replay: Annotated) -> Game:
    return find(msgspec.json.decode(replay.record, type=_Heading).game)


@lru_cache(8)
def _review(replay: Annotated) -> Document:
    """Unworded, so that it serves every reader. Studies go one by one, so it is made once."""
    heading = msgspec.json.decode(replay.record, type=_Heading)
    game = find(heading.game)
    if (part := game.parts.review()) is None:
        raise NotFound(refusal("no_review", "{game} has no review.", game=game.title))
    most = game.parts.hosting().longest_review
    if len(replay.record) > LARGEST_RECORD or len(heading.moves) > most:
        raise TooLarge(_TOO_LONG)
    referee = records.load(msgspec.json.decode(replay.record), find)
    return part.review(referee, replay.annotations)


ROUTES = [
    Route("/t/{code}/replay/{match:int}", from_table),
    Route("/r", from_file, methods=["POST"]),
    Route("/r/{key}", step_through),
    Route("/r/{key}/review", review),
    Route("/r/{key}/game.{form}", download),
]
