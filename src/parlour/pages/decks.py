"""Shows the host a list as it was read. Nothing changes until they confirm it."""

from parlour import lists
from parlour.core.errors import InvalidInput
from parlour.core.messages import msg, refusal
from parlour.lists.lines import Reading
from parlour.lists.workbooks import SIGNATURES
from parlour.pages.calls import (
    LARGEST_BODY,
    Call,
    Reply,
    Route,
    as_json,
)
from parlour.pages.templates import macros
from parlour.pages.viewer import enter
from parlour.tables.checks import require_host
from parlour.tables.errors import NotFound
from parlour.tables.limits import MOST_CARDS

MOST_SKIPPED_SHOWN = 200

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
    "sheet": msg("the top of another table"),
}


async def preview(call: Call) -> Reply:
    room, viewer = await enter(call)
    require_host(room.table, viewer.key)
    if (deck := room.table.game.parts.deck()) is None:
        raise NotFound(refusal("no_deck", "This game has no subjects."))
    column, encoding = (call.query.get(name, "")[:60] for name in ("column", "encoding"))
    if encoding not in ENCODINGS:
        raise InvalidInput(
            refusal("unknown_encoding", "That file cannot be read as {name}.", name=encoding)
        )
    content = await call.body(LARGEST_BODY)

    def draw() -> str:
        reading, problem = Reading([]), None
        try:
            reading = lists.read(content, deck.LONGEST_CARD, column or None, encoding or None)
        except InvalidInput as error:
            if not (encoding or error.code == "unknown_encoding"):
                raise
            problem = error.message  # shown beside the choice that may mend it
        if len(reading.lines) > MOST_CARDS:
            raise InvalidInput(
                refusal("list_too_long", "A list may have at most {most:,} lines.", most=MOST_CARDS)
            )
        is_text = not (content.isascii() or content.startswith(SIGNATURES))
        html: str = macros(viewer.language, "deck.html").preview(
            reading,
            [(n, text[:200], _WHY[why]) for n, text, why in reading.skipped[:MOST_SKIPPED_SHOWN]],
            ENCODINGS if is_text or problem else {},
            encoding,
            problem,
        )
        return html

    return as_json({"html": await call.slowly(draw, is_long=True)})


ROUTES = [Route("/t/{code}/deck", preview, ("POST",))]
