"""Shows the host a list as it was read. Nothing changes until they confirm it."""

from parlour import lists
from parlour.core.errors import InvalidInput
from parlour.core.messages import msg
from parlour.lists.reading import WORKBOOKS, Reading
from parlour.pages.calls import LARGEST_BODY, Call, Reply, Route, as_json
from parlour.pages.templates import macros
from parlour.pages.viewer import enter
from parlour.tables.cards import require_room_for
from parlour.tables.checks import NotFound, require_host

MOST_SHOWN = 1_000

ENCODINGS = {
    "": msg("Automatic"),
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": msg("Western European"),
    "mac-roman": msg("Western European (old Mac)"),
    "cp1250": msg("Central European"),
    "cp1257": msg("Baltic"),
    "cp1251": msg("Cyrillic"),
    "cp1253": msg("Greek"),
    "cp1254": msg("Turkish"),
    "cp1255": msg("Hebrew"),
    "cp1256": msg("Arabic"),
    "cp932": msg("Japanese"),
    "gb18030": msg("Simplified Chinese"),
    "cp950": msg("Traditional Chinese"),
    "cp949": msg("Korean"),
}
_WHY = {
    "heading": msg("a heading"),
    "aside": msg("not a subject"),
    "repeat": msg("a repeat"),
    "sheet": msg("in another table"),
}


async def preview(call: Call) -> Reply:
    room, viewer = await enter(call)
    require_host(room.table, viewer.key)
    if (deck := room.table.game.parts.deck()) is None:
        raise NotFound.because("no_deck", "This game has no subjects.")
    parts = macros(viewer.language, "deck.html")
    if "loaded" in call.query:
        return as_json({"html": await call.slowly(lambda: parts.loaded(room.table.deck.cards))})
    column, encoding = (call.query.get(name, "")[:60] for name in ("column", "encoding"))
    if encoding not in ENCODINGS:
        raise InvalidInput(f"There is no encoding {encoding!r} to choose.")
    content = await call.body(LARGEST_BODY)
    if is_pasted := "pasted" in call.query:
        encoding = "utf-8"
    # Bytes are read in another process, so even pasted text cannot hold up a server's games.
    source = content if call.place.has_server else content.decode(errors="replace")
    has_encoding = not (is_pasted or content.isascii() or content.startswith(WORKBOOKS))

    def draw() -> str:
        reading, problem = Reading(), None
        try:
            reading = lists.read(source, deck.LONGEST_CARD, column or None, encoding or None)
        except InvalidInput as error:
            if not (has_encoding and (encoding or error.code == "unknown_encoding")):
                raise
            problem = error.message  # shown beside the choice that may mend it
        require_room_for(reading.subjects)
        left_out = [(n, text, _WHY[why]) for n, text, why in reading.lines if why]
        encodings = ENCODINGS if has_encoding else {}
        return str(parts.preview(reading, left_out[:MOST_SHOWN], encodings, encoding, problem))

    return as_json({"html": await call.slowly(draw, is_long=True)})


ROUTES = [Route("/t/{code}/deck", preview, ("POST",))]
