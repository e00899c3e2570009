"""Says a typed subject back whole, in each of the ways that the house is sure of."""

import re
from functools import cache

from parlour.games.munchausen.bots import english
from parlour.games.munchausen.bots.english import AUXILIARIES, INFINITIVE, SMALL_WORDS, is_verb
from parlour.games.munchausen.bots.stock import NOUNS, PAST, PATTERNS

Slots = dict[str, str]

_ROLE = re.compile(r"\{(\w+)(?::([\w|]+))?\}")
_CONCRETE = "person|beast|thing|place|name"


def read(subject: str) -> Slots:
    """The slots that it fills. `topic` follows "about", `do` follows "to", and `did` follows "I".

    `fact` follows "that", and is an `event` too if it is past, or a `state` if it is present.
    """
    text = PATTERNS["request"].sub("", english.plain(subject).strip('"“” '))
    topic = _topic(text.rstrip(".!? ")) if len(text) <= english.LONGEST_QUOTED else None
    if not topic:
        return {"topic": english.quoted(text or subject)}
    slots = {"topic": topic}
    clause = PATTERNS["clause"].fullmatch(PATTERNS["afterthought"].sub("", topic))
    if not clause or PATTERNS["dated"].search(topic):  # a plot has times of its own
        return slots
    fact = PATTERNS["effort"].sub(lambda m: f"I {PAST.get(m[1], m[0][2:-1])} ", clause["fact"])
    fact = fact.replace("I came to be ", "I was ", 1)
    verb = next(filter(is_verb, fact.split()), "")
    is_past = bool(verb) and (verb not in AUXILIARIES or verb in ("was", "were"))
    # "How I felt" takes nothing for granted, as "how I won" does.
    if clause["how"] and not (verb in INFINITIVE or PATTERNS["outcome"].search(fact)):
        return slots
    slots["fact"] = fact
    if clause["occasion"] or (is_past and (clause["how"] or fact.startswith(f"I {verb}"))):
        slots["event"] = fact
    elif clause["why"] and (verb in ("am", "is", "are") or not verb):
        slots["state"] = fact
    if (deed := PATTERNS["deed"].fullmatch(fact)) and deed[1] in INFINITIVE and not clause["why"]:
        slots |= {"do": INFINITIVE[deed[1]] + deed[2], "did": deed[1] + deed[2]}
    return slots


def cast(cue: str, subject: Slots) -> Slots | None:
    """The words for a cue's roles, if it accounts for the whole subject with known nouns."""
    found = _pattern(cue).fullmatch(subject.get("fact", subject["topic"]))
    if not found:
        return None
    slots: Slots = {}
    for role, kinds in _ROLE.findall(cue):
        if phrase := found[role]:
            if role != "act" and _kind(phrase) not in (kinds or _CONCRETE).split("|"):
                return None
            known = re.sub(r"^an? |^(?!the |my )(?=[a-z])", "the ", phrase)
            slots |= {f"a_{role}": phrase, role: phrase if role == "act" else known}
    return slots


def _topic(text: str) -> str | None:
    first, _, rest = text.partition(" ")
    # In a headline, there is no telling which capitals are names.
    is_headline = any(w.istitle() and w.lower() in SMALL_WORDS - {"i"} for w in rest.split())
    if is_headline or english.is_foreign(text) or english.speaks_of_the_teller(text):
        return None
    if first.lower() in SMALL_WORDS - {"i"} or NOUNS.get(first.lower()) in ("thing", "beast"):
        text = text[0].lower() + text[1:]
    if asked := PATTERNS["question"].fullmatch(text):
        asking, auxiliary, verb, rest = asked.groups()
        tensed = {"did": PAST.get(verb), "do": verb}.get(auxiliary, f"{auxiliary} {verb}")
        text = f"{asking} you {tensed}{rest}" if tensed else ""
    text = re.sub(r"^(?=you |I )", "how ", text)
    said = english.words(text)
    is_phrase = PATTERNS["phrase"].fullmatch(text) and not any(map(is_verb, said[2:]))
    if not (is_phrase or PATTERNS["indirect"].match(text) or _kind(text)):
        return None
    addressed = any(re.fullmatch(r"you(?:rs?|rself|’\w+)?|u|ur", word) for word in said)
    if addressed:
        return english.turned(text)
    return re.sub(r"\bi\b", "I", text) if re.fullmatch(r"[\w ,’-]+", text) else None


def _kind(phrase: str) -> str | None:
    """What a plain noun phrase names, if the house knows its noun."""
    found = PATTERNS["noun"].fullmatch(phrase)
    named = found["words"].split() if found else []
    if not found or any(word in SMALL_WORDS for word in named) or any(map(is_verb, named[1:])):
        return None
    head = named[-1].lower()
    if not found["article"] and len(named) > 1 and not all(word.istitle() for word in named):
        return None
    kind = NOUNS.get(head) or NOUNS.get(head.removesuffix("s"))
    is_name = named[-1].istitle() and not found["article"] and kind not in ("person", "place")
    return "name" if is_name else kind


@cache
def _pattern(cue: str) -> re.Pattern[str]:
    return re.compile(_ROLE.sub(r"(?P<\1>[^,]+?)", cue))
