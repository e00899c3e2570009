"""Plans a tale: chooses its plot, and makes the passages."""

from functools import lru_cache
from random import Random

from msgspec import Struct

from parlour.games.munchausen.bots import topics
from parlour.games.munchausen.bots.allusions import allusion
from parlour.games.munchausen.bots.choices import Choice, choices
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
from parlour.games.munchausen.bots.stock import ERRANDS, LINES, PLOTS, WALK_ONS
from parlour.games.munchausen.bots.topics import Topic

RESTED = 3  # tales for which a shape is set aside, if another will serve


class Plan(Struct, frozen=True):
    passages: tuple[str, ...]
    told: int
    """How many of the passages the company has heard."""


def plan(evening: Evening, dice: Random) -> Plan:
    """The plan of the tale in hand.

    Parts that the tale already holds come before the dice, so anyone can take up a tale that
    the house began, or that a person began with its help.
    """
    tale, topic = evening.tale, topics.read(evening.tale.subject)
    greeting = unsaid(evening.voice.greetings, evening.earlier, dice) or ""
    resumption = freshest(LINES.resumptions, evening.earlier, dice)
    walk_on = freshest(WALK_ONS, evening.earlier, dice, lambda part: part.text)
    # Said before the tale begins, where it interrupts nothing.
    remark = allusion(evening, dice) or ""
    choice = _choose(evening, topic, dice)
    plot, crux = choice.plot, choice.crux
    first, *rest = plot.middle
    entrance, service = (walk_on.text, walk_on.echo) if choice.slots.get("others") else ("", "")
    lead = resumption if tale.passages else "" if plot.opening else greeting
    beats = (
        paragraphs(lead, crux.predicament or plot.opening),
        run_on(crux.predicament and plot.opening, first, entrance),
        *rest,
        paragraphs(run_on(service, crux.arrival, plot.climax, crux.triumph), plot.coda),
    )
    opening, *others = (fill(beat, **choice.slots, topic=topic.words) for beat in beats)
    text = tale.text
    return Plan(
        passages=(paragraphs("" if lead else remark, opening), *others),
        told=max((n for n, mark in enumerate(choice.marks, 1) if occurs(mark, text)), default=0),
    )


@lru_cache(64)
def shape_of(text: str) -> str | None:
    """None for a tale that is not of the house's stock."""
    if any(occurs(errand.remedy, text) for errand in ERRANDS):
        return "errand"
    return next((plot.shape for plot in PLOTS if occurs(plot.opening, text)), None)


def _choose(evening: Evening, topic: Topic, dice: Random) -> Choice:
    text = evening.tale.text
    recent = [shape_of(tale.text) for tale in evening.past_tales[-RESTED:]]
    options = shuffled(choices(evening.tale.subject, topic, evening.earlier), dice)

    def wear(choice: Choice) -> tuple[int, ...]:
        plot, crux = choice.plot, choice.crux
        parts = plot.opening or plot.middle[0], crux.predicament
        return (
            -sum(occurs(part, text) for part in parts),
            plot.shape in recent[-1:],
            max(last_heard(part, evening.earlier) for part in parts),
            choice.looseness,
            plot.shape == "errand",  # a mere detour, so the last of a need's plots
            plot.shape in recent,
        )

    return min(options, key=wear)
