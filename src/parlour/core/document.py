"""A piece of writing with tables and charts: a review, a chronicle, a report.

All its strings are plain text. Whatever prints it does the escaping.
"""

from msgspec import Struct


class Heading(Struct, frozen=True):
    text: str
    note: str = ""


class Paragraph(Struct, frozen=True):
    text: str


class Passage(Struct, frozen=True):
    """Someone's words, with notes in the margin beside them."""

    text: str
    margin: tuple[str, ...] = ()
    language: str = ""
    """The code of the text's language, where it is known and may not be the reader's."""


class Grid(Struct, frozen=True):
    caption: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Series(Struct, frozen=True):
    name: str
    points: tuple[tuple[float, float], ...]


class LineChart(Struct, frozen=True):
    caption: str
    x_label: str
    y_label: str
    series: tuple[Series, ...]
    logarithmic: bool = False


class Bar(Struct, frozen=True):
    name: str
    value: float
    interval: tuple[float, float] | None = None


class BarChart(Struct, frozen=True):
    caption: str
    label: str
    bars: tuple[Bar, ...]


class Fold(Struct, frozen=True):
    """Blocks that a page keeps shut until the reader opens them."""

    summary: str
    blocks: tuple["Block", ...]


Block = Heading | Paragraph | Passage | Grid | LineChart | BarChart | Fold


class Document(Struct, frozen=True):
    title: str
    subtitle: str
    blocks: tuple[Block, ...]
