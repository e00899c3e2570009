"""A finished game behind a long random link: step by step, reviewed, or to download."""

import asyncio
import itertools
import json
import re
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour import documents
from parlour.core import records
from parlour.core.decoding import decode_record
from parlour.core.document import Document
from parlour.core.writing import encode
from parlour.games import find
from parlour.storage import replays
from parlour.tables import keys
from parlour.tables.checks import finished
from parlour.tables.errors import NotFound
from parlour.web.bodies import LARGEST_RECORD, as_json, body_of, number_in
from parlour.web.pages.context import Context
from parlour.web.pages.templates import go_to, own_url, page, shared_url
from parlour.web.pages.viewer import Viewer, enter, language_of
from parlour.web.site import address_of, site_of


async def from_table(request: Request) -> Response:
    room, _ = await enter(request)
    site, match = site_of(request), finished(room.table, request.path_params["match"])
    if await replays.read(site.rooms.store, match.replay_key) is None:
        record = encode(records.write(match.referee)).decode()
        await replays.write(site.rooms.store, match.replay_key, room.table.code, record)
    return go_to(request, f"/r/{match.replay_key}{'/review' * ('review' in request.query_params)}")


async def from_file(request: Request) -> Response:
    site, key = site_of(request), keys.new_token()
    site.throttle.uploads.spend(address_of(request))
    content = await body_of(request, LARGEST_RECORD)
    referee = await asyncio.to_thread(lambda: records.load(decode_record(content), find))
    await replays.write(site.rooms.store, key, None, encode(records.write(referee)).decode())
    return as_json({"url": f"{site.addresses.base}/r/{key}"})


async def step_through(request: Request) -> Response:
    record = await _record(request)
    # A toss belongs with the move that called for it, so a step begins at each seat's move.
    stops = [n for n, line in enumerate(record["moves"]) if line["seat"] is not None]
    stops.append(len(record["moves"]))
    step = min(max(number_in(request, "step") or 0, 0), len(stops) - 1)
    return await asyncio.to_thread(_draw_step, request, record, stops, step)


async def review(request: Request) -> Response:
    record = await _record(request)
    article = documents.article(await asyncio.to_thread(_review, record))
    return page(request, "review.html", article=article, **_heading(request, record))


async def download(request: Request) -> Response:
    record, form = await _record(request), request.path_params["form"]
    if form == "json":
        text, media_type = json.dumps(record, ensure_ascii=False, indent=1), "application/json"
    elif form == "html":
        text, media_type = documents.html(await asyncio.to_thread(_review, record)), "text/html"
    elif form == "md":
        text, media_type = (
            documents.markdown(await asyncio.to_thread(_review, record)),
            "text/markdown",
        )
    else:
        raise HTTPException(404)
    headers = {"Content-Disposition": f'attachment; filename="{record["game"]}.{form}"'}
    return Response(text, headers=headers, media_type=media_type)


async def _record(request: Request) -> Any:
    site, key = site_of(request), request.path_params["key"]
    site.throttle.errands.spend(address_of(request))
    stored = await replays.read(site.rooms.store, key) if re.fullmatch(r"[\w-]+", key) else None
    if stored is None:
        raise NotFound("There is no replay at this link.")
    return json.loads(stored)


def _draw_step(request: Request, record: Any, stops: list[int], step: int) -> Response:
    seen_before = 0
    for played, referee in enumerate(
        itertools.islice(records.steps(record, find), stops[step] + 1)
    ):
        if step and played == stops[step - 1]:
            seen_before = referee.log_length
    views = [referee.view(seat) for seat in range(len(referee.players))]
    context = Context(
        site_of(request).addresses.base,
        Viewer(language_of(request)),
        referee.game,
        referee.view(None),
        every_view=views,
    )
    context.streams = context.entries(referee.unveiled(), 0)
    told = [context.words.tell(event, context.view) for event in referee.unveiled(seen_before)]
    values = {"c": context, "step": step, "last": len(stops) - 1, "told": told}
    return page(request, "replay.html", **values, **_heading(request, record))


def _heading(request: Request, record: Any) -> dict[str, Any]:
    here = f"/r/{request.path_params['key']}"
    link = f"{shared_url(request) or own_url(request)}{here}"
    return {"game": find(record["game"]), "here": here, "link": link}


def _review(record: Any) -> Document:
    referee = records.load(record, find)
    if (part := referee.game.parts.review()) is None:
        raise NotFound(f"{referee.game.title} has no review.")
    return part.review(referee)


ROUTES = [
    Route("/t/{code}/replay/{match:int}", from_table),
    Route("/r", from_file, methods=["POST"]),
    Route("/r/{key}", step_through),
    Route("/r/{key}/review", review),
    Route("/r/{key}/game.{form}", download),
]
