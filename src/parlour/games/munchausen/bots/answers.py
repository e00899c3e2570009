"""Builds a conceded point into the tale, and brings it back before the end."""

import re
from collections.abc import Iterator
from random import Random

from parlour.games.munchausen.bots import english
from parlour.games.munchausen.bots.hearing import HeardTale
from parlour.games.munchausen.bots.phrasing import (
    SLOT,
    fill,
    freshest,
    occurs,
    run_on,
    shuffled,
    unsaid,
)
from parlour.games.munchausen.bots.stock import ANSWERS, DISMISSALS, GAMBITS, LINES, Answer
from parlour.games.munchausen.bots.things import Thing, mentioned

LONGEST_CLAIM, MOST_ECHOES = 16, 3
INDULGENCE = 150  # words by which a tale may overrun, to give a person a proper answer
_ATTENTION = 400  # characters of a wager that are weighed

_OPENER = re.compile(
    r"^(?:\W*(?:but|surely|ah|oh|wait|no(?=,)|(?:my )?dear \w+|baron\w*|sir|madam"
    r"|i(?:’ll| will|’d)? (?:wager|bet|object)(?: you(?= that| an? | (?:two|five|ten) ))?"
    r"(?: \w+ coins?)?|(?:a|my) coin says|everyone knows|objection"
    r"|that(?! (?:is|was|would|cannot)\b|’))\b)+\W*",
    re.IGNORECASE,
)
_SLOTS = {"thing": "(?P<thing>.{1,60})", "was": "(?:was|were)"}
_HOUSE_WAGERS = [
    (re.compile("".join(_SLOTS.get(run) or re.escape(run) for run in SLOT.split(g.text))), g)
    for g in GAMBITS
]
_THE_OBJECTION = Thing("the objection")

Way = tuple[Answer, dict[str, str]]  # an answer, and the words for its slots


def answer(wager: str | None, tale: HeardTale, said: str, room: int, dice: Random) -> str:
    """The teller's way round a wager, at length if that and its echo fit in `room` words."""
    if wager is None or english.is_foreign(wager):
        line = unsaid(LINES.unread if wager else LINES.unheard, said, dice)
        return line if line and english.count_words(line) <= room else "Granted, and dealt with."
    for way, slots in _ways(wager, tale, dice):
        if not occurs(way.text, said):
            house = way not in (*ANSWERS, *DISMISSALS)
            text = run_on("" if house else _admission(wager, said, dice), fill(way.text, **slots))
            length = english.count_words(f"{text} {fill(way.echo, **slots)}")
            if length <= (room if house else room + INDULGENCE):
                return text
            break
    curt = freshest(DISMISSALS, said, dice, lambda way: way.text)
    return fill(curt.text, _novelty(_things(claim_of(wager), tale), tale))


def echoes(tale: HeardTale) -> str:
    """The last word on each point that has had its answer, and has not yet come back."""
    text, due = tale.text, dict[str, None]()
    for wager in [point.text for point in tale.points if point.text][:MOST_ECHOES]:
        for way, slots in _ways(wager, tale, Random(0)):
            if occurs(way.text, text) and fill(way.text, **slots) in text:
                due[fill(way.echo, **slots)] = None
    return run_on(*(echo for echo in due if echo not in text))


def holds_an_answer(text: str) -> bool:
    answers = (*(way.text for way in (*ANSWERS, *DISMISSALS)), *(g.answer for g in GAMBITS))
    return any(occurs(answer, text) for answer in answers)


def claim_of(wager: str) -> str:
    """What a wager says happened, as the teller would put it."""
    text = english.plain(wager[:_ATTENTION])
    claim = _OPENER.sub("", text)
    return english.turned(english.uncapitalised(claim) if text.startswith(claim) else claim)


def _ways(wager: str, tale: HeardTale, dice: Random) -> Iterator[Way]:
    """The answers that fit, the closest first."""
    for pattern, gambit in _HOUSE_WAGERS:
        if match := pattern.fullmatch(wager):
            known = next(mentioned(f"of {match['thing']}"), Thing(""))
            thing = Thing(match["thing"], plural=known.plural).turned()
            yield Answer(gambit.answer, gambit.echo), thing.slots
    claim = claim_of(wager)
    things = _things(claim, tale)
    for way in ANSWERS:
        if way.cue and (cue := re.search(way.cue, claim, re.IGNORECASE)):
            slots = cue.groupdict()
            for thing in things:
                if thing.at <= cue.start():
                    slots |= thing.slots
                elif thing.at > cue.end():
                    slots.setdefault("other", thing.name)
            if set(SLOT.findall(way.text + way.echo)) <= slots.keys():
                yield way, slots
    novelty = _novelty(things, tale).slots
    general = shuffled((way for way in ANSWERS if not way.cue), dice)
    yield from ((way, novelty) for way in (*general, *DISMISSALS))


def _things(claim: str, tale: HeardTale) -> list[Thing]:
    """To a tale of a camel, what is said of camels is said of that one."""
    known = {frozenset(english.stems(t.name)): t for t in mentioned(english.plain(tale.subject))}
    things = []
    for thing in mentioned(f"that {claim}"):
        same = known.get(frozenset(english.stems(thing.name)))
        name, plural = (same.turned().name, same.plural) if same else (thing.name, thing.plural)
        things.append(Thing(name, thing.kind, plural, thing.at - len("that ")))
    return things


def _novelty(things: list[Thing], tale: HeardTale) -> Thing:
    """The point of a wager is what it adds to the tale."""
    first = tale.passages[: tale.points[0].after] if tale.points else tale.passages
    old = run_on(tale.subject, *first)
    return min(
        things,
        key=lambda thing: (thing.name.removeprefix("the ") in old, not thing.kind),
        default=_THE_OBJECTION,
    )


def _admission(wager: str, said: str, dice: Random) -> str:
    """Says the claim back, if it is a plain statement."""
    claim = claim_of(wager).rstrip(".! ")
    words = claim.split()
    plain = re.fullmatch(r"[\w ’-]+", claim) and 1 < len(words) <= LONGEST_CLAIM
    if not plain or not english.is_statement(words):
        return ""
    return fill(freshest(LINES.admissions, said, dice), claim=claim)
