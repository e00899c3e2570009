"""What can be made of a tale in any language: its words, its sentences, and whether it is one."""

import re
from itertools import pairwise

from parlour.games.munchausen.bots.english import AUXILIARIES, JOINERS, PREPOSITIONS, SMALL_WORDS
from parlour.games.munchausen.bots.stock import GRAMMAR

_HIRAGANA, _KATAKANA, _KANJI = "ぁ-ゟ", "゠-ヿ", "一-鿿"
# Japanese has no spaces, but changes its script between a word and its particles.
_WORD = re.compile(
    rf"[{_HIRAGANA}]+|[{_KATAKANA}]+|[{_KANJI}]{{1,2}}|[^\W_{_HIRAGANA}{_KATAKANA}{_KANJI}]+"
)
_PARTICLE = re.compile(f"[{_HIRAGANA}]")
_LATIN = re.compile(r"[\0-\u024f]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[SMD][tr]\.)\s+|(?<=[。！？])|\n+")
_GLUE = SMALL_WORDS | GRAMMAR["foreign"]
_ARTICLES = frozenset({"the", "a", "an", "my", "your"})
_NEVER_AFTER_AN_ARTICLE = _ARTICLES | AUXILIARIES | JOINERS | PREPOSITIONS | {"i", "it", "me"}
_SAMPLE = 120  # words


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def sentences(text: str) -> list[str]:
    return [sentence for sentence in map(str.strip, _SENTENCE_END.split(text)) if sentence]


def substance(text: str) -> int:
    """How many different words carry its meaning."""
    return len({word for word in words(text) if not _is_glue(word)})


def is_nonsense(text: str) -> bool:
    """Whether it repeats itself, lacks the little words of a language, or has them anyhow."""
    sample = words(text)[:_SAMPLE]
    if len(set(sample)) < max(4, len(sample) / 3):
        return True
    if not any(_LATIN.match(word) or _PARTICLE.match(word) for word in sample):
        return False  # a script that the house cannot judge
    if not 0.18 < sum(map(_is_glue, sample)) / len(sample) < 0.85:
        return True
    followers = [after for word, after in pairwise(sample) if word in _ARTICLES]
    return sum(word in _NEVER_AFTER_AN_ARTICLE for word in followers) > 1 + len(followers) / 8


def _is_glue(word: str) -> bool:
    return word in _GLUE or bool(_PARTICLE.match(word))
