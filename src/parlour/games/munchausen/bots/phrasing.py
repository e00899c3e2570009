"""Fills the stock's slots, and keeps the house from repeating itself."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from random import Random
from typing import TypeVar

T = TypeVar("T")

SLOT = re.compile(r"\{(\w+)\}")


def fill(template: str, /, **slots: str) -> str:
    def words(slot: re.Match[str]) -> str:
        value, before = slots[slot[1]], template[: slot.start()]
        starts_sentence = not before or before.endswith((". ", "! ", "? ", "\n"))
        return value[:1].upper() + value[1:] if starts_sentence and slot[1] != "name" else value

    # A quotation that ends in a mark of its own takes no full stop.
    return re.sub(r"(?<=[.?!…。！？]”)\.", "", SLOT.sub(words, template))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def run_on(*parts: str) -> str:
    return " ".join(filter(None, parts))


def last_heard(template: str, text: str) -> int:
    """Where `text` last holds the template, however it was filled, or else -1."""
    return text.rfind(_mark(template)) if template else -1


def occurs(template: str, text: str) -> bool:
    return last_heard(template, text) >= 0


def freshest(options: Iterable[T], said: str, dice: Random, text: Callable[[T], str] = str) -> T:
    """One of the options that has not been said, or else the one said longest ago."""
    return min(shuffled(options, dice), key=lambda option: last_heard(text(option), said))


def unsaid(lines: Iterable[str], said: str, dice: Random) -> str | None:
    """For words that can be done without: silence is better than a joke told twice."""
    return next((line for line in shuffled(lines, dice) if not occurs(line, said)), None)


def shuffled(options: Iterable[T], dice: Random) -> list[T]:
    order = list(options)
    dice.shuffle(order)
    return order


@cache
def _mark(template: str) -> str:
    """The longest run of words that no slot breaks. Only the stock's lines come here."""
    return max(re.split(r"\{\w+\}|(?<=[.!?]) ", template), key=len)
