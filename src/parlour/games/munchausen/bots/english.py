"""The little English that the house is sure of. Whatever it is not sure of, it quotes."""

import re
from functools import lru_cache

from parlour.games.munchausen.bots.stock import NOUNS, PAST, TURNS, WORDS, vocabulary

DETERMINERS, PREPOSITIONS = WORDS["determiners"], WORDS["prepositions"]
JOINERS, AUXILIARIES, ADVERBS = WORDS["joiners"], WORDS["auxiliaries"], WORDS["adverbs"]
SMALL_WORDS = DETERMINERS | PREPOSITIONS | JOINERS | AUXILIARIES | ADVERBS | WORDS["pronouns"]
INFINITIVE = {past: verb for verb, past in PAST.items()}
LONGEST_QUOTED = 240  # characters

WORD = re.compile(r"[^\W_]+(?:[-’][^\W_]+)*")
_TOKEN = re.compile(rf"{WORD.pattern}|\S")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|[*`~]+|(?<!\w)_+|_+(?!\w)|^\s*(?:#+|>|-)\s")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[SMD][tr]\.)\s+|\n+")
_ONE_SENTENCE = re.compile(r"[\w ,’£$%&-]+")
_NAMED = re.compile(r"(?<!like )(?<!\bas )\b([Mm]y|[Yy]our|[Tt]he) ([\w-]+)(?=[.,;!?]|$| ([\w’]+))")
_SWAPS, _AGREEING = TURNS["swaps"], {"I": TURNS["after_i"], "you": TURNS["after_you"]}


def plain(text: str) -> str:
    """Someone's words on one line, without their markup."""
    text = re.sub(r"\[([^\[\]]+)\]\([^()\s]*\)", r"\1", text)
    return " ".join(re.sub(r"(?<=\w)'", "’", _MARKUP.sub("", text)).split())


def quoted(text: str) -> str:
    text = (plain(text) or text).strip('"“” ').replace("“", "‘").replace("”", "’").rstrip(". ")
    if len(text) > LONGEST_QUOTED:
        text = text[:LONGEST_QUOTED].rsplit(" ", 1)[0] + "…"
    return f"“{text}”"


def words(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("'", "’"))


def sentences(text: str) -> list[str]:
    return [sentence for sentence in map(str.strip, _SENTENCE_END.split(text)) if sentence]


def stems(text: str) -> set[str]:
    """The words that carry the meaning, cut so that "camels" meets "camel", and "rode" "ride"."""
    return {
        re.sub(r"(?<=...)(?:ing|ed|e?s|e)$", "", INFINITIVE.get(word, word))[:6]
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
    """Whether it has a tense, as far as a word can show it alone."""
    regular = len(word) > 3 and word.endswith("ed") and not word.endswith("eed")
    return regular or word in AUXILIARIES or word in INFINITIVE or word in WORDS["befell"]


def things(text: str) -> list[str]:
    """Each "my horse" or "the Pope" whose noun the house knows, as a listener would say it."""
    return [
        f"{'the' if owner.lower() == 'the' else 'your'} {noun}"
        for owner, noun, after in _NAMED.findall(plain(text))
        if NOUNS.get(noun.lower()) in ("person", "beast", "thing", "place")
        and not (noun.lower() in WORDS["plurals"] or after == "of")
        and (not after or after in SMALL_WORDS or is_verb(after))
    ]


def speaks_of_the_teller(text: str) -> bool:
    """Whether it may mean the teller in the third person, which they could not say back."""
    return bool(re.search(r"\b(?:baron|baroness|munchausen)\b|^(?:how |why )?s?he\b", text.lower()))


def turned(text: str) -> str | None:
    """What was said to someone, as they would say it; or None if that would take a guess."""
    tokens = list(_TOKEN.finditer(text))
    said = [token[0].lower() for token in tokens]
    if not _ONE_SENTENCE.fullmatch(text) or text.isupper() or WORDS["unsure"].intersection(said):
        return None
    if speaks_of_the_teller(text):
        return None
    changes = {at: _SWAPS[word] for at, word in enumerate(said) if word in _SWAPS}
    for at, word in enumerate(said):
        if word not in ("you", "i"):
            continue
        verb = next((n for n in range(at + 1, len(said)) if not _is_adverb(said[n])), len(said))
        role = _role(said[:at], "".join(said[verb : verb + 1]))
        if role is None or (word == "i" and role == "me"):
            return None
        changes[at] = role if word == "you" else "you"
        forms = _AGREEING.get(changes[at], {})
        if verb < len(said) and said[verb] in forms:
            changes[verb] = forms[said[verb]]
        if forms and re.search(rf"(?:and|but|or|,) (?:{'|'.join(forms)})\b", " ".join(said[at:])):
            return None  # a second verb, which may or may not be theirs
    for at in sorted(changes, reverse=True):
        text = text[: tokens[at].start()] + changes[at] + text[tokens[at].end() :]
    return text


def _role(earlier: list[str], after: str) -> str | None:
    """Whether a "you" between these words is the teller's "I" or "me"."""
    before = earlier[-1] if earlier else ""
    acts = is_verb(after) and after not in ("is", "was", "has")
    if not before or before in WORDS["before_a_clause"]:
        return "I" if acts or (after.isalpha() and after not in SMALL_WORDS) else None
    if acts:
        joined = before in JOINERS | {","} and any(map(is_verb, earlier))
        return "I" if joined or before in WORDS["reporting"] else None
    if before in JOINERS | AUXILIARIES or not before.isalpha():
        return None
    ends = after in ("", ",") or after in DETERMINERS | PREPOSITIONS | WORDS["after_an_object"]
    return "me" if ends or before in PREPOSITIONS | WORDS["before_an_object"] else None


def _is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and len(word) > 6)
