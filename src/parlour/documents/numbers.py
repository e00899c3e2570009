"""Numbers as a reader wants them, and a chart as the table of its numbers."""

import re
from collections import defaultdict
from math import floor, isfinite, log10

from parlour.core.document import Bar, BarChart, Grid, LineChart
from parlour.core.messages import msg, msg_in
from parlour.locale.language import Language

_NUMERIC = re.compile(r"(?:[-+−–—±×%.,/()\s\d]|to|of)*")


def number(value: float, language: Language) -> str:
    """Three significant figures, or the whole number if that has more."""
    if not isfinite(value):
        return "—"
    return language.number(value, ",.0f" if abs(value) >= 100 else "z.3g")


def readings(chart: BarChart, language: Language) -> list[str]:
    """Each bar's value and interval, none more precise than the largest value."""
    largest = max((abs(bar.value) for bar in chart.bars if isfinite(bar.value)), default=0)
    places = max(2 - floor(log10(largest or 1)), 0)

    def reading(bar: Bar) -> str:
        figures = bar.value, *(bar.interval or ())
        value, *ends = (number(round(each, places), language) for each in figures)
        if not ends:
            return value
        return language.word(
            msg("{value} ({low} to {high})", value=value, low=ends[0], high=ends[1])
        )

    return [*map(reading, chart.bars)]


def numeric_columns(grid: Grid) -> list[bool]:
    """Which columns hold only numbers, and so line up on the right."""
    return [
        all(_NUMERIC.fullmatch(row[at]) for row in grid.rows) for at in range(len(grid.columns))
    ]


def tabulate(chart: LineChart | BarChart, language: Language) -> Grid:
    if isinstance(chart, BarChart):
        bars = tuple(zip((bar.name for bar in chart.bars), readings(chart, language), strict=True))
        return Grid(chart.caption, (language.word(msg_in("column", "Name")), chart.label), bars)
    cells: dict[float, list[str]] = defaultdict(lambda: [""] * len(chart.series))
    for column, series in enumerate(chart.series):
        for x, y in series.points:
            cells[x][column] = number(y, language)
    columns = (chart.x_label, *(series.name for series in chart.series))
    rows = tuple((number(x, language), *cells[x]) for x in sorted(cells))
    return Grid(chart.caption, columns, rows)
