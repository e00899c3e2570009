"""A finished game behind a long random link: step by step, reviewed, or to download."""

import itertools
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import msgspec

from parlour import documents
from parlour.core import moments, records
from parlour.core.data import encode
from parlour.core.document import Document, Paragraph
from parlour.core.errors import InvalidInput
from parlour.core.game import Game, View
from parlour.core.messages import msg, refusal, sentences
from parlour.core.moments import Moment
from parlour.core.moves import Resign
from parlour.core.records import decode_record
from parlour.core.referee import Referee
from parlour.games import find
from parlour.pages import assets
from parlour.pages.calls import LARGEST_RECORD, Call, Reply, Route, as_json, found, number_in
from parlour.pages.context import Context
from parlour.pages.templates import macros_of, page
from parlour.pages.viewer import Viewer, enter, handed_back
from parlour.storage.protocol import Replay
from parlour.tables import keys, notes
from parlour.tables.checks import Damaged, NotFound, TooLarge, require_finished
from parlour.tables.match import TableMatch
from parlour.tables.notes import AnnotatedRecord
from parlour.tables.room import Room

LONG_BYTES = 256 * 2**10
_MEDIA_TYPES = {"json": "application/json", "html": "text/html", "md": "text/markdown"}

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
    players: list[str]
    moves: list[msgspec.Raw]


async def record_of(call: Call, room: Room, match: TableMatch) -> bytes:
    def write() -> bytes:
        return encode(records.write(match.referee))

    return await call.slowly(write, is_long=True) if room.table.size > LONG_BYTES else write()


async def from_table(call: Call) -> Reply:
    room, viewer = await enter(call)
    match = require_finished(room.table, call.params["match"])
    store, code, key = room.store, room.table.code, match.replay_key
    await notes.keep_replay(store, code, match, partial(record_of, call, room, match))
    if "review" not in call.query:
        return call.go_to(f"/r/{key}")
    reader = room.table.keys.get(viewer.key or "")
    own = f"?seat={match.seats.index(reader)}" if reader in match.seats else ""
    return call.go_to(f"/r/{key}/review{own}")


async def from_file(call: Call) -> Reply:
    call.spend("uploads")
    content, key = await call.body(LARGEST_RECORD), keys.new_token()
    record = await call.slowly(partial(_checked, content), is_long=True)
    await call.rooms.store.write_replay(key, Replay(None, record))
    return as_json({"url": f"{call.place.base}/r/{key}"})


async def download(call: Call) -> Reply:
    found(_MEDIA_TYPES.get(call.params["form"]))
    return await _study(_as_file, call)


async def _study(draw: Callable[[Call, AnnotatedRecord], Reply], call: Call) -> Reply:
    rooms, key = call.rooms, call.params["key"]

    # The record is fetched in its turn, since it is too large to hold while waiting.
    async def fetch_and_draw() -> Reply:
        replay = await notes.read_replay(rooms.store, key)
        if replay is None:
            raise NotFound(_MISSING)
        return await rooms.run_slow(partial(draw, call, replay))

    if not re.fullmatch(r"[\w-]+", key):
        raise NotFound(_MISSING)
    try:
        return await call.in_turn(fetch_and_draw, is_long=True)
    except msgspec.DecodeError:
        raise Damaged(_DAMAGED) from None
    except InvalidInput as error:
        # It was checked when it was stored.
        raise Damaged(_DAMAGED) if error.code == "bad_record" else error from None


def _checked(content: bytes) -> bytes:
    return encode(records.write(records.load(decode_record(content), find)))


def _draw_step(call: Call, replay: AnnotatedRecord) -> Reply:
    if len(replay.record) > LARGEST_RECORD:
        return _draw_review(call, replay)
    record = msgspec.json.decode(replay.record)
    referee, step, last, seen_before = _at_step(record, number_in(call.query, "step") or 0)
    context = Context(
        call.place,
        Viewer(call.language),
        referee.game,
        referee.view(None),
        by_house=replay.annotations.by_house,
        every_view=[referee.view(seat) for seat in range(len(referee.players))],
    )
    context.streams = context.entries(referee.full_log(), 0)
    told = [context.words.tell(event, context.view) for event in referee.full_log(seen_before)]
    if not step:
        told = [msg("Step through the game. From the first move, every secret is shown.")]
    elif seen_before in replay.annotations.by_house:
        told.insert(0, msg("The house made this move."))
    if step == last and replay.annotations.called_off:
        told.insert(0, msg("The host called the game off here."))
    told_briefly = context.viewer.language.word(sentences(*told))
    values = {"c": context, "step": step, "last": last, "told": told_briefly}
    return page(call, "replay.html", **values, **_heading(call, referee.game))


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


