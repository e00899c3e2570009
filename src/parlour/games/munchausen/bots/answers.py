"""Builds a conceded point into the tale."""

import re
from random import Random

from parlour.games.munchausen.bots import english
from parlour.games.munchausen.bots.phrasing import SLOT, fill, freshest, occurs, unsaid
from parlour.games.munchausen.bots.stock import ANSWERS, GAMBITS, LINES
from parlour.games.munchausen.bots.things import Thing, mentioned

_OPENER = re.compile(
    r"^(?:\W*(?:but|surely|ah|(?:my )?dear \w+|baron\w*|sir|madam"
    r"|i(?:’ll| will|’d)? (?:wager|bet|object)(?: you(?= that| an? ))?(?: a coin)?"
    r"|objection|that)\b)+\W*",
    re.IGNORECASE,
)
_SLOTS = {"thing": "(?P<thing>.{1,60})", "was": "(?:was|were)"}
_HOUSE_WAGERS = [
    (re.compile("".join(_SLOTS.get(run) or re.escape(run) for run in SLOT.split(g.text))), g)
    for g in GAMBITS
]


def answer(wager: str | None, tale: str, said: str, room: int, dice: Random) -> str:
    """The teller's way round a wager, at length if that takes at most `room` words."""
    if wager is None:
        line = unsaid(LINES.unheard, said, dice)
        return line if line and english.count_words(line) <= room else "Granted, though unheard."
    thing, full = _house_answer(wager, said) or _new_answer(wager, tale, said, dice)
    if full and english.count_words(full) <= room:
        return full
    return fill(freshest(LINES.dismissals, said, dice), thing)


def _house_answer(wager: str, said: str) -> tuple[Thing, str] | None:
    for pattern, gambit in _HOUSE_WAGERS:
        if (match := pattern.fullmatch(wager)) and not occurs(gambit.answer, said):
            known = next(mentioned(f"of {match['thing']}"), Thing(""))
            thing = Thing(match["thing"], plural=known.plural).turned()
            return thing, fill(gambit.answer, thing)
    return None


def _new_answer(wager: str, tale: str, said: str, dice: Random) -> tuple[Thing, str | None]:
    claim = _OPENER.sub("", english.plain(wager))
    # After an opener, a capital can only be a name's.
    clause = claim if english.plain(wager).startswith(claim) else f"that {claim}"
    things = [thing.turned() for thing in mentioned(clause)] if english.is_english(claim) else []
    # The point of a wager is what it adds to the tale.
    thing = min(things, key=lambda t: (t.name in tale, t.kind is None), default=None)
    cued = (a.text for a in ANSWERS if a.cue and re.search(a.cue, claim, re.IGNORECASE))
    retort = next((text for text in cued if not occurs(text, said)), None)
    named = thing or _weightiest_word(claim or wager)
    if retort:
        admission = freshest(LINES.admissions, said, dice) if thing else "{thing}, you say?"
        return named, fill(f"{admission} {retort}", named)
    general = [a.text for a in ANSWERS if not a.cue] if thing else LINES.quibbles
    line = unsaid(general, said, dice)
    return named, line and fill(line, named)


def _weightiest_word(claim: str) -> Thing:
    words = [word[:30] for word in english.WORD.findall(claim)] or [claim.strip()[:10]]
    word = max(words, key=lambda word: (word.lower() not in english.SMALL_WORDS, len(word)))
    return Thing(f"“{word.capitalize()}”")
