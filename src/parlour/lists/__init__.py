"""Reads a list of subjects as people keep one: text, Markdown, CSV, JSON or a spreadsheet."""

import re
import unicodedata

from parlour.core.errors import InvalidInput
from parlour.lists import text
from parlour.lists.reading import Line, Reading, has_letters

LARGEST = 200_000

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_CONTROL = re.compile("[\0-\x08\x0e-\x1b\ud800-\udfff]")


def read(
    source: str | bytes, longest: int, column: str | None = None, encoding: str | None = None
) -> Reading:
    """The subjects in some text or a file, each of at most `longest` characters."""
    if len(source) > LARGEST:
        raise InvalidInput.because(
            "list_too_large", "A list may be at most {most:,} bytes.", most=LARGEST
        )
    if isinstance(source, str):
        found = text.read(source, column)
    else:
        from parlour.lists import files  # what it needs does not run in a browser

        found = files.read(source, column, encoding)
    if found.columns and not found.chosen:
        return found
    seen: set[str] = set()
    found = found._replace(lines=[_tidied(line, longest, seen) for line in found.lines])
    if not found.subjects:
        raise InvalidInput.because(
            "empty_list", "There are no subjects in that list; put one on each line."
        )
    return found


def _tidied(line: Line, longest: int, seen: set[str]) -> Line:
    # Normalising takes quadratic time, so what could not shrink enough is cut first.
    words = " ".join(_INVISIBLE.sub("", line.text).split())[: 4 * longest + 1]
    number, words = line.number, unicodedata.normalize("NFC", words)
    if line.left_out or not has_letters(words):
        return Line(number, _CONTROL.sub("", words), line.left_out or "aside")
    if len(words) > longest:
        raise InvalidInput.because(
            "line_too_long",
            "Line {number} is longer than {most:,} characters; put one subject on each line.",
            number=number,
            most=longest,
        )
    if _CONTROL.search(words):
        raise InvalidInput.because(
            "control_character",
            "Line {number} holds a control character; save the list as plain text.",
            number=number,
        )
    if (gist := words.casefold().replace("’", "'").rstrip(".?! ")) in seen:
        return Line(number, words, "repeat")
    seen.add(gist)
    return Line(number, words)
