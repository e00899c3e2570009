"""Tells JSON, CSV, Markdown and plain lines apart. Only Markdown has markup."""

import csv
import io
import re
from statistics import median_low

import msgspec

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.lists import columns, markdown
from parlour.lists.columns import Row
from parlour.lists.reading import Line, Reading, is_sentence

NOT_TEXT = refusal(
    "not_a_list", "That is a PDF, a picture, a web page or other such file; save it as plain text."
)
_NOT_STRINGS = refusal("not_a_list", "A list in JSON must be one whole array, of strings only.")
_DOCUMENT = re.compile(r"(?i)\s*(<!doctype|<html|<\?xml|\{\\rtf)")
_JSON = re.compile(r'\s*+(//.*+\s*+)?(\{\s*"|\[\s*("(?![^"\n]*"\s*\]\()|[{\[]["\s]))')
# A chat's fences, Excel's hint, and Markdown's front matter and comments.
_UNSEEN = re.compile(r'(?ms)^(```|~~~)\w*$|\A"?sep=[^\n]*|\A---\n\w+:.*?\n---$|<!--.*?(-->|\Z)')
# In prose a space and a word follow a comma or a semicolon, unless it is within a number.
_IN_PROSE = re.compile(r"[,;] +([^\W\d]|\d+ \w)|\d,\d{3}\b")


def read(text: str, column: str | None) -> Reading:
    text = "\n".join(text.lstrip("\ufeff").splitlines())
    if _DOCUMENT.match(text):
        raise InvalidInput(NOT_TEXT)
    seen = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text)
    if _JSON.match(seen):
        try:
            strings = msgspec.json.decode(text if _JSON.match(text) else seen, type=list[str])
        except (msgspec.MsgspecError, UnicodeError):
            raise InvalidInput(_NOT_STRINGS) from None
        return Reading([Line(number, string) for number, string in enumerate(strings, 1)])
    if found := markdown.tables(seen, column):
        return found
    for divider in "\t;|,":
        if _is_table(seen, divider, column):
            return columns.read({"": _table(seen, divider)}, column)
    return markdown.items(seen) or _plain(seen, column)


def _is_table(text: str, divider: str, column: str | None) -> bool:
    lines = re.sub(r'"[^"]*"', lambda cell: cell[0][1:-1].split(divider)[0], text).split("\n")
    lines = [line for each in lines if (line := each.rstrip(" ,;\t"))]
    first = next((at for at, line in enumerate(lines[:10]) if divider in line.strip()), None)
    if first is None:
        return False
    rows = [Row.of(0, line.split(divider)) for line in lines[first:]]
    is_wide = 2 * sum(divider in line for line in text.split("\n")) > len(rows) + 1
    if any(row.names_a_column(column) and len(row.cells) > 1 for row in rows[:10]):
        return is_wide or not (first or is_sentence(lines[0]))
    if markdown.items(text):
        return False
    divided = sum(divider in _IN_PROSE.sub("", line.strip()) for line in lines)
    # Such as "Monday, Tuesday", above rows of as many cells.
    labels = [" " not in cell for cell in rows[0].cells.values()]
    is_even = len(rows) > 2 and all(len(row.cells) == len(labels) for row in rows)
    has_header = is_even and not first and (all(labels) or (labels[0] and len(labels) > 2))
    return has_header or divided >= max(2, first, 0.6 * len(rows))


def _rows(text: str, divider: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=divider, skipinitialspace=True, strict=True)
    rows, number = [], 1
    try:
        for cells in reader:
            rows.append((number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise InvalidInput.because(
            "unclosed_quotation",
            "Line {number} opens a quotation mark and does not close it at the end of the cell.",
            number=number,
        ) from None
    return rows


def _table(text: str, divider: str) -> list[Row]:
    found = _rows(text, divider)
    rows = [Row.of(*row) for row in found]
    widths = [len(cells) for _, cells in found if len(cells) > 1] or [1]
    usual = max(widths[0], median_low(widths))
    if wide := next((row for row in rows if max(row.cells, default=0) > usual), None):
        raise InvalidInput.because(
            "row_too_wide",
            "Line {number} has more columns than the rest; "
            "put quotation marks round any cell that holds “{mark}”.",
            number=wide.number,
            mark=divider,
        )
    return rows


def _plain(text: str, column: str | None) -> Reading:
    lines = [line.rstrip(" ,;\t") for line in text.split("\n")]
    try:  # a spreadsheet of one column still quotes some cells
        rows = [Row.of(*row) for row in _rows("\n".join(lines), "\x1e")]
    except InvalidInput:
        rows = [Row.of(number, [line]) for number, line in enumerate(lines, 1)]
    found = columns.read({"": rows}, column)
    return found._replace(lines=[markdown.mark_aside(line) for line in found.lines])
