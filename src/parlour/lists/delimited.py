"""Tells CSV and its kin from sentences that merely have commas in them."""

import csv
import io
import re
from statistics import mode

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.lists.columns import TOP, Row

# In prose, a space and more words follow a comma, unless it is within a number.
_DIVIDES = {
    "\t": re.compile(r"\S *\t"),
    ";": re.compile(r";(?!\s+[^\W\d])(?!\s+\d+ \w)"),
    "|": re.compile(r"\|"),
    ",": re.compile(r"(?:(?<!\d),|,(?!\d{3}\b))(?!\s+[^\W\d])(?!\s+\d+ \w)"),
}
_QUOTED = re.compile(r'"[^"]*"')
_PREAMBLE = re.compile(r'\A"?sep=.*|^#(?: [^,;\t|\n]*|[^\W\d][^,;\t|\n]*)$', re.MULTILINE)


def table(text: str, wanted: str | None, needs_header: bool) -> list[Row] | None:
    """The rows, if this is a table. Naming a column is reason to think so."""
    text = _PREAMBLE.sub("", text)
    lines = [line for line in _QUOTED.sub("x", text).split("\n") if line.strip()]
    tables = {separator: _rows(text, separator) for separator in _DIVIDES if separator in text}
    for separator, rows in tables.items():
        if header := _header(rows, wanted):
            return _checked(rows, header.number, len(header.cells), separator)
    if needs_header:
        return None
    divided = [
        separator
        for separator, rows in tables.items()
        if _is_divided(lines, _DIVIDES[separator]) or _has_labels(rows)
    ]
    if wanted not in (None, "1"):
        divided += sorted(tables, key=text.count, reverse=True)
    for separator in divided:
        rows = tables[separator]
        if widths := [len(row.cells) for row in rows if len(row.cells) > 1]:
            return _checked(rows, 0, mode(widths), separator)
    return None


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, number = [], 1
    try:
        for cells in reader:
            rows.append(Row(number, cells))
            number = reader.line_num + 1
    except csv.Error:  # a cell past the library's limit
        raise _unclosed(number) from None
    return rows


def _header(rows: list[Row], wanted: str | None) -> Row | None:
    top = [row for row in rows if row.filled][:TOP]
    wide = [row for row in top if len(row.cells) > 1]
    for row in wide:
        if row.names_a_column(wanted):
            # "Question, and answer" may be one subject among others.
            is_terse = not any(cell.split()[1:] for cell in row.cells)
            return row if (row is top[0] and is_terse) or 2 * len(wide) > len(top) else None
    return None


def _is_divided(lines: list[str], divides: re.Pattern[str]) -> bool:
    """Whether nearly all the lines are, once past any title."""
    if not any(divides.search(line.rstrip(" ,;\t")) for line in lines):
        return False
    divided = [bool(divides.search(line)) for line in lines]
    title = divided.index(True) if any(divided[:TOP]) else 0
    return sum(divided) >= max(2, title, 0.75 * (len(lines) - title))


def _has_labels(rows: list[Row]) -> bool:
    """Whether single words, as in "Monday, Tuesday", stand above rows of as many cells."""
    top, *below = [row for row in rows if row.filled] or rows
    is_even = len(below) > 1 and all(len(row.cells) == len(top.cells) for row in below)
    return is_even and all(len(cell.split()) == 1 for cell in top.cells)


def _checked(rows: list[Row], header: int, width: int, separator: str) -> list[Row]:
    for row in rows:
        if any(cell.count("\n") > 1 and cell.count(separator) > 1 for cell in row.cells):
            raise _unclosed(row.number)
        if row.number > header and any(place >= width for place in row.filled):
            raise InvalidInput(
                refusal(
                    "row_too_wide",
                    "Line {number} has more columns than the rest; "
                    "put quotation marks round any cell that holds “{mark}”.",
                    number=row.number,
                    mark=separator,
                )
            )
    return rows


def _unclosed(number: int) -> InvalidInput:
    return InvalidInput(
        refusal(
            "unclosed_quotation",
            "Line {number} opens a quotation mark and does not close it.",
            number=number,
        )
    )
