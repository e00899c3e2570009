"""Reads a list of subjects as people keep one: text, Markdown, CSV, JSON or a spreadsheet."""

import unicodedata

import msgspec
from msgspec.structs import replace

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.lists import columns, delimited, markdown, workbooks
from parlour.lists.confined import confined
from parlour.lists.lines import (
    INVISIBLE,
    Line,
    Reading,
    Skipped,
    check_controls,
    has_letters,
    too_long,
)
from parlour.lists.text import JSON, text_of

LARGEST = 200_000


def read(
    content: bytes, longest: int, column: str | None = None, encoding: str | None = None
) -> Reading:
    """The subjects in a file, in order and without repeats, each of at most `longest` characters.

    There are none only if a column has yet to be chosen. Raises `InvalidInput`.
    """
    if len(content) > LARGEST:
        raise InvalidInput(
            refusal("list_too_large", "A list may be at most {most:,} bytes.", most=LARGEST)
        )
    if content.startswith(workbooks.SIGNATURES):
        workbooks.check_size(content)
        return confined(parse, content, longest, column)
    return confined(parse, text_of(content, encoding), longest, column)


def parse(source: str | bytes, longest: int, column: str | None = None) -> Reading:
    """The costly part of reading some text, or the bytes of a workbook."""
    if isinstance(source, bytes):
        found = columns.read(workbooks.sheets(source), column)
    elif JSON.match(source):
        found = columns.read([_from_json(source)], column)
    else:
        found = _from_text(source, column)
    return found if found.is_undecided else _tidied(found, longest)


def _from_text(text: str, column: str | None) -> Reading:
    document = markdown.Document(text)
    if document.tables:
        found = columns.read(document.tables, column)
        return replace(found, skipped=[*found.skipped, *document.all_but_tables()])
    if table := delimited.table(text, column, needs_header=document.has_bullets):
        return columns.read([table], column)
    found = document.reading()
    rows = [columns.Row(line.number, [line.text]) for line in found.lines]
    listed = columns.read([rows], column)
    return replace(listed, skipped=[*found.skipped, *listed.skipped])


def _from_json(text: str) -> list[columns.Row]:
    try:
        items = msgspec.json.decode(text, type=list[str])
    except (msgspec.MsgspecError, UnicodeError):
        raise InvalidInput(
            refusal("not_a_list", "A list in JSON must be one whole array, of strings only.")
        ) from None
    return [columns.Row(number, [item]) for number, item in enumerate(items, 1)]


def _tidied(found: Reading, longest: int) -> Reading:
    kept: dict[str, Line] = {}
    skipped = list(found.skipped)
    for number, entry in found.lines:
        # Normalising takes quadratic time, so first what could not shrink enough is refused.
        if len(entry) > 4 * longest:
            raise too_long(number, longest)
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", markdown.plain(entry)))
        if len(text := " ".join(text.split())) > longest:
            raise too_long(number, longest)
        check_controls(line := Line(number, text))
        gist = text.casefold().replace("’", "'").rstrip(".?! ")
        if gist in kept:
            skipped.append(Skipped(number, text, "repeat"))
        elif has_letters(text):
            kept[gist] = line
        else:
            skipped.append(Skipped(number, entry, "aside"))
    if not kept:
        raise InvalidInput(
            refusal("empty_list", "There are no subjects in that list; put one on each line.")
        )
    return replace(found, lines=list(kept.values()), skipped=sorted(skipped))
