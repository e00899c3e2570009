"""Builds a conceded point into the tale, and brings it back before the end."""

import re
from collections.abc import Iterator
from random import Random

from parlour.games.munchausen.bots import english
from parlour.games.munchausen.bots.hearing import HeardTale
from parlour.games.munchausen.bots.phrasing import fill, freshest, occurs, run_on
from parlour.games.munchausen.bots.stock import ANSWERS, GAMBITS, LINES, PATTERNS, WORDS, Answer
from parlour.games.munchausen.text import cards

MOST_ECHOES = 3

_GENERAL = [way for ways in ANSWERS.values() for way in ways]


def answer(wager: str | None, said: str, dice: Random) -> str:
    """The wager said back whole, and the teller's way round it."""
    if wager is None or english.is_foreign(wager):
        return freshest(LINES["unread"] if wager else LINES["unheard"], said, dice)
    for written in _written(wager):
        if written.text not in said:
            return written.text
    claim, quote = claim_of(wager), english.quoted(wager)
    if claim is None:
        ways = ANSWERS["questions" if PATTERNS["asking"].search(quote[1:]) else "remarks"]
        return fill(freshest(ways, said, dice, lambda way: way.text).text, quote=quote)
    is_plain = PATTERNS["plain_start"].match(claim) and not PATTERNS["untidy"].search(claim)
    lead_in, that, _ = claim.partition(" that ")  # "a pudding against yours that…"
    is_whole = not that or any(map(english.is_verb, english.words(lead_in)))
    fits = is_plain and is_whole and len(claim) <= english.LONGEST_QUOTED
    own = english.turned(claim) if fits else None
    admission = freshest(LINES["admissions"] if own else LINES["quoted_admissions"], said, dice)
    cued = [way for way in ANSWERS["cued"] if _is_cued(way, own or "", said)]
    way = freshest(cued or ANSWERS["claims"], said, dice, lambda way: way.text)
    return run_on(fill(admission, claim=own or "", quote=quote), way.text)


def claim_of(wager: str) -> str | None:
    """What a wager says is so, without its "I'll wager that"; or None if it may be no claim."""
    text = english.plain(wager)
    opener = PATTERNS["opener"].match(text)
    claim = PATTERNS["closer"].sub("", text[opener.end() :] if opener else text)
    first, *rest = english.words(claim) or [""]
    if not rest or PATTERNS["asking"].search(claim) or PATTERNS["no_claim"].search(claim):
        return None
    if opener and opener["bet"]:
        stake = PATTERNS["stake"].match(claim)  # "I bet my hat that…"
        return text if stake and not any(map(english.is_verb, stake[0].split())) else claim
    tensed = any(english.is_verb(word) or word in WORDS["present"] for word in rest)
    return claim if tensed or re.fullmatch(r"you’\w+|(?:it|that|there)’s", first) else None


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


def _is_cued(way: Answer, claim: str, said: str) -> bool:
    whole = re.fullmatch(way.cue, PATTERNS["meanwhile"].sub("", claim), re.IGNORECASE)
    return bool(whole) and not occurs(way.text, said)
