"""Plans a tale: chooses its plot, and makes the passages."""

import re
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from msgspec import Struct

from parlour.games.munchausen.bots import casting, english, topics
from parlour.games.munchausen.bots.allusions import allusion
from parlour.games.munchausen.bots.hearing import Evening
from parlour.games.munchausen.bots.phrasing import (
    fill,
    freshest,
    last_heard,
    occurs,
    paragraphs,
    run_on,
    shuffled,
    unsaid,
)
from parlour.games.munchausen.bots.stock import (
    CRUXES,
    ERRANDS,
    FRAMES,
    LINES,
    PLOTS,
    RIDDLES,
    SNAGS,
    WALK_ONS,
    Crux,
    Errand,
    Plot,
    Snag,
)
from parlour.games.munchausen.bots.things import Thing
from parlour.games.munchausen.bots.topics import Topic

RESTED = 3  # tales for which a shape is set aside, if another will serve

_NO_CRUX = Crux(need="", predicament="", arrival="", triumph="")
_ANYBODY = "the Margrave"
_BEFORE_THE_VERB = re.compile(r"\bI(?:, [^,]+,)? (?:(?:once|have|had|first|ever|\w+ly) )*")

Slots = dict[str, str]


class Plan(Struct, frozen=True):
    passages: tuple[str, ...]
    told: int
    """How many of the passages the company has heard."""
    companion: str | None
    aside: str
    aside_at: int
    """The passage that the aside follows."""
    vow: str


class _Choice(Struct, frozen=True):
    plot: Plot
    crux: Crux
    slots: Slots
    apt: bool
    """Whether the crux suits the subject better than a whole plot can, which wants a deed."""

    @property
    def marks(self) -> tuple[str, ...]:
        """What each passage is known by."""
        plot, crux = self.plot, self.crux
        return crux.predicament or plot.opening, *plot.middle, crux.triumph or plot.climax


def plan(evening: Evening, dice: Random) -> Plan:
    """The plan of the tale in hand.

    Parts that the tale already holds come before the dice, so anyone can take up a tale that
    the house began, or that a person began with its help.
    """
    tale, voice, topic = evening.tale, evening.voice, topics.read(evening.tale.subject)
    greeting, resolve, aside, vow = (
        unsaid(lines, evening.earlier, dice) or ""
        for lines in (voice.greetings, voice.resolves, voice.asides, voice.vows)
    )
    resumption = freshest(LINES.resumptions, evening.earlier, dice)
    walk_on = freshest(WALK_ONS, evening.earlier, dice, lambda part: part.text)
    remark = allusion(evening, dice) or dice.choice([aside, ""])
    snag = _snag(evening, dice)
    setting_out = run_on(resolve, snag.plant)
    choice = _choose(evening, topic, snag, dice)
    plot, crux = choice.plot, choice.crux
    if plot.opening:
        greeting = setting_out = ""  # only an errand needs these
    first, *rest = plot.middle
    entrance, service = (walk_on.text, walk_on.echo) if "others" in choice.slots else ("", "")
    beats = (
        paragraphs(resumption if tale.passages else greeting, plot.opening, crux.predicament),
        paragraphs(setting_out, run_on(first, entrance)),
        *rest,
        paragraphs(run_on(service, crux.arrival, plot.climax, crux.triumph), plot.coda),
    )
    slots = choice.slots | {"topic": topic.words}
    text = tale.text
    return Plan(
        passages=tuple(fill(beat, **slots) for beat in beats),
        told=max((n for n, mark in enumerate(choice.marks, 1) if occurs(mark, text)), default=0),
        companion=None if plot.opening else snag.companion,
        aside=remark and f"({remark})",
        aside_at=dice.randrange(len(beats) - 1),
        vow=vow,
    )


@lru_cache(64)
def shape_of(text: str) -> str | None:
    """None for a tale that is not of the house's stock."""
    if any(occurs(errand.remedy, text) for errand in ERRANDS):
        return "errand"
    return next((plot.shape for plot in PLOTS if occurs(plot.opening, text)), None)


