"""Fills the stock's slots, and keeps the house from repeating itself."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from random import Random
from typing import TypeVar

from parlour.games.munchausen.bots.things import Thing

T = TypeVar("T")

SLOT = re.compile(r"\{(\w+)\}")
NEVER = -1


def fill(template: str, thing: Thing | None = None, /, **slots: str) -> str:
    if thing:
        slots |= thing.slots

    def words(slot: re.Match[str]) -> str:
        value, before = slots[slot[1]], template[: slot.start()]
        starts_sentence = slot[1] != "name" and (
            not before or before.endswith((". ", "! ", "? ", "\n"))
        )
        return value[:1].upper() + value[1:] if starts_sentence else value

    # A quotation that ends in a mark of its own takes no full stop.
    return re.sub(r"(?<=[.?!…。！？]”)\.", "", SLOT.sub(words, template))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def run_on(*parts: str) -> str:
    return " ".join(filter(None, parts))


def last_heard(template: str, text: str) -> int:
    """Where `text` last holds the template, however it was filled, and even if it was edited."""
    return max((text.rfind(mark) for mark in _marks(template)), default=NEVER)


def occurs(template: str, text: str) -> bool:
    return any(mark in text for mark in _marks(template))


def freshest(options: Iterable[T], said: str, dice: Random, text: Callable[[T], str] = str) -> T:
    """One of the options that has not been said, or else the one said longest ago."""
    order = shuffled(options, dice)
    new = next((option for option in order if not occurs(text(option), said)), None)
    return new or min(order, key=lambda option: last_heard(text(option), said))


def unsaid(lines: Iterable[str], said: str, dice: Random) -> str | None:
    """For words that can be done without: silence is better than a joke told twice."""
    return next((line for line in shuffled(lines, dice) if not occurs(line, said)), None)


def shuffled(options: Iterable[T], dice: Random) -> list[T]:
    order = list(options)
    dice.shuffle(order)
    return order


@cache
def _marks(template: str) -> list[str]:
    """The longest runs of words that no slot breaks. Only the stock's lines come here."""
    longest, *others = sorted(re.split(r"\{\w+\}|(?<=[.!?]) ", template), key=len, reverse=True)
    return [longest, *(run for run in others[:1] if len(run) >= 40)] if template else []
