"""Reads words as people type them: in any case, cut short or slightly wrong."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches

from parlour.core.errors import InvalidInput, shown

Ask = Callable[[str], str]
"""Puts a question to the person at the keyboard, and gives their answer."""

_WORD = re.compile(r"[<>=]+|-?[0-9]+(?:\.[0-9]+)?|[^\W\d_]+|[^\s,.:;?!'\"/()_-]")


def spell(line: str, vocabulary: Mapping[str, str]) -> list[str]:
    """The meaning of each word. Numbers mean themselves, and words that mean "" are dropped.

    A word that is cut short is taken for the first in `vocabulary` that begins with it.
    """
    meanings = (_meaning(word, vocabulary) for word in _WORD.findall(line.casefold()))
    return [meaning for meaning in meanings if meaning]


def _meaning(word: str, vocabulary: Mapping[str, str]) -> str:
    if word in vocabulary:
        return vocabulary[word]
    if word.isascii() and word.isdigit() and len(word) < 10:
        return word
    known = [each for each, meaning in vocabulary.items() if meaning]
    near = [each for each in known if each.startswith(word)]
    if near := near or get_close_matches(word, known, n=1, cutoff=0.75):
        return vocabulary[near[0]]
    raise InvalidInput(f"{shown(word)} means nothing here.")
