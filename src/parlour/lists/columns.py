"""Finds the header of a table, and the column that holds its subjects."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.lists.lines import (
    MARKER,
    Column,
    Line,
    Reading,
    Skipped,
    count_words,
    has_letters,
    is_sentence,
)

T = TypeVar("T")

TOP = 10
"""A header is among so many first rows."""

_SUBJECT = re.compile(r"(?:(?:story|tale)[ _])?subjects?|sujets?|thema|themen|お題", re.IGNORECASE)
_HEADER = re.compile(
    rf"{_SUBJECT.pattern}|(?:(?:story|tale|writing)[ _])?"
    r"(?:prompts?|topics?|story|stories|questions?)(?:[ _]text)?|thèmes?|fragen?|テーマ|質問",
    re.IGNORECASE,
)
_VAGUE_HEADER = re.compile(r"(?:story[ _])?(?:idea|title|text|tale|theme|name)s?", re.IGNORECASE)


class Row(NamedTuple):
    number: int
    cells: Sequence[str]

    def cell(self, place: int) -> str:
        return self.cells[place].strip() if place < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [place for place, cell in enumerate(self.cells) if cell.strip()]

    def names_a_column(self, wanted: str | None) -> bool:
        return any(is_header(cell) or _is_called(cell, wanted) for cell in self.cells)

    def skipped(self) -> Skipped:
        return Skipped(self.number, " · ".join(map(self.cell, self.filled)), "heading")


def is_header(cell: str) -> bool:
    return bool(_HEADER.fullmatch(_bare(cell)))


def read(tables: Sequence[Sequence[Row]], wanted: str | None) -> Reading:
    """Every table that has a header of ours, or else the first."""
    tables = [rows for table in tables if (rows := [row for row in table if row.filled])]
    headed = [rows for rows in tables if _named_header(rows, wanted) is not None]
    taken = headed or tables[:1]
    readings = [_read(rows, wanted) for rows in taken]
    if not readings:
        return Reading([])
    shown = next((each for each in readings if each.is_undecided), readings[0])
    if shown.is_undecided:
        return shown
    others = [rows[0].skipped()._replace(why="sheet") for rows in tables if rows not in taken]
    lines = [line for each in readings for line in each.lines]
    skipped = [line for each in readings for line in each.skipped]
    return Reading(lines, skipped + others, shown.columns, shown.column)


def _read(rows: Sequence[Row], wanted: str | None) -> Reading:
    start, header = _start(rows, wanted)
    body = rows[start:]
    columns = {
        place: cells
        for place in sorted({place for row in body for place in row.filled})
        if any(map(has_letters, cells := [row.cell(place) for row in body if row.cell(place)]))
    }
    offered = [
        Column(place + 1, ((header and header.cell(place)) or cells[0])[:60])
        for place, cells in columns.items()
    ]
    place = _chosen(header, columns) if wanted is None else _asked_for(wanted, header, rows)
    if place is None:
        return Reading([], columns=offered)
    lines, skipped = [], [row.skipped() for row in rows[:start]]
    for row in body:
        cell = row.cell(place)
        if cell.casefold() in ("", "total"):
            skipped.append(row.skipped()._replace(why="aside"))
        elif header and cell == header.cell(place):  # as at the top of each printed page
            skipped.append(row.skipped())
        else:
            marker = MARKER.match(cell)
            lines.append(Line(row.number, cell[marker.end() :] if marker else cell))
    return Reading(lines, skipped, offered if len(offered) > 1 else (), place + 1)


def _start(rows: Sequence[Row], wanted: str | None) -> tuple[int, Row | None]:
    """Where the body starts, below any title, and the header if there is one."""
    if (at := _named_header(rows, wanted)) is not None:
        return at + 1, rows[at]
    if not _mostly(rows[-TOP:], lambda row: len(row.filled) > 1):
        if len(rows) > 1 and _VAGUE_HEADER.fullmatch(_bare("".join(rows[0].cells))):
            return 1, rows[0]
        return 0, None
    at = next((at for at, row in enumerate(rows[:TOP]) if len(row.filled) > 1), 0)
    if _is_unlike(rows[at], rows[at + 1 :]):
        return at + 1, rows[at]
    # With no header, a sentence alone in its row may be a subject whose other cells are empty.
    return next((n for n in range(at) if any(map(is_sentence, rows[n].cells))), at), None


def _named_header(rows: Sequence[Row], wanted: str | None) -> int | None:
    """The fullest of the first rows that name a column, since a title may be "Subjects" too."""
    named = [
        at
        for at, row in enumerate(rows[:TOP])
        if row.names_a_column(wanted) and not _is_a_kind(row, rows)
    ]
    return max(named, key=lambda at: len(rows[at].filled), default=None)


def _is_a_kind(row: Row, rows: Sequence[Row]) -> bool:
    """Whether "story" or the like only says what kind of subject stands beside it."""
    beside = [place for place in row.filled if is_sentence(row.cell(place))]
    labels = [place for place in row.filled if is_header(row.cell(place))]
    below = [other for other in rows[: 2 * TOP] if other.number > row.number]
    return bool(beside and labels) and not any(
        _SUBJECT.fullmatch(_bare(row.cell(place)))
        or _mostly([other.cell(place) for other in below], is_sentence)
        for place in labels
    )


def _is_unlike(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row has words above numbers, or only labels above sentences."""
    cells = {place: [r.cell(place) for r in below if r.cell(place)] for place in row.filled}
    numbers = [p for p, column in cells.items() if _mostly(column, lambda c: not has_letters(c))]
    if numbers:
        is_long = any(count_words(cell) > 4 for cell in row.cells)
        return not (is_long or any(row.cell(place)[0].isdigit() for place in numbers))
    sentences = [place for place, column in cells.items() if _mostly(column, is_sentence)]
    return bool(sentences) and not any(is_sentence(row.cell(place)) for place in sentences)


def _chosen(header: Row | None, columns: dict[int, list[str]]) -> int | None:
    names = dict(enumerate(map(_bare, header.cells))) if header else {}
    headed = [place for place, name in names.items() if is_header(name)]
    sentences = [place for place, cells in columns.items() if _mostly(cells, is_sentence)]
    for places in (
        [place for place in headed if _SUBJECT.fullmatch(names[place])],
        headed,
        [place for place in sentences if place in headed or not headed],
        list(columns) or [0],
    ):
        if len(places) == 1:
            return places[0]
    return None


def _asked_for(wanted: str, header: Row | None, rows: Sequence[Row]) -> int:
    for place, cell in enumerate(header.cells if header else ()):
        if _is_called(cell, wanted):
            return place
    width = max(len(row.cells) for row in rows)
    if wanted in map(str, range(1, width + 1)):
        return int(wanted) - 1
    raise InvalidInput(
        refusal(
            "no_such_column",
            "There is no column “{name}”; give its heading, or a number up to {most}.",
            name=wanted,
            most=width,
        )
    )


def _is_called(cell: str, wanted: str | None) -> bool:
    if not wanted or wanted.isdecimal():
        return False
    return _bare(cell).casefold() == _bare(wanted).casefold()


def _bare(cell: str) -> str:
    return " ".join(cell.split()).strip(' *_":')


def _mostly(items: Sequence[T], test: Callable[[T], bool]) -> bool:
    return 2 * sum(map(test, items)) > len(items)
