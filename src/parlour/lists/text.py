"""Turns a file's bytes into lines of text, of a size that is safe to work on."""

import re

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.lists.lines import INVISIBLE, Line, check_controls, too_long

MOST_LINES = 20_000
LONGEST_LINE = 20_000
JSON = re.compile(r'\s*(?://.*\s*)?(?:\{\s*"|\[\s*(?:"(?![^"\n]*"\s*\]\()|[{\[]["\s]))')

_UTFS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
# With more to choose from, short French lists are misread.
_DETECTED = [*_UTFS, "cp1252", "cp1251", "cp932"]
_OTHER_FILES = (b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff")
_WEB_PAGE = re.compile(r"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)
_FENCE = re.compile(r"^(?:```|~~~)\w*$", re.MULTILINE)  # round a list copied from a chat


def text_of(content: bytes, encoding: str | None = None) -> str:
    if content.startswith(_OTHER_FILES):
        raise _not_a_list()
    text = _detected(content) if encoding is None else _decoded(content, encoding)
    lines = INVISIBLE.sub("", text).rstrip("\0\x1a").splitlines()  # old editors end a file so
    if len(lines) > MOST_LINES:
        raise InvalidInput(
            refusal("list_too_long", "A list may have at most {most:,} lines.", most=MOST_LINES)
        )
    text = _FENCE.sub("", "\n".join(lines))
    if _WEB_PAGE.match(text):
        raise _not_a_list()
    for number, line in enumerate(() if JSON.match(text) else lines, 1):
        check_controls(Line(number, line))
        if len(line) > LONGEST_LINE:
            raise too_long(number, LONGEST_LINE)
    return text


def _detected(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Given the choice, the library takes UTF-8 with many accents for Japanese.
    is_utf8 = b"\0" not in content and content.decode(errors="ignore").encode() == content
    among = ["utf_8"] if is_utf8 else _DETECTED
    best = from_bytes(content, cp_isolation=among, preemptive_behaviour=False).best()
    if best is None:
        raise InvalidInput(
            refusal(
                "unknown_encoding",
                "That file is damaged, or its encoding is unclear. "
                "Choose the encoding, or save the list as UTF-8.",
            )
        )
    return str(best)


def _decoded(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except (LookupError, ValueError):
        raise InvalidInput(
            refusal("unknown_encoding", "That file cannot be read as {name}.", name=encoding)
        ) from None


def _not_a_list() -> InvalidInput:
    return InvalidInput(
        refusal(
            "not_a_list",
            "That is a PDF, a picture, rich text or a web page; save the list as plain text.",
        )
    )
