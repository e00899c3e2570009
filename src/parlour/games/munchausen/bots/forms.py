"""Matches a subject to the cue of a plot, such as "I taught {thing} to {act}"."""

import re
from functools import cache

from parlour.games.munchausen.bots import english
from parlour.games.munchausen.bots.phrasing import SLOT
from parlour.games.munchausen.bots.things import mentioned, shortened

_ENDERS = (english.SMALL_WORDS - english.DETERMINERS) - {"of", "first", "very"}
_ENDER = (
    rf"(?:{'|'.join(sorted(_ENDERS))}|home|every|last \w+|\w+wards|\w+ing (?:an?|the|my)"
    r"|(?!\w*fly|family)[a-z]{4,}ly)(?![\w’-])"
)
_WORD = rf"(?!{_ENDER}|(?:an?|the|my|your|his|her|way)\b)[\w’-]+"
_NOUN = (
    rf"(?:(?:all )?(?:an?|the|my|your|every) )?{_WORD}(?: (?:of (?:an?|the|my) )?{_WORD}){{0,5}}"
    r"(?: (?:in|at) (?:the )?[A-Z]\w+(?![\w’]| [A-Z]))?"
)
_A_FURTHER_PART = re.compile(" (?:with|to|from|my) ")
_UNFIT = {"who": ("thing", "place"), "tool": ("person", "place")}


def match(cue: str, statement: str) -> dict[str, str] | None:
    """The words for the cue's slots, unless something that matters would be left out."""
    found = _pattern(cue).match(statement)
    if not found:
        return None
    slots: dict[str, str] = {}
    for role, words in found.groupdict().items():
        if words and role == "act":
            verb, space, rest = words.partition(" ")
            slots |= {"act": words, "to_act": (english.infinitive(verb) or verb) + space + rest}
        elif words:
            thing = shortened(words)
            if thing.kind in _UNFIT.get(role, ()):
                return None
            slots |= thing.slots if role == "thing" else {role: thing.name}
            slots[f"a_{role}"] = words
    rest = statement[found.end() :]
    if kinds := {thing.kind for thing in mentioned(f"it{rest}", every=True)}:
        last = f"a_{found.lastgroup}"
        if _A_FURTHER_PART.search(rest) or kinds - {None, "place"} or last not in slots:
            return None
        if "place" in kinds:
            slots[last] += rest  # "a crocodile in the Nile"
    return slots


@cache
def _pattern(cue: str) -> re.Pattern[str]:
    body = SLOT.sub(lambda slot: f"(?P<{slot[1]}>{'[^,]+' if slot[1] == 'act' else _NOUN})", cue)
    return re.compile(rf"(?:{body})(?=$|,| {_ENDER})")
