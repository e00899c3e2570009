"""Numbers as a reader wants them, and a chart as the table of its numbers."""

import re
from collections import defaultdict
from math import isfinite

from parlour.core.document import Bar, BarChart, Grid, LineChart

_NUMERIC = re.compile(r"(?:[-+−–—±×%.,/()\s\d]|to|of)*")


def number(value: float) -> str:
    """Three significant figures, or the whole number if that has more."""
    if not isfinite(value):
        return "—"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value + 0:.3g}"


def reading(bar: Bar) -> str:
    if bar.interval is None:
        return number(bar.value)
    return f"{number(bar.value)} ({' to '.join(map(number, bar.interval))})"


def numeric_columns(grid: Grid) -> list[bool]:
    """Which columns hold only numbers, and so line up on the right."""
    return [
        all(_NUMERIC.fullmatch(row[at]) for row in grid.rows) for at in range(len(grid.columns))
    ]


def tabulate(chart: LineChart | BarChart) -> Grid:
    if isinstance(chart, BarChart):
        bars = tuple((bar.name, reading(bar)) for bar in chart.bars)
        return Grid(chart.caption, ("Name", chart.label), bars)
    cells: dict[float, list[str]] = defaultdict(lambda: [""] * len(chart.series))
    for column, series in enumerate(chart.series):
        for x, y in series.points:
            cells[x][column] = number(y)
    columns = (chart.x_label, *(series.name for series in chart.series))
    return Grid(chart.caption, columns, tuple((number(x), *cells[x]) for x in sorted(cells)))
