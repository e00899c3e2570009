"""Words and sentences, and whether they are English."""

import re
from functools import lru_cache

from parlour.games.munchausen.bots.stock import INFINITIVES, NOUNS, WORDS, vocabulary

SMALL_WORDS = WORDS["joiners"] | WORDS["auxiliaries"] | WORDS["small"]
LONGEST_QUOTED = 500  # characters

_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|[*`~]+|(?<!\w)_+|_+(?!\w)|^\s*(?:#+|>|-)\s")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[SMD][tr]\.)\s+|\n+")
_NAMED = re.compile(r"(?<!like )(?<!\bas )\b([Mm]y|[Yy]our|[Tt]he) ([\w-]+)(?=[.,;!?]|$| ([\w’]+))")


def plain(text: str) -> str:
    """Someone's words on one line, without their markup."""
    text = re.sub(r"\[([^\[\]]+)\]\([^()\s]*\)", r"\1", text)
    return " ".join(re.sub(r"(?<=\w)'", "’", _MARKUP.sub("", text)).split())


def quoted(text: str) -> str:
    text = re.sub(r'^["“]([^"“”]*)["”]$', r"\1", plain(text) or text)
    text = re.sub(r'["“]([^"“”]*)["”]', r"‘\1’", text)
    text = re.sub(r"(?<=[^.])\.$|[,;:]$", "", text)
    if len(text) > LONGEST_QUOTED:
        text = text[:LONGEST_QUOTED].rsplit(" ", 1)[0] + "…"
    return f"“{text}”"


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:[-’][^\W_]+)*", text.lower().replace("'", "’"))


def sentences(text: str) -> list[str]:
    return [sentence for sentence in map(str.strip, _SENTENCE_END.split(text)) if sentence]


def stems(text: str) -> set[str]:
    """The words that carry the meaning, cut so that "camels" meets "camel", and "rode" "ride"."""
    return {
        re.sub(r"(?<=...)(?:ing|ed|e?s|e)$", "", INFINITIVES.get(word, word))[:6]
        for word in (word.removesuffix("’s") for word in words(text))
        if word not in SMALL_WORDS and "’" not in word
    }


@lru_cache(8192)
def is_known(word: str) -> bool:
    root = re.sub(r"(?<=...)(?:e?s|ed|ing|ly)$|’\w+", "", word)
    return not vocabulary().isdisjoint((word, root, f"{root}e")) or word.isdigit()


def is_english(text: str) -> bool:
    said = words(text)
    count = len(said) + sum(letter > "\u3000" for letter in text) / 2  # of scripts with no spaces
    return sum(is_known(word) and word not in WORDS["foreign"] for word in said) > count / 2


def is_foreign(text: str) -> bool:
    """Whether it shows signs of another language, rather than just few of English."""
    heads = (word.partition("’")[0] for word in words(text))
    signs = any(head in WORDS["foreign"] or not head.isascii() for head in heads)
    return signs and not is_english(text)


def is_verb(word: str) -> bool:
    """Whether it is in the past tense, as far as a word can show it alone."""
    regular = len(word) > 3 and word.endswith("ed") and not word.endswith("eed")
    return regular or word in INFINITIVES or word in WORDS["befell"]


def things(text: str) -> list[str]:
    """Each "my horse" or "the Pope" whose noun the house knows, as a listener would say it."""
    return [
        f"{'the' if owner.lower() == 'the' else 'your'} {noun}"
        for owner, noun, after in _NAMED.findall(plain(text))
        if NOUNS.get(noun, NOUNS.get(noun.lower())) in ("person", "beast", "thing", "place")
        and not (noun.lower() in WORDS["plurals"] or after == "of")
        and (not after or after in SMALL_WORDS or is_verb(after))
    ]
