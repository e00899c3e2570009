"""A document as a page."""

from functools import cache
from math import isfinite
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from parlour.core.document import Document, Grid
from parlour.documents import axes, numbers

_TEMPLATES = Path(__file__).with_name("templates")
STYLESHEET = _TEMPLATES / "document.css"

_PHONE_LINE = 40  # characters


def article(document: Document) -> Markup:
    """The `<article>` alone, for a page that links `STYLESHEET`. It has no inline style."""
    return Markup(_templates().get_template("article.html").render(document=document))


def html(document: Document) -> str:
    """One file that needs nothing else."""
    styles = Markup(STYLESHEET.read_text(encoding="utf-8"))
    return _templates().get_template("page.html").render(document=document, styles=styles)


def _too_wordy_for_a_phone(grid: Grid) -> bool:
    """Such a table is stacked there, row by row. One of numbers keeps its shape and scrolls."""
    longest = [max(map(len, column)) for column in zip(*grid.rows, strict=True)]
    return sum(longest) + 2 * len(longest) > _PHONE_LINE and not all(
        numbers.numeric_columns(grid)[1:]
    )


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(axes=axes, numbers=numbers)
    templates.filters.update(number=numbers.number, kind=lambda block: type(block).__name__)
    templates.tests.update(wordy=_too_wordy_for_a_phone, finite=isfinite)
    return templates
