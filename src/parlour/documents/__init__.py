"""Prints a `Document` as a page or as Markdown. Its text always stays text.

`as_text` prints it for the terminal, and is imported apart since it loads Rich.
"""

from parlour.documents.as_html import STYLESHEET, article, html
from parlour.documents.as_markdown import markdown

__all__ = ["STYLESHEET", "article", "html", "markdown"]
