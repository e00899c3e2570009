"""What is found in a list."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]")


class Line(NamedTuple):
    number: int
    text: str
    left_out: Literal["heading", "aside", "repeat", "sheet"] | None = None


class Reading(NamedTuple):
    lines: Sequence[Line] = ()
    """Empty while a column has yet to be chosen."""
    columns: Sequence[tuple[str, str]] = ()
    """Each that holds words: how to ask for it, and its heading or first cell."""
    chosen: str | None = None

    @property
    def subjects(self) -> list[str]:
        return [line.text for line in self.lines if not line.left_out]

    @property
    def left_out(self) -> list[Line]:
        return [line for line in self.lines if line.left_out]


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_sentence(text: str) -> bool:
    """Three words, or six characters of a language that does not space them."""
    return sum(map(has_letters, text.split())) >= 3 or len(_UNSPACED.findall(text)) >= 6