def _choose(evening: Evening, topic: Topic, snag: Snag, dice: Random) -> _Choice:
    text = evening.tale.text
    recent = [shape_of(tale.text) for tale in evening.past_tales[-RESTED:]]
    choices = shuffled(_choices(evening, topic, snag), dice)
    # A shape has an even chance, however many plots it has.
    shapes = shuffled(sorted({choice.plot.shape for choice in choices}), dice)

    def wear(choice: _Choice) -> tuple[int, ...]:
        plot, crux = choice.plot, choice.crux
        parts = plot.opening or plot.middle[0], crux.predicament
        return (
            -sum(occurs(part, text) for part in parts),
            # A crux that was told with no opening can only go on as an errand.
            bool(plot.opening) and occurs(crux.predicament, text),
            plot.shape in recent[-1:],
            max(last_heard(part, evening.earlier) for part in parts),
            not choice.apt,
            plot.shape in recent,
            shapes.index(plot.shape),
        )

    return min(choices, key=wear)


def _choices(evening: Evening, topic: Topic, snag: Snag) -> Iterator[_Choice]:
    """Every plot that has a part for all that the subject names."""
    things = casting.named_in(topic)
    deed = casting.deed(topic, things)
    for crux, slots, apt in _cruxes(evening.tale.subject, topic, things):
        errands = (_fetching(errand, snag) for errand in ERRANDS if errand.need == crux.need)
        for plot in (*errands, *(plot for plot in PLOTS if plot.need == crux.need)):
            yield _Choice(plot, crux, slots | deed, apt)
    cast = casting.roles(things, topic.gist) | deed
    cast["how"] = casting.how(things, cast, evening.earlier)
    for plot in PLOTS:
        if not plot.need:
            slots = {"who": plot.who, "what": plot.what, "where": plot.where} | cast
            yield _Choice(
                plot, _NO_CRUX, slots | {"there": casting.there(slots["where"], topic.gist)}, False
            )


def _cruxes(subject: str, topic: Topic, things: list[Thing]) -> Iterator[tuple[Crux, Slots, bool]]:
    if written := _WRITTEN.get(_key(subject)):
        yield written, {}, True
    elif topic.shape == "quotation" and not any(thing.kind for thing in things):
        yield from ((riddle, {"thing": "those words"}, True) for riddle in RIDDLES)
    elif things:
        gist, thing = _BEFORE_THE_VERB.sub("I ", topic.gist), things[-1]
        slots = thing.slots | {"party": things[0].name if things[1:] else _ANYBODY}
        bare = english.count_words(topic.words) <= english.count_words(thing.name) + 1
        kind = thing.kind or ("person" if thing.is_alive else "thing")
        for frame in FRAMES:
            cued = frame.cue and re.search(frame.cue, gist, re.IGNORECASE)
            parts = sum(slot in frame.predicament for slot in ("{thing}", "{party}"))
            if (cued or (bare and frame.about == kind)) and len(things) <= parts:
                yield frame, slots, not (topic.fact or "").startswith("I ")


def _fetching(errand: Errand, snag: Snag) -> Plot:
    """The plot of going for a cargo, and getting it home past a snag."""
    middle = errand.remedy, errand.consequence, fill(snag.trouble, cargo=errand.cargo)
    return Plot("errand", "", middle, errand.release, snag.parting)


def _snag(evening: Evening, dice: Random) -> Snag:
    turn, text = evening.view.tale, evening.tale.text

    def wear(snag: Snag) -> tuple[int, ...]:
        one_too_many = turn and turn.companion and snag.companion not in (None, turn.companion)
        return (
            bool(one_too_many),
            -occurs(snag.plant, text),
            last_heard(snag.plant, evening.earlier),
        )

    return min(shuffled(SNAGS, dice), key=wear)


def _key(subject: str) -> str:
    return " ".join(english.WORD.findall(english.plain(subject).lower()))


_WRITTEN = {_key(crux.subject): crux for crux in CRUXES}
