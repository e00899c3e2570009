"""A document as Markdown, with tables as GitHub writes them."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from parlour import locale
from parlour.core import document as doc
from parlour.core.data import harmless
from parlour.core.document import Block, Document
from parlour.documents.figures import numeric_columns, tabulate
from parlour.locale import Language

_MARKUP = re.compile(
    r"""
    [\\`*_\[\]|~#$]
    | :(?=//) | (?<=www)\.  # a bare address would become a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ISOLATES = re.compile("[\u2068\u2069]")  # wording puts them round a name in Hebrew or Arabic
_OPENS_A_BLOCK = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[-+=:]))")


def markdown(document: Document, language: Language | None = None) -> str:
    """`language` is the one in which the document is worded already."""
    blocks = _blocks(document.blocks, language or locale.language())
    head = [f"# {_inline(document.title)}", _stressed(document.subtitle, "*")]
    return "\n\n".join(filter(None, [*head, *blocks])) + "\n"


def _blocks(blocks: Iterable[Block], language: Language) -> Iterator[str]:
    for block in blocks:
        match block:
            case doc.Heading(words, note):
                yield f"## {_inline(words)}"
                yield _stressed(note, "*")
            case doc.Paragraph(words):
                yield _prose(words)
            case doc.Passage(words, margin):
                yield _prose(words)
                yield "\n>\n".join(f"> {_line(note)}" for note in margin)
            case doc.Grid():
                yield from _table(block)
            case doc.LineChart() | doc.BarChart():
                yield from _table(tabulate(block, language))
            case doc.Fold(summary, inside):
                yield f"### {_inline(summary)}"
                yield from _blocks(inside, language)


def _table(grid: doc.Grid) -> Iterator[str]:
    yield _stressed(grid.caption, "**")
    rule = ["--:" if numeric else "---" for numeric in numeric_columns(grid)]
    head, *rows = ([_inline(cell) for cell in row] for row in (grid.columns, *grid.rows))
    yield "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))


def _inline(words: str) -> str:
    line = harmless(" ".join(_ISOLATES.sub("", words).split()))
    return _MARKUP.sub(r"\\\g<0>", escape(line, quote=False))


def _line(words: str) -> str:
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", _inline(words))


def _prose(words: str) -> str:
    return "\n\n".join(filter(None, map(_line, words.splitlines())))


def _stressed(words: str, mark: str) -> str:
    return f"{mark}{_inline(words)}{mark}" if words.strip() else ""
