"""Numbers as a reader wants them, and a chart as the table of its numbers."""

import re
from collections import defaultdict
from math import floor, isfinite, log10

from parlour.core.document import Bar, BarChart, Grid, LineChart

_NUMERIC = re.compile(r"(?:[-+−–—±×%.,/()\s\d]|to|of)*")


def number(value: float) -> str:
    """Three significant figures, or the whole number if that has more."""
    if not isfinite(value):
        return "—"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:z.3g}"


def readings(chart: BarChart) -> list[str]:
    """Each bar's value and interval, none more precise than the largest value."""
    largest = max((abs(bar.value) for bar in chart.bars if isfinite(bar.value)), default=0)
    places = max(2 - floor(log10(largest or 1)), 0)

    def reading(bar: Bar) -> str:
        value, *ends = (number(round(each, places)) for each in (bar.value, *(bar.interval or ())))
        return f"{value} ({' to '.join(ends)})" if ends else value

    return [*map(reading, chart.bars)]


def numeric_columns(grid: Grid) -> list[bool]:
    """Which columns hold only numbers, and so line up on the right."""
    return [
        all(_NUMERIC.fullmatch(row[at]) for row in grid.rows) for at in range(len(grid.columns))
    ]


def tabulate(chart: LineChart | BarChart) -> Grid:
    if isinstance(chart, BarChart):
        bars = tuple(zip((bar.name for bar in chart.bars), readings(chart), strict=True))
        return Grid(chart.caption, ("Name", chart.label), bars)
    cells: dict[float, list[str]] = defaultdict(lambda: [""] * len(chart.series))
    for column, series in enumerate(chart.series):
        for x, y in series.points:
            cells[x][column] = number(y)
    columns = (chart.x_label, *(series.name for series in chart.series))
    return Grid(chart.caption, columns, tuple((number(x), *cells[x]) for x in sorted(cells)))
