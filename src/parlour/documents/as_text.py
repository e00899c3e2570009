"""A document as plain text, wrapped for a terminal. It holds no styling of its own."""

import io
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from math import isfinite

from rich import box
from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from parlour import locale
from parlour.core import document as doc
from parlour.core.document import Block, Document
from parlour.documents import figures

NARROWEST = 20
_GUTTER = 3
_HEIGHTS = "▁▂▃▄▅▆▇█"
_LONGEST_DRAWING = 40


def text(document: Document, width: int = 80) -> str:
    width = max(width, NARROWEST)
    page = io.StringIO()
    console = Console(file=page, width=width, color_system=None, force_jupyter=False)
    title = _underlined(document.title, document.subtitle, "=", width)
    for piece in (title, *_blocks(document.blocks, width)):
        console.print(piece)
        console.print()
    return "\n".join(line.rstrip() for line in page.getvalue().rstrip().split("\n"))


def _blocks(blocks: Iterable[Block], width: int) -> Iterator[RenderableType]:
    # Every string goes in as Text, which Rich does not read as markup.
    for block in blocks:
        match block:
            case doc.Heading(words, note):
                yield _underlined(words, note, "-", width)
            case doc.Paragraph(words):
                yield Text(words)
            case doc.Passage(words, margin):
                yield Group(Text(words), *(_indented(f"[{note}]") for note in margin))
            case doc.Grid():
                yield Group(Text(block.caption), _table(block, width))
            case doc.LineChart():
                yield Group(*_lines(block, width))
            case doc.BarChart():
                yield Group(*_bars(block, width))
            case doc.Fold(summary, inside):
                yield _underlined(summary, "", "·", width)
                yield from _blocks(inside, width)


def _underlined(words: str, note: str, rule: str, width: int) -> Text:
    return Text(f"{words}\n{rule * min(cell_len(words), width)}\n{note}".rstrip())


def _indented(words: str) -> Padding:
    return Padding(Text(words), (0, 0, 0, 4))


def _table(grid: doc.Grid, width: int) -> RenderableType:
    """Columns if each has room for its longest word, and otherwise one entry a row."""
    columns = zip(grid.columns, *grid.rows, strict=True)
    needs = [max(map(cell_len, " ".join(column).split()), default=1) for column in columns]
    spare = width - sum(needs) - _GUTTER * (len(needs) - 1)
    if spare < 0:
        return Group(*(line for row in grid.rows for line in _entry(grid, row)))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    rooms = _widths(grid, needs, spare)
    for name, numeric, room in zip(grid.columns, figures.numeric_columns(grid), rooms, strict=True):
        table.add_column(Text(name), justify="right" if numeric else "left", width=room)
    for row in grid.rows:
        table.add_row(*map(Text, row))
    return table


def _widths(grid: doc.Grid, needs: list[int], spare: int) -> list[int]:
    """Gives the spare room, a character at a time, to the column whose cells lack most."""
    wants = [max(map(cell_len, column)) for column in zip(*grid.rows, strict=True)] or needs
    rooms = needs.copy()
    for wanted in (wants, [cell_len(name) for name in grid.columns]):
        while sum(rooms) < sum(needs) + spare:
            lacks = [want - room for want, room in zip(wanted, rooms, strict=True)]
            if max(lacks, default=0) <= 0:
                break
            rooms[lacks.index(max(lacks))] += 1
    return rooms


def _entry(grid: doc.Grid, row: tuple[str, ...]) -> Iterator[RenderableType]:
    first, *others = (
        f"{name}: {cell}" if name else cell for name, cell in zip(grid.columns, row, strict=True)
    )
    yield Text(first)
    yield from (_indented(line) for line, cell in zip(others, row[1:], strict=True) if cell)


def _lines(chart: doc.LineChart, width: int) -> Iterator[Text]:
    across, up = figures.line_axes(chart)
    length = min(width - 2, _LONGEST_DRAWING)
    yield Text(chart.caption)
    for series in chart.series:
        if not (points := sorted(figures.drawable(series))):
            continue
        places = [across.place(x) * (length - 1) / 100 for x, _ in points]
        latest = (bisect_right(places, at + 0.5) - 1 for at in range(round(places[-1]) + 1))
        drawing = "".join(
            _HEIGHTS[round(up.place(points[at][1]) * (len(_HEIGHTS) - 1) / 100)] if at >= 0 else " "
            for at in latest
        )
        first, last = (figures.number(points[end][1], locale.language()) for end in (0, -1))
        yield Text(f"  {series.name}: from {first} to {last}")
        yield Text(f"  {drawing}")


def _bars(chart: doc.BarChart, width: int) -> Iterator[Text]:
    axis = figures.bar_axis(chart)
    length = min(width - 2, _LONGEST_DRAWING)
    yield Text(f"{chart.caption}\n{chart.label}")
    for bar, reading in zip(chart.bars, figures.readings(chart, locale.language()), strict=True):
        yield Text(f"  {bar.name}: {reading}")
        if isfinite(bar.value):
            start, end = sorted(round(axis.place(at) * length / 100) for at in (0, bar.value))
            yield Text(f"  {'·' * start}{'█' * (end - start)}{'·' * (length - end)}")