def _draw_review(call: Call, replay: AnnotatedRecord) -> Reply:
    language, game = call.language, _game_of(replay)
    players = msgspec.json.decode(replay.record, type=_Heading).players
    pupils = moments.pupils(game, players, replay.annotations)
    seat = number_in(call.query, "seat")
    seat = seat if seat in pupils else min(pupils, default=None)
    try:
        if "whole" not in call.query and seat is not None and (found := _moments(replay, seat)):
            return draw_moment(call, game, found, _heading(call, game))
        document, status = _review(replay), 200
    except TooLarge as error:  # this page is still the way to the record
        document, status = Document(game.title, "", (Paragraph(error.message),)), 413
    article = documents.article(language.reword(document), language)
    values = {"article": article, "reviewed": status == 200, "pupils": pupils}
    keepsake = status == 200 and getattr(macros_of(language, game), "keepsake", None)
    values["keepsake"] = keepsake and keepsake(_last_view(replay), replay.annotations)
    return page(call, "review.html", status, **values, **_heading(call, game))


def _as_file(call: Call, replay: AnnotatedRecord) -> Reply:
    form, language, game = call.params["form"], call.language, _game_of(replay)
    headers = {"Content-Disposition": f'attachment; filename="{game.name}.{form}"'}
    body: str | bytes
    if form == "json":
        body = msgspec.json.format(replay.record, indent=1)
    else:
        write = documents.html if form == "html" else documents.markdown
        document = moments.put_first(_review(replay), _reviewable(replay), replay.annotations)
        body = write(language.reword(document), language)
    return Reply(body, 200, _MEDIA_TYPES[form], headers)


def _heading(call: Call, game: Game) -> dict[str, Any]:
    here = f"/r/{call.params['key']}"
    return {"game": game, "here": here, "link": f"{call.place.url}{here}"}


def _game_of(replay: AnnotatedRecord) -> Game:
    return find(msgspec.json.decode(replay.record, type=_Heading).game)


def _reviewable(replay: AnnotatedRecord) -> Referee:
    heading = msgspec.json.decode(replay.record, type=_Heading)
    most = find(heading.game).parts.hosting().longest_review
    if len(replay.record) > LARGEST_RECORD or len(heading.moves) > most:
        raise TooLarge(_TOO_LONG)
    return records.load(msgspec.json.decode(replay.record), find)


@lru_cache(8)
def _review(replay: AnnotatedRecord) -> Document:
    """Unworded, so that it serves every reader. Studies go one by one, so it is made once."""
    game = _game_of(replay)
    if (part := game.parts.review()) is None:
        raise NotFound.because("no_review", "{game} has no review.", game=game.title)
    referee = _reviewable(replay)
    return part.review(referee.state, referee.view(None), replay.annotations)


@lru_cache(8)
def _last_view(replay: AnnotatedRecord) -> View:
    return _reviewable(replay).view(None)


@lru_cache(8)
def _moments(replay: AnnotatedRecord, seat: int) -> list[moments.Moment]:
    return moments.of(_reviewable(replay), seat, replay.annotations)


ROUTES = [
    Route("/t/{code}/replay/{match:int}", from_table),
    Route("/r", from_file, ("POST",)),
    Route("/r/{key}", partial(_study, _draw_step)),
    Route("/r/{key}/review", partial(_study, _draw_review)),
    Route("/r/{key}/game.{form}", download),
]


def draw_moment(call: Call, game: Game, found: list[Moment], heading: dict[str, object]) -> Reply:
    """`?move=` asks for another try, and is blank until the reader has chosen."""
    number = min(max(number_in(call.query, "moment") or 1, 1), len(found))
    (state, view, verdict, was_advised), foretold = found[number - 1], None
    coach, tried = game.parts.coach(), handed_back(call, "move", dict[str, object])
    move = game.read_move(tried) if tried else None
    if coach and move and not isinstance(move, Resign):
        game.apply(state, view.waiting_on[0], move)  # which refuses what was not legal
        verdict, foretold = coach.judge(view, move), coach.foretell(state, view, move)
    context = Context(call.place, Viewer(call.language), game, view)
    context.streams = context.entries(view.log, 0)
    # A game's script keeps its notes by match and person, and each moment's are its own.
    whose = {"match": len(view.log), "at": {"scene": {"person": view.seat}}}
    scripted = {"game": game.name, "script": f"{game.name}.js" in assets.files()}
    values = {"c": context, "state": scripted | whose, "number": number, "count": len(found)}
    values |= {"verdict": verdict, "foretold": foretold, "was_advised": was_advised}
    values["has_slips"] = any(moment.verdict.cost for moment in found)
    return page(
        call, "moment.html", **values, is_trying="move" in call.query and not foretold, **heading
    )
