"""A document as Markdown, with tables as GitHub writes them."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from parlour.core.document import (
    BarChart,
    Block,
    Document,
    Fold,
    Grid,
    Heading,
    LineChart,
    Paragraph,
    Passage,
)
from parlour.documents.numbers import numeric_columns, tabulate

_MARKUP = re.compile(
    r"""
    [\\`*_\[\]|~#$]
    | :(?=//) | (?<=www)\.  # a bare address would become a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
_OPENS_A_BLOCK = re.compile(r"^(?:\d+(?=[.)](?: |$))|(?=[-+=:]))")


def markdown(document: Document) -> str:
    head = [f"# {_inline(document.title)}", _stressed(document.subtitle, "*")]
    return "\n\n".join(filter(None, [*head, *_blocks(document.blocks)])) + "\n"


def _blocks(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading(words, note):
                yield f"## {_inline(words)}"
                yield _stressed(note, "*")
            case Paragraph(words):
                yield _prose(words)
            case Passage(words, margin):
                yield _prose(words)
                yield "\n>\n".join(f"> {_line(note)}" for note in margin)
            case Grid():
                yield from _table(block)
            case LineChart() | BarChart():
                yield from _table(tabulate(block))
            case Fold(summary, inside):
                yield f"### {_inline(summary)}"
                yield from _blocks(inside)


def _table(grid: Grid) -> Iterator[str]:
    yield _stressed(grid.caption, "**")
    rule = ["--:" if numeric else "---" for numeric in numeric_columns(grid)]
    head, *rows = ([_inline(cell) for cell in row] for row in (grid.columns, *grid.rows))
    yield "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))


def _inline(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", escape(" ".join(words.split()), quote=False))


def _line(words: str) -> str:
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", _inline(words))


def _prose(words: str) -> str:
    return "\n\n".join(filter(None, map(_line, words.splitlines())))


def _stressed(words: str, mark: str) -> str:
    return f"{mark}{_inline(words)}{mark}" if words.strip() else ""
