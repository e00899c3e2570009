"""Plans a tale: which parts it is made of, and the passages that they make."""

import re
from collections.abc import Iterable, Iterator
from random import Random

from msgspec import Struct

from parlour.games.munchausen.bots import english, topics
from parlour.games.munchausen.bots.hearing import Evening, HeardTale
from parlour.games.munchausen.bots.phrasing import fill, freshest, occurs, shuffled
from parlour.games.munchausen.bots.stock import (
    CRUXES,
    ERRANDS,
    FRAMES,
    LINES,
    RIDDLES,
    SNAGS,
    Crux,
    Errand,
    Snag,
)
from parlour.games.munchausen.bots.things import Thing, mentioned
from parlour.games.munchausen.bots.topics import Topic

LONGEST_REPEATED = 20  # words of a subject that are worth saying twice

_NOTHING_IN_PARTICULAR = Thing("the whole business")
_ANYBODY = "the Margrave"
_BEFORE_THE_VERB = re.compile(r"\bI(?:, [^,]+,)? (?:(?:once|have|had|first|ever|\w+ly) )*")
# A war won with a teaspoon is not a war against the teaspoon, but a duel with one is.
_INSTRUMENT = re.compile(r"\bI \w+ (?:the|an?|my) (?!duel|fight|quarrel|race).+ (?:with|using) ")


class Plot(Struct, frozen=True):
    passages: tuple[str, ...]
    told: int
    """How many of the passages the company has heard."""
    companion: str | None
    aside: str
    parting: str
    vow: str


def plan(evening: Evening, dice: Random) -> Plot:
    """The plot of the tale in hand.

    Parts that the tale already holds come before the dice, so anyone can take up a tale that
    the house began, or that a person began with its help.
    """
    tale, voice, turn = evening.tale, evening.voice, evening.view.tale
    topic = topics.read(tale.subject)
    crux, slots = _crux(tale, topic, dice)
    errands = shuffled((errand for errand in ERRANDS if errand.need == crux.need), dice)
    errand = min(errands, key=lambda errand: _staleness(errand.remedy, tale))
    snag = _snag(tale, turn.companion if turn else None, dice)
    greeting, resumption, resolve, aside, vow = (
        freshest(lines, tale.earlier, dice)
        for lines in (voice.greetings, LINES.resumptions, voice.resolves, voice.asides, voice.vows)
    )
    conclusion = _conclusion(topic, crux, tale, dice)
    beats = (
        f"{resumption if tale.passages else greeting}\n\n{crux.predicament}",
        f"{resolve} {snag.plant}\n\n{errand.remedy}",
        errand.consequence,
        snag.trouble,
        f"{crux.arrival} {errand.release} {crux.triumph}\n\n{conclusion}",
    )
    slots |= {"topic": topic.words, "cargo": errand.cargo, "news": _news(topic, slots)}
    passages = tuple(fill(beat, **slots) for beat in beats)
    return Plot(passages, _told(tale, crux, errand, snag), snag.companion, aside, snag.parting, vow)


def _told(tale: HeardTale, crux: Crux, errand: Errand, snag: Snag) -> int:
    marks = (crux.predicament, errand.remedy, errand.consequence, snag.trouble, crux.triumph)
    text = tale.text
    return max((beat for beat, mark in enumerate(marks, 1) if occurs(mark, text)), default=0)


def _staleness(template: str, tale: HeardTale) -> int:
    """Least for what this tale has begun on, and most for what another tale has used."""
    return 0 if occurs(template, tale.text) else 1 + occurs(template, tale.earlier)


def _crux(tale: HeardTale, topic: Topic, dice: Random) -> tuple[Crux, dict[str, str]]:
    fresh_needs = {errand.need for errand in ERRANDS if not occurs(errand.remedy, tale.earlier)}

    def wear(choice: tuple[Crux, dict[str, str]]) -> tuple[int, bool]:
        staleness = _staleness(choice[0].predicament, tale)
        return staleness, bool(staleness) and choice[0].need not in fresh_needs

    return min(_fitting(tale.subject, topic, dice), key=wear)


def _fitting(subject: str, topic: Topic, dice: Random) -> Iterator[tuple[Crux, dict[str, str]]]:
    """Every crux that could serve, the most apt first, each with the words for its slots."""
    if written := _WRITTEN.get(_key(subject)):
        yield written, {}
    gist = _BEFORE_THE_VERB.sub("I ", topic.gist)
    things = list(mentioned(gist))
    instrument = _INSTRUMENT.search(gist)
    targets = [thing for thing in things if not instrument or thing.at < instrument.end()]
    for frame in FRAMES:
        if frame.cue and (cue := re.search(frame.cue, gist, re.IGNORECASE)):
            others = [thing for thing in targets if thing.name.split()[-1] != cue[0]]
            following = [thing for thing in others if thing.at >= cue.end()]
            if others or "{thing}" not in frame.predicament:
                yield frame, _slots([*following, *others, _NOTHING_IN_PARTICULAR][0], things)
    if topic.shape == "quotation" and not any(thing.kind for thing in things):
        yield from ((riddle, {"thing": "those words"}) for riddle in shuffled(RIDDLES, dice))
    if not things and topic.shape == "phrase" and english.count_words(topic.words) <= 5:
        things = [Thing(topic.words)]
    focus = min([*things, _NOTHING_IN_PARTICULAR], key=lambda thing: thing.kind is None)
    uncued = shuffled((frame for frame in FRAMES if not frame.cue), dice)
    if things and english.count_words(topic.words) <= english.count_words(focus.name) + 1:
        # The subject is a noun and nothing more, so any adventure with it will do.
        kind = focus.kind or ("person" if focus.name.istitle() else "thing")
        yield from ((frame, _slots(focus, things)) for frame in uncued if frame.about == kind)
    yield from ((frame, _slots(focus, things)) for frame in uncued if not frame.about)


def _slots(thing: Thing, things: Iterable[Thing]) -> dict[str, str]:
    party = next((other.name for other in things if other.at < thing.at), _ANYBODY)
    return {"thing": thing.name, "was": "were" if thing.plural else "was", "party": party}


def _snag(tale: HeardTale, companion: str | None, dice: Random) -> Snag:
    def wear(snag: Snag) -> tuple[bool, int]:
        one_too_many = bool(companion and snag.companion not in (None, companion))
        return one_too_many, _staleness(snag.plant, tale)

    return min(shuffled(SNAGS, dice), key=wear)


def _news(topic: Topic, slots: dict[str, str]) -> str:
    """The subject as a statement of fact, to follow "that"."""
    return topic.fact or f"I had got the better of {slots.get('thing')}"


def _conclusion(topic: Topic, crux: Crux, tale: HeardTale, dice: Random) -> str:
    explains = topic.shape == "clause" and topic.words.startswith(("how", "why"))
    lines = shuffled(LINES.explanations if explains else LINES.conclusions, dice)
    last_word = freshest(LINES.last_words, tale.earlier, dice)
    just_said = topic.fact and "{news}" in crux.triumph
    if just_said or english.count_words(topic.words) > LONGEST_REPEATED:
        return last_word
    fresh = (line for line in lines if fill(line, topic=topic.words) not in tale.earlier)
    return next(fresh, last_word)


def _key(subject: str) -> str:
    return " ".join(english.WORD.findall(english.plain(subject).lower()))


_WRITTEN = {_key(crux.subject): crux for crux in CRUXES}
