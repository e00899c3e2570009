"""Builds a conceded point into the tale, and brings it back before the end."""

import re
from collections.abc import Iterator
from random import Random

from parlour.games.munchausen.bots import english, grammar
from parlour.games.munchausen.bots.hearing import HeardTale
from parlour.games.munchausen.bots.phrasing import fill, freshest, occurs, run_on
from parlour.games.munchausen.bots.stock import ANSWERS, GAMBITS, LINES, PATTERNS, Answer
from parlour.games.munchausen.text import cards

MOST_ECHOES = 3

_ALL_ALONG = "(?: at the time| the whole time| all along)?"
_GENERAL = [way for ways in ANSWERS.values() for way in ways]


def answer(wager: str | None, said: str, dice: Random) -> str:
    """The wager said back whole, and the teller's way round it."""
    if wager is None:
        return freshest(LINES["unheard"], said, dice)
    for written in _written(wager):
        if written.text not in said:
            return written.text
    typed = PATTERNS["opener"].sub("", english.plain(wager)).rstrip(".!")
    claim, quote = grammar.turned(typed), english.quoted(wager)
    reported = grammar.turned(PATTERNS["hearsay"].sub("", typed))
    is_own = not PATTERNS["third_party"].search(typed)
    cued = [way for way in ANSWERS["cued"] if re.fullmatch(f"(?:{way.cue}){_ALL_ALONG}", claim)]
    if is_own and (cued or grammar.has_shape("claim", claim)):
        admissions = LINES["admissions"]
        ways = [way for way in cued if not occurs(way.text, said)] or ANSWERS["claims"]
    elif "?" not in typed and grammar.has_shape("opens_as_a_claim", reported):
        admissions, ways = LINES["quoted_admissions"], ANSWERS["claims"]
    else:
        admissions, ways = ("{quote}.",), ANSWERS["questions" if typed[-1:] == "?" else "remarks"]
    admission = fill(freshest(admissions, said, dice), claim=claim, quote=quote)
    return run_on(admission, freshest(ways, said, dice, lambda way: way.text).text)


def echoes(tale: HeardTale) -> str:
    """The last word on each point that has had its answer, and has not yet come back."""
    text = tale.text
    written = [way for point in tale.points if point.text for way in _written(point.text)]
    given = (way for way in written if way.text in text)
    general = (way for way in _GENERAL if tale.points and occurs(way.text, text))
    due = list(dict.fromkeys(way.echo for way in (*given, *general)))[:MOST_ECHOES]
    return run_on(*(echo for echo in due if echo not in text))


def is_answered(wager: str, text: str) -> bool:
    """Whether the text holds one of the house's own answers."""
    written = any(way.text in text for way in _written(wager))
    return written or any(occurs(way.text, text) for way in _GENERAL)


def _written(wager: str) -> Iterator[Answer]:
    """The answer to a card, or to one of the house's own wagers."""
    if card := cards.WAGERS.get(wager):
        yield Answer(*card)
    for gambit in GAMBITS:
        before, _, after = gambit.text.partition("{thing}")
        thing = wager.removeprefix(before).removesuffix(after)
        if wager == before + thing + after and re.fullmatch(r"(?:the|your) [\w-]+", thing):
            thing = thing.replace("your ", "my ")
            yield Answer(fill(gambit.answer, thing=thing), fill(gambit.echo, thing=thing))
