"""What is found in a file, and how a subject is told from the words around it."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal

_BULLET = r"[-*+–—]\s+|[•◦▪‣·・●○■☐\uf0b7]\s*|\(?[a-z]\)\s+"
_NUMBER = r"\(?\d{1,5}[.)](?![\d,;])\s*|\d{1,3}(?::| [-–])\s+"  # "1812: …" is a subject
MARKER = re.compile(rf"(?:{_BULLET}|{_NUMBER})(?:\[[ xX]\]\s+)?")
INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_CONTROLS = re.compile("[\0-\x08\x0e-\x1b\ud800-\udfff]")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff]")


class Line(NamedTuple):
    number: int
    text: str


class Skipped(NamedTuple):
    number: int
    text: str
    why: Literal["heading", "aside", "repeat", "sheet"]


class Column(NamedTuple):
    number: int
    name: str
    """Its header, or else its first cell."""


class Reading(Struct, frozen=True):
    lines: Sequence[Line]
    skipped: Sequence[Skipped] = ()
    columns: Sequence[Column] = ()
    """Those that hold words, if there are several to choose from."""
    column: int | None = None

    @property
    def subjects(self) -> list[str]:
        return [line.text for line in self.lines]

    @property
    def is_undecided(self) -> bool:
        return bool(self.columns) and self.column is None


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def count_words(text: str) -> int:
    """Where words are not spaced, two characters count as one."""
    return max(sum(map(has_letters, text.split())), len(_UNSPACED.findall(text)) // 2)


def is_sentence(text: str) -> bool:
    return count_words(text) >= 3


def check_controls(line: Line) -> None:
    if _CONTROLS.search(line.text):
        raise InvalidInput(
            refusal(
                "control_character",
                "Line {number} holds a control character; save the list as plain text.",
                number=line.number,
            )
        )


def too_long(number: int, most: int) -> InvalidInput:
    return InvalidInput(
        refusal(
            "line_too_long",
            "Line {number} is longer than {most:,} characters; put one subject on each line.",
            number=number,
            most=most,
        )
    )
