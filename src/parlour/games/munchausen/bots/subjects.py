"""What a typed subject gives a plot to work with: its very words, and more if it is sure."""

import re

from parlour.games.munchausen.bots import english
from parlour.games.munchausen.bots.grammar import has_shape, turned
from parlour.games.munchausen.bots.stock import CLASSES, INFINITIVES, NOUNS, PAST, PATTERNS

Slots = dict[str, str]

_ROLE = re.compile(r"\{(\w+)(?::([\w|]+))?\}")


def read(subject: str) -> Slots:
    """A `quote`; and perhaps a `fact`, which may be an `event`, which may be a deed to `do`."""
    slots = {"quote": english.quoted(subject)}
    if not (occasion := PATTERNS["occasion"].fullmatch(topic(subject))):
        return slots
    asks, fact = occasion.groups()
    if asks == "why":
        return slots | {"fact": fact} if has_shape("fact", fact) else slots
    verb, _, rest = fact.removeprefix("I ").partition(" ")
    if has_shape("event", fact) and (verb in INFINITIVES or PATTERNS["outcome"].match(fact)):
        slots |= {"fact": fact, "event": fact}
        if asks and verb in INFINITIVES:
            slots |= {"do": f"{INFINITIVES[verb]} {rest}", "did": f"{verb} {rest}"}
    return slots


def topic(subject: str) -> str:
    """In the first person, to be matched against shapes and cues; or empty, if it cannot be."""
    text = PATTERNS["request"].sub("", english.plain(subject))
    text = PATTERNS["effort"].sub(lambda m: f"you {PAST[m[1]]}" if m[1] in PAST else m[0], text)
    text = PATTERNS["inversion"].sub(r"\2 \1", PATTERNS["befalling"].sub("were", text))
    return "" if PATTERNS["third_party"].search(text) else turned(text)


def cast(cue: str, topic: str) -> Slots | None:
    """The words for a cue's roles, if it accounts for the whole topic with known nouns."""
    occasion = PATTERNS["occasion"].fullmatch(topic)
    found = re.fullmatch(_ROLE.sub(r"(?P<\1>.+?)", cue), occasion["fact"] if occasion else topic)
    if not found:
        return None
    slots: Slots = {}
    for role, kinds in _ROLE.findall(cue):
        if phrase := found[role]:
            is_apt = _kind(phrase) in (kinds or "person|beast|thing|place").split("|")
            if not (has_shape(kinds or "act", phrase) if role == "act" else is_apt):
                return None
            known = re.sub(r"^an? |^(?!the |my )(?=[a-z])", "the ", phrase)
            slots |= {f"a_{role}": phrase, role: phrase if role == "act" else known}
    return slots


def _kind(phrase: str) -> str | None:
    """What a noun names, if the house knows it and nothing before it can change its sense."""
    found = PATTERNS["noun"].fullmatch(phrase)
    *before, noun = found["words"].split() if found else [""]
    if not found or not all(CLASSES.get(word) == "A" or word.istitle() for word in before):
        return None
    if noun.istitle() and not found["article"]:
        return NOUNS.get(noun, "name")
    kind, singular = NOUNS.get(noun, NOUNS.get(noun.lower())), NOUNS.get(noun.removesuffix("s"))
    return kind or (singular if singular != "person" else None)
