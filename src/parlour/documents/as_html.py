"""A document as a page."""

from functools import cache, partial
from math import isfinite
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from parlour import locale
from parlour.core.document import Document, Grid
from parlour.core.messages import msg
from parlour.documents import figures
from parlour.locale import Language

_TEMPLATES = Path(__file__).with_name("templates")
STYLESHEET = _TEMPLATES / "document.css"

_PHONE_LINE = 40  # characters


def article(document: Document, language: Language | None = None) -> Markup:
    """The `<article>` alone, for a page that links `STYLESHEET`. It has no inline style.

    `language` is the one in which the document is worded already.
    """
    template = _templates(language or locale.language()).get_template("article.html")
    return Markup(template.render(document=document))


def html(document: Document, language: Language | None = None) -> str:
    """One file that needs nothing else."""
    styles = Markup(STYLESHEET.read_text(encoding="utf-8"))
    template = _templates(language or locale.language()).get_template("page.html")
    return template.render(document=document, styles=styles)


def _too_wordy_for_a_phone(grid: Grid) -> bool:
    """Such a table is stacked there, row by row. One of numbers keeps its shape and scrolls."""
    longest = [max(map(len, column)) for column in zip(*grid.rows, strict=True)]
    is_wide = sum(longest) + 2 * len(longest) > _PHONE_LINE
    return is_wide and not all(figures.numeric_columns(grid)[1:])


@cache
def _templates(language: Language) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(figures=figures, language=language)
    # Only the templates' own words: the document's come worded.
    templates.globals["msg"] = lambda template, **values: language.word(msg(template, **values))
    templates.filters.update(number=partial(figures.number, language=language))
    templates.filters.update(kind=lambda block: type(block).__name__)
    templates.tests.update(wordy=_too_wordy_for_a_phone, finite=isfinite)
    return templates
