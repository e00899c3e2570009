"""Prints a `Document` as a page, as Markdown or for the terminal. Its text always stays text."""

from parlour.documents.as_html import STYLESHEET, article, html
from parlour.documents.as_markdown import markdown
from parlour.documents.as_text import text

__all__ = ["STYLESHEET", "article", "html", "markdown", "text"]
