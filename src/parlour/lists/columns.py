"""Finds the header of a table, and the column that holds its subjects."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from parlour.core.errors import InvalidInput
from parlour.core.messages import either
from parlour.lists.reading import Line, Reading, has_letters, is_sentence

_SUBJECT = re.compile(r"(?i)((story|tale)[ _])?(subjects?|sujets?|thema|themen|お題):?")
_HEADING = re.compile(
    r"(?i)((story|tale|writing)[ _])?((subject|prompt|topic|question|idea|sujet|thème)s?"
    r"|story|stories|thema|themen|fragen?|お題|テーマ|質問)([ _]text)?:?"
)
_NUMBER = re.compile(r"^(\d+) ?[.):–-](?!\d)")


class Row(NamedTuple):
    number: int
    cells: dict[int, str]
    """Those that are filled, counting from 1."""

    @classmethod
    def of(cls, number: int, cells: Iterable[str]) -> Self:
        return cls(number, {at: cell.strip() for at, cell in enumerate(cells, 1) if cell.strip()})

    def names_a_column(self, wanted: str | None) -> bool:
        return any(_HEADING.fullmatch(cell) or _is(cell, wanted) for cell in self.cells.values())


class _Column(NamedTuple):
    sheet: str
    number: int
    heading: str
    cells: list[str]

    @property
    def likelihood(self) -> tuple[bool, bool, bool]:
        """Of holding the subjects: by its heading first, and then by its being sentences."""
        named, ours = _HEADING.fullmatch(self.heading), _SUBJECT.fullmatch(self.heading)
        return bool(named), bool(ours), 2 * sum(map(is_sentence, self.cells)) >= len(self.cells)


def read(sheets: Mapping[str, Sequence[Row]], wanted: str | None) -> Reading:
    """`wanted` is a heading, a number, or a sheet's name and a number, as in `Tales!2`."""
    sheets = {name: [row for row in rows if row.cells] for name, rows in sheets.items()}
    starts = {name: _body_start(rows, wanted) for name, rows in sheets.items()}
    found = {
        f"{name}!{column.number}" if len(sheets) > 1 else str(column.number): column
        for name, rows in sheets.items()
        for column in _columns(name, rows, starts[name])
    }
    offered = [(key, (column.heading or column.cells[0])[:60]) for key, column in found.items()]
    chosen = _asked_for(found, wanted) if wanted else _likeliest(found)
    places = {found[key].sheet: found[key].number for key in chosen}
    if not chosen or (len(places) < len(chosen) and not wanted):
        return Reading((), offered)
    lines = [line for n, rows in sheets.items() for line in _lines(rows, starts[n], places.get(n))]
    return Reading(lines, offered, chosen[0])


def _body_start(rows: Sequence[Row], wanted: str | None) -> int:
    """How many rows are titles and the header."""
    top = rows[:10]
    prose = [any(map(is_sentence, row.cells.values())) for row in top]
    named = [
        at
        for at, row in enumerate(top)
        if row.names_a_column(wanted)
        and (len(row.cells) > 1 or sum(prose[:at]) < 3)
        # "story" may only label the subject beside it, and "Questions" may head a second group.
        and not (prose[at] and any(below.names_a_column(None) for below in top[at + 1 : at + 3]))
        and not (any(prose[:at]) and (prose[at] or re.fullmatch(r"\w+s:?", _whole(row))))
    ]
    if named:
        return 1 + max(named, key=lambda at: len(top[at].cells))  # a title may be "Subjects" too
    wide = [at for at, row in enumerate(top) if len(row.cells) > 1]
    if not wide or len(top) - wide[0] > 2 * len(wide):
        return 0
    first, labels = wide[0], top[wide[0]].cells.values()
    numbers = [{n for n, cell in top[at].cells.items() if cell[0].isdigit()} for at in wide]
    is_above_numbers = len(wide) > 1 and not numbers[0] and set.intersection(*numbers[1:])
    if prose[first]:  # a form's questions are sentences too
        is_header = is_above_numbers and (len(labels) > 2 or "?" in _whole(top[first]))
    else:
        is_header = is_above_numbers or (any(prose[first:]) and not numbers[0])
    return first + 1 if is_header else [*prose[:first], True].index(True)


def _columns(sheet: str, rows: Sequence[Row], start: int) -> list[_Column]:
    header = rows[start - 1].cells if start else {}
    body = defaultdict(list, {at: [""] for at in header if _HEADING.fullmatch(header[at])})
    for row in rows[start:]:
        for at, cell in row.cells.items():
            body[at] += [cell] if has_letters(cell) else []
    return [_Column(sheet, at, header.get(at, ""), body[at]) for at in sorted(body) if body[at]]


def _likeliest(found: Mapping[str, _Column]) -> list[str]:
    """The best of every sheet that has a heading of ours, or else of the best sheet."""
    likelihood = {key: column.likelihood for key, column in found.items()}
    best: dict[str, tuple[bool, ...]] = {}
    for key in sorted(found, key=likelihood.__getitem__, reverse=True):
        if found[key].sheet not in best and (likelihood[key][0] or not best):
            best[found[key].sheet] = likelihood[key]
    return [key for key, column in found.items() if best.get(column.sheet) == likelihood[key]]


def _asked_for(found: Mapping[str, _Column], wanted: str) -> list[str]:
    likely = {found[key].sheet for key in _likeliest(found)}
    if keys := [
        key
        for key, (sheet, number, heading, _) in found.items()
        if key == wanted or _is(heading, wanted) or (str(number) == wanted and sheet in likely)
    ]:
        return keys
    raise InvalidInput.because(
        "no_such_column",
        "There is no column “{name}” with words in it; give a heading, or {numbers}.",
        name=wanted,
        numbers=either(list(found)[:20] or ["1"]),
    )


def _lines(rows: Sequence[Row], start: int, place: int | None) -> list[Line]:
    if place is None:
        return [Line(row.number, _whole(row), "sheet") for row in rows]
    lines = [Line(row.number, _whole(row), "heading") for row in rows[:start]]
    body = [row.cells.get(place, "") for row in rows[start:]]
    # Only a column that counts 1, 2, 3 all the way down is numbered: "14. Juli" is a subject.
    if len(body) > 1 and all(_NUMBER.findall(cell) == [str(n)] for n, cell in enumerate(body, 1)):
        body = [_NUMBER.sub("", cell) for cell in body]
    for row, cell in zip(rows[start:], body, strict=True):
        is_aside = cell.casefold() in ("", "total") or _HEADING.fullmatch(cell)
        lines.append(Line(row.number, _whole(row), "aside") if is_aside else Line(row.number, cell))
    return lines


def _whole(row: Row) -> str:
    return " · ".join(row.cells.values())


def _is(cell: str, wanted: str | None) -> bool:
    return has_letters(cell) and cell.casefold() == (wanted or "").strip().casefold()
