"""The arithmetic of charts and tables: where values fall, and how they read."""

import re
from collections import defaultdict
from collections.abc import Iterable
from math import ceil, floor, isfinite, log10
from typing import NamedTuple

from parlour.core.document import BarChart, Grid, LineChart, Series
from parlour.core.messages import msg, msg_in
from parlour.locale import Language

MOST_STEPS = 6  # as many labels as fit side by side on a small phone

_NUMERIC = re.compile(r"(?:[-+−–—±×%.,/()\s\d]|to|of)*")


class Axis(NamedTuple):
    low: float
    high: float
    ticks: tuple[float, ...]
    logarithmic: bool = False

    def place(self, value: float) -> float:
        """As a percentage of the chart's width or height."""
        value = min(max(value, self.low), self.high)
        if self.logarithmic:
            return round(100 * log10(value / self.low) / log10(self.high / self.low), 2)
        return round(100 * (value - self.low) / (self.high - self.low), 2)


def linear(values: Iterable[float], *, rounded: bool = True) -> Axis:
    """An axis that holds `values`. A `rounded` one runs on to a tick at each end."""
    finite = [value for value in values if isfinite(value)] or [0]
    low, high = min(finite), max(finite)
    if high == low:
        high = low + 1
    least = (high - low) / MOST_STEPS
    if all(value == int(value) for value in finite):
        least = max(least, 1)  # there is no turn two and a half
    unit = 10.0 ** floor(log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    if rounded:
        ticks = tuple(step * n for n in range(floor(low / step), ceil(high / step) + 1))
        return Axis(ticks[0], ticks[-1], ticks)
    return Axis(low, high, tuple(step * n for n in range(ceil(low / step), floor(high / step) + 1)))


def logarithmic(values: Iterable[float]) -> Axis:
    """What is not positive is drawn on its floor."""
    powers = [log10(value) for value in values if isfinite(value) and value > 0] or [0]
    low = floor(min(powers))
    high = max(ceil(max(powers)), low + 1)
    ticks = tuple(10.0**power for power in range(low, high + 1, ceil((high - low) / MOST_STEPS)))
    return Axis(10.0**low, 10.0**high, ticks, logarithmic=True)


def drawable(series: Series) -> list[tuple[float, float]]:
    return [(x, y) for x, y in series.points if isfinite(x) and isfinite(y)]


def line_axes(chart: LineChart) -> tuple[Axis, Axis]:
    """The axis across and the axis up."""
    points = [point for series in chart.series for point in drawable(series)]
    heights = [y for _, y in points]
    up = logarithmic(heights) if chart.logarithmic else linear([0, *heights])
    return linear((x for x, _ in points), rounded=False), up


def bar_axis(chart: BarChart) -> Axis:
    """It includes zero, or the lengths of the bars would mislead."""
    return linear([0, *(end for bar in chart.bars for end in (bar.value, *(bar.interval or ())))])


def number(value: float, language: Language) -> str:
    """Three significant figures, or the whole number if that has more."""
    if not isfinite(value):
        return "—"
    return language.number(value, ",.0f" if abs(value) >= 100 else "z.3g")


def readings(chart: BarChart, language: Language) -> list[str]:
    """Each bar's value and interval, none more precise than the largest value."""
    largest = max((abs(bar.value) for bar in chart.bars if isfinite(bar.value)), default=0)
    places, found = max(2 - floor(log10(largest or 1)), 0), []
    for bar in chart.bars:
        value = number(round(bar.value, places), language)
        if bar.interval:
            low, high = (number(round(end, places), language) for end in bar.interval)
            value = language.word(msg("{value} ({low} to {high})", value=value, low=low, high=high))
        found.append(value)
    return found


def numeric_columns(grid: Grid) -> list[bool]:
    """Which columns hold only numbers, and so line up on the right."""
    columns = zip(grid.columns, *grid.rows, strict=True)
    return [all(map(_NUMERIC.fullmatch, cells)) for _, *cells in columns]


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
