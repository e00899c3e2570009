"""Picks out the things that a piece of someone's English mentions."""

import re
from collections.abc import Iterator

from msgspec import Struct

from parlour.games.munchausen.bots.english import (
    AUXILIARIES,
    DETERMINERS,
    SMALL_WORDS,
    TOKEN,
    WORD,
    is_adverb,
    is_verb,
)
from parlour.games.munchausen.bots.stock import GRAMMAR, NOUNS

LONGEST_PHRASE, LONGEST_WORD = 4, 30

_OWNERS = {"my": "your", "your": "my"}
_PLURALS = (("$", "s"), ("(?<=[sxzho])$", "es"), ("y$", "ies"), ("man$", "men"))
_KINDS = {re.sub(*rule, noun): kind for noun, kind in NOUNS.items() for rule in _PLURALS} | NOUNS
_FILLERS = {"all", "entire", "whole", "single", "one", "own", "same"}
_EPITHET = re.compile(r"Man in the Moon|[A-Z]\w+ the (?:Great|Terrible|Conqueror|Hun)\b")
_FIGURATIVE = ("like", "as", "than", "without")


class Thing(Struct, frozen=True):
    """`name` fits into any sentence: "the goose", "my aunt", "Portugal"."""

    name: str
    kind: str | None = None  # None for a noun that the house does not know
    plural: bool = False
    at: int = 0  # where in the text its phrase ends

    @property
    def slots(self) -> dict[str, str]:
        return {"thing": self.name, "was": "were" if self.plural else "was"}

    @property
    def is_proper(self) -> bool:
        return self.name.split()[-1][0].isupper()

    @property
    def is_alive(self) -> bool:
        """A name that the house does not know is taken for a person's."""
        return self.kind in ("person", "beast") or (self.is_proper and not self.kind)

    def turned(self) -> "Thing":
        """The same thing in the other party's mouth."""
        owner, space, rest = self.name.partition(" ")
        return Thing(_OWNERS.get(owner, owner) + space + rest, self.kind, self.plural, self.at)


def mentioned(text: str, every: bool = False) -> Iterator[Thing]:
    """With `every`, also what may be a mere comparison, or no noun: a subject wastes no words."""
    tokens = list(TOKEN.finditer(text))
    words = [token[0] for token in tokens]
    at = 0
    while at < len(words):
        before, word = words[at - 1].lower() if at else ".", words[at].lower()
        determiner = word if word in DETERMINERS or word.isdigit() else ""
        start = at + bool(determiner)
        named = words[at][0].isupper() and before not in '.!?“"' and not words[at].isupper()
        bare = _stands_alone(word, before)
        bare |= before in ("of", "by", "with") and not word.endswith("ing")
        bare |= every and _may_be_a_noun(word, before)
        end = _end_of_phrase(words, start) if determiner or named or bare else start
        if end > start:
            head = words[end - 1]
            title = _end_of_title(words, end, every)
            if title > end:
                head = shortened(" ".join(words[start:title])).name.split()[-1]
            end = title
            figurative = before in _FIGURATIVE and not every
            if _kind(head) != "vague" and not figurative and "’" not in head[-2:]:
                name = _name(determiner, words[start:end])
                yield Thing(name, _kind(head), _is_plural(head), tokens[end - 1].end())
        at = max(end, at + 1)


def shortened(phrase: str) -> Thing:
    """What a thing is called once it has been met: "the cheese", of "a wheel of cheese"."""
    if _EPITHET.fullmatch(phrase.removeprefix("the ")):
        return Thing(phrase, "person")
    whole, _, part = re.split(r" (?:in|at|made of) ", phrase)[0].partition(" of ")
    measure = _kind(whole.split()[-1]) == "vague" and whole.split()[-1].islower()
    if part and ("’" in part or measure or (part.islower() and part.split()[0] not in DETERMINERS)):
        return shortened(part)
    words = whole.split()
    owner = words[0] if words[0] in _OWNERS else "the"
    *before, head = [w for w in words[:-1] if w not in DETERMINERS | _FILLERS] + words[-1:]
    bare = words == [*before, head] and not part and "’" not in whole
    if bare and head[0].isupper() and (before or _kind(head) != "person"):
        return Thing(whole, _kind(head), _is_plural(head))  # a name, unlike "elected Pope"
    if before and ("’" in before[-1] or (head.islower() and _kind(head) and not _kind(before[-1]))):
        before = []
    return Thing(" ".join([owner, *before, head]), _kind(head), _is_plural(head))


