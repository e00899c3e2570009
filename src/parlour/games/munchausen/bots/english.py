"""Just enough grammar to take what was said to the teller and say it back."""

import re

from parlour.games.munchausen.bots.stock import GRAMMAR, NOUNS

DETERMINERS, PREPOSITIONS = GRAMMAR["determiners"], GRAMMAR["prepositions"]
JOINERS, AUXILIARIES, ADVERBS = GRAMMAR["joiners"], GRAMMAR["auxiliaries"], GRAMMAR["adverbs"]
SMALL_WORDS = DETERMINERS | PREPOSITIONS | JOINERS | AUXILIARIES | ADVERBS | GRAMMAR["pronouns"]

WORD = re.compile(r"[^\W_]+(?:[-’][^\W_]+)*")
TOKEN = re.compile(rf"{WORD.pattern}|\S")

_PAST = dict(pair.split(":") for pair in GRAMMAR["irregular"])
_INFINITIVE = {past: verb for verb, past in _PAST.items()} | {"was": "be", "were": "be"}
# Stems that lose an "e" before "ed". The exceptions are among the irregular verbs.
_SILENT_E = re.compile(
    r"""(?: [cuv] | [^s]s | [^zt]z | [^aeioulrw]l   # danced, rescued, proposed, juggled
    | (?:[aeiudlr]|[ae]n|un)g                       # forged, changed
    | (?:[^aeo]|cre)at | [tpw]ast                   # skated, wasted
    | (?:[^aeiou]|[gqs]u) (?:[aiouy][bdklmpr]|[aiu]n|[ou]t)   # tamed, persuaded, voted
    | (?:nv|gn|xc|un|ec)it                          # invited, but not visited
    )$""",
    re.VERBOSE,
)
_PRESENT = GRAMMAR["present"]
_FINITE = {*_PAST.values(), *AUXILIARIES, *_PRESENT, *(f"{verb}s" for verb in _PRESENT)}
_FINITE |= {"goes", "carries"}
_NOT_PAST = frozenset({"hundred", "sacred", "naked", "wicked", "beloved", "seaweed", "steed"})
_FOREIGN_TOO = frozenset({"a", "an", "in", "on", "me", "no", "so", "was", "as", "do", "am", "die"})
_SWAPS = {
    "your": "my", "yours": "mine", "yourself": "myself", "you’re": "I am", "you’ve": "I have",
    "you’d": "I’d", "you’ll": "I shall", "thy": "my",
    "i": "you", "me": "you", "my": "your", "mine": "yours", "myself": "yourself",
    "i’m": "you are", "i’ve": "you have", "i’d": "you’d", "i’ll": "you will",
}  # fmt: skip
_AFTER_I = {"are": "am", "were": "was", "aren’t": "am not", "weren’t": "wasn’t"}
_AFTER_YOU = {"am": "are", "was": "were", "wasn’t": "weren’t"}
_ME_FIRST = re.compile(r"\bI and ((?:the|my|an?) \w+(?: of [A-Z]\w+)?|[A-Z]\w+) (\w+)")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|[*`~]+|(?<!\w)_+|_+(?!\w)|^\s*(?:#+|>|-)\s")


def plain(text: str) -> str:
    """Someone's words on one line, without their markup."""
    text = re.sub(r"\[([^\[\]]+)\]\([^()\s]*\)", r"\1", text)
    text = re.sub(r"\bu(r?)(?= )", r"you\1", text)
    return " ".join(re.sub(r"(?<=\w)'", "’", _MARKUP.sub("", text)).split())


def uncapitalised(text: str) -> str:
    """Drops the capitals that come only of shouting, of a headline or of starting a sentence."""
    if text.isupper():
        return text.lower()
    words = text.split()
    headline = any(word.istitle() and word.lower() in SMALL_WORDS - {"i"} for word in words[1:])
    for at, word in enumerate(words if headline else words[:1]):
        lower = word.lower()
        common = NOUNS.get(lower.removesuffix("s")) in ("thing", "beast")
        small = lower.partition("’")[0] in SMALL_WORDS - {"i"}
        if small or common or is_verb(lower) or re.fullmatch(r"\w{3,}ing", lower):
            words[at] = lower
    return " ".join(words)


def count_words(text: str) -> int:
    return len(text.split())


def stems(text: str) -> set[str]:
    """The words that carry the meaning, cut so that "camels" meets "camel", and "rode" "ride"."""
    words = (word.removesuffix("’s") for word in WORD.findall(plain(text).lower()))
    return {
        re.sub(r"(?<=...)(?:ing|ed|e?s|e)$", "", _INFINITIVE.get(word, word))[:6]
        for word in words
        if word not in SMALL_WORDS and "’" not in word
    }


def is_english(text: str) -> bool:
    words = WORD.findall(text.lower())
    foreign = sum(word in GRAMMAR["foreign"] for word in words)
    if 0 < len(words) <= 2 and all(word.isascii() and word.isalpha() for word in words):
        return not foreign
    familiar = sum(
        word not in _FOREIGN_TOO
        and (word in SMALL_WORDS or is_verb(word) or word.removesuffix("s") in NOUNS)
        for word in words
    )
    return familiar > max(len(words) / 5, foreign)


def is_foreign(text: str) -> bool:
    """Whether it shows signs of another language, rather than just few of English."""
    words = WORD.findall(text.lower().replace("’", " "))
    signs = any(word in GRAMMAR["foreign"] or not word.isascii() for word in words)
    return signs and not is_english(text)


def is_verb(word: str) -> bool:
    """Whether a word in lower case looks like a verb with a tense."""
    regular = len(word) > 4 and word.endswith("ed") and word not in _NOT_PAST
    return regular or word in _FINITE or word in ("died", "owed", "used", "tied", "sued", "lied")


def is_statement(words: list[str]) -> bool:
    """Whether the words have a subject and then a verb, and so can follow "that"."""
    asking = words[0] in AUXILIARIES or words[0] in JOINERS
    return not asking and any(is_verb(word) for word in words[1:])


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (word.endswith("ly") and word not in NOUNS and word != "family")


def past(verb: str) -> str:
    if verb in _PAST or verb == "be":
        return _PAST.get(verb, "was")
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]|kidnap|outwit|\w+[^aeiou]el", verb):
        return f"{verb}{verb[-1]}ed"
    return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"


def infinitive(verb: str) -> str | None:
    """The plain form of a verb in the past tense, or None for any other word."""
    if verb in _INFINITIVE or not verb.endswith("ed") or not is_verb(verb):
        return _INFINITIVE.get(verb)
    stem = verb.removesuffix("ed")
    if re.search(r"[^aeiou][aeiou]([bdgmnprt])\1$|[aeiou]\w+ell$", stem):
        return stem[:-1]
    if stem.endswith("i"):
        return f"{stem[:-1]}y" if len(stem) > 2 else f"{stem}e"
    return f"{stem}e" if _SILENT_E.search(stem) else stem


def turned(text: str) -> str:
    """What was said to someone, as they would say it: "you" and "I" change places."""
    tokens = list(TOKEN.finditer(text))
    words = [token[0].lower() for token in tokens]
    said: dict[int, str] = {}
    for at, word in enumerate(words):
        if word == "you":
            subject = _is_subject(words, at)
            said[at] = "I" if subject else "me"
            if subject:
                said |= _agreeing(words, at, _AFTER_I)
        elif word in _SWAPS and not _is_namesake(tokens, at):
            said[at] = _SWAPS[word]
            if word == "i":
                said |= _agreeing(words, at, _AFTER_YOU)
    for at in sorted(said, reverse=True):
        text = text[: tokens[at].start()] + said[at] + text[tokens[at].end() :]
    return _ME_FIRST.sub(
        lambda two: f"{two[1]} and I {two[2]}" if is_verb(two[2]) else two[0], text
    )


def _is_namesake(tokens: list[re.Match[str]], at: int) -> bool:
    """Charles I is not a pronoun, nor is a coal mine."""
    before = tokens[at - 1][0] if at else ""
    if tokens[at][0] == "I":
        return before.istitle() and before.lower() not in SMALL_WORDS
    return tokens[at][0] == "mine" and before not in ("of", "is", "was", "for", "with")


def _is_subject(words: list[str], at: int) -> bool:
    before = words[at - 1] if at else ""
    after = next((word for word in words[at + 1 :] if not is_adverb(word)), "")
    if not before or before in JOINERS - {"and", "or", "after", "before", "than", "as", "but"}:
        return True
    if after in AUXILIARIES or (after == "and" and before in ("time", "day", "night")):
        return True
    if before in PREPOSITIONS or is_verb(before) or before.endswith("ing"):
        return before in ("morning", "evening", "thing")
    return is_verb(after) or (bool(WORD.fullmatch(after)) and after not in SMALL_WORDS)


def _agreeing(words: list[str], subject: int, forms: dict[str, str]) -> dict[int, str]:
    """The verbs that must change with the pronoun at `subject`."""
    joint = words[subject - 1 : subject] == ["and"] and not any(map(is_verb, words[:subject]))
    if joint or words[subject + 1 : subject + 2] == ["and"]:
        return {}
    changed, expected = {}, True
    for at in range(subject + 1, len(words)):
        if expected and words[at] in forms:
            changed[at] = forms[words[at]]
        elif words[at] in ("who", "which", "that", "whose"):
            break
        expected = words[at] in ("and", "but", "yet", ",") or (expected and is_adverb(words[at]))
    return changed