def _stands_alone(word: str, before: str) -> bool:
    """Whether a word with no article is a thing, unlike those of "we duck" and "in general"."""
    if before == "to" or before in GRAMMAR["pronouns"] or is_verb(word):
        return False
    kind = _kind(word)
    return kind in ("thing", "place") or (kind in ("person", "beast") and _is_plural(word))


def _may_be_a_noun(word: str, before: str) -> bool:
    if before in (".", ",", "and", "about", "in", "on", "for", "from", "into", "using"):
        return not word.endswith("ing")
    return is_verb(before) and before not in AUXILIARIES and word.endswith("s")


def _end_of_phrase(words: list[str], start: int) -> int:
    end = start
    for word in words[start : start + LONGEST_PHRASE]:
        lower = word.lower()
        if not WORD.fullmatch(word) or len(word) > LONGEST_WORD or lower in SMALL_WORDS:
            break
        if lower.partition("’")[0] in GRAMMAR["pronouns"] or word.isdigit():
            break
        previous = words[end - 1] if end > start else ""
        unlike_a_noun = not _kind(word) or (is_verb(word) and _kind(previous))
        if previous and unlike_a_noun and _follows_a_noun(word, previous):
            break
        end += 1
    if end > start and not _kind(last := words[end - 1]) and last.islower():
        # "The frightened" and "the very" were on their way to a noun that never came.
        return start if is_verb(last) or is_adverb(last) or last.endswith("est") else end
    return end


def _follows_a_noun(word: str, previous: str) -> bool:
    """Whether `word` is what the thing did, or how, and so no part of its name."""
    if not word.islower():
        return previous.islower() and bool(_kind(previous))
    if is_verb(word) or is_adverb(word) or word in GRAMMAR["participles"]:
        return True
    if previous.istitle() and _kind(previous) == "place":
        return True  # "drank the Danube dry"
    noun = _kind(previous) or (previous.istitle() and "’" not in previous)
    return bool(noun) and (_is_plural(previous) or word.endswith(("s", "ing", "ful", "ous")))


def _end_of_title(words: list[str], end: int, every: bool) -> int:
    """The King of Spain is one thing, and so in a subject is a wheel of cheese."""
    person = _kind(words[end - 1]) == "person"
    if epithet := _EPITHET.match(" ".join(words[end - 1 : end + 3])):
        return end + epithet[0].count(" ")
    if words[end : end + 1] != ["of"] or not (
        person or (every and _kind(words[end - 1]) != "vague")
    ):
        return end
    start = end + 1 + (words[end + 1 : end + 2] == ["the"])
    realm = words[start : _end_of_phrase(words, start)]
    known = (
        realm and "’" not in realm[-1] and (realm[0][0].isupper() or start > end + 1 or not person)
    )
    return start + len(realm) if known else end


def _name(determiner: str, words: list[str]) -> str:
    phrase = " ".join(words).removeprefix("own ")
    if determiner in _OWNERS:
        return f"{determiner} {phrase}"
    first = words[0]
    if determiner or first.islower():
        return f"the {phrase}"
    if len(words) == 1 and _kind(first) not in (None, "place"):
        return f"the {phrase.lower()}"  # it had its capital from starting a sentence
    return f"the {phrase}" if "of" in words or _is_plural(words[-1]) else phrase


def _kind(word: str) -> str | None:
    return _KINDS.get(word.lower())


def _is_plural(word: str) -> bool:
    lower = word.lower()
    if lower in GRAMMAR["plurals"] or (lower.endswith("men") and _kind(word) == "person"):
        return True
    if word.istitle() and (lower in NOUNS or not _kind(word)):
        return False  # Naples, Charles
    return lower.endswith("s") and not lower.endswith(("ss", "us", "is", "’s"))
