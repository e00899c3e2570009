"""Plans a tale: chooses a plot that can tell its subject, and makes the passages."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from msgspec import Struct

from parlour.games.munchausen import events
from parlour.games.munchausen.bots import english, phrasing, subjects
from parlour.games.munchausen.bots.hearing import Evening, HeardTale
from parlour.games.munchausen.bots.phrasing import fill, freshest, last_heard, occurs, run_on
from parlour.games.munchausen.bots.stock import CRUXES, FRAMES, LINES, PLOTS, RIDDLES, Crux, Plot

LONGEST_NAME = 40  # characters

_NO_CRUX = Crux(need="", predicament="", arrival="", triumph="")
_WRITTEN = {tuple(english.words(crux.subject)): crux for crux in CRUXES}


class Plan(Struct, frozen=True):
    passages: tuple[str, ...]
    told: int
    """How many of the passages the company has heard."""


class _Choice(Struct, frozen=True):
    plot: Plot
    crux: Crux
    slots: subjects.Slots
    looseness: int

    @property
    def beats(self) -> tuple[str, ...]:
        plot, crux = self.plot, self.crux
        first, *rest = plot.middle
        return (
            crux.predicament or plot.opening,
            run_on(crux.predicament and plot.opening, first),
            *rest,
            phrasing.paragraphs(run_on(crux.arrival, plot.climax, crux.triumph), plot.coda),
        )


def plan(evening: Evening, dice: Random, used_earlier: Sequence[str] = ()) -> Plan:
    """The plan of the tale in hand, by dice that are the same throughout it."""
    tale, earlier = evening.tale, evening.earlier
    age = {name: at for at, name in enumerate([*used_earlier, *names_of(evening.past_tales)])}

    def wear(choice: _Choice) -> tuple[int, ...]:
        repeats = (last_heard(choice.crux.predicament, earlier), age.get(choice.plot.name, -1))
        return *repeats, choice.looseness + choice.plot.looseness

    choices = sorted(phrasing.shuffled(_choices(tale.subject), dice), key=wear)
    choice = choices[0]
    if _told(choice, tale.text) < len(tale.passages):  # begun by other hands
        choice = max(choices, key=lambda other: _told(other, tale.text))
    told, slots = _told(choice, tale.text), choice.slots
    if "did" in slots:
        slots = slots | {"how": fill(freshest(LINES["feats"], earlier, dice), **slots)}
    if tale.passages:
        lead = freshest(LINES["resumptions"], earlier, dice)
    elif choice.crux.subject and not choice.plot.opening:
        greeting = phrasing.unsaid(evening.voice.greetings, earlier, dice)
        lead = fill(greeting or "", topic=subjects.topic(choice.crux.subject))
    else:
        lead = _allusion(evening, dice)
    opening, *others = (fill(beat, **slots) for beat in choice.beats)
    return Plan((phrasing.paragraphs(lead, opening), *others), told)


@lru_cache(64)
def plot_of(text: str) -> Plot | None:
    """None for a tale that is not of the house's stock."""
    return next((plot for plot in PLOTS if occurs(plot.opening or plot.middle[0], text)), None)


def names_of(tales: list[HeardTale]) -> list[str]:
    return [plot.name for tale in tales if (plot := plot_of(tale.text))]


def _told(choice: _Choice, text: str) -> int:
    marks = (choice.beats[0], *choice.plot.middle, choice.crux.triumph or choice.plot.climax)
    return max((n for n, mark in enumerate(marks, 1) if occurs(mark, text)), default=0)


def _choices(subject: str) -> Iterator[_Choice]:
    slots, topic = subjects.read(subject), subjects.topic(subject)
    cruxes = [(riddle, slots, 9) for riddle in RIDDLES if "fact" not in slots]
    if written := _WRITTEN.get(tuple(english.words(subject))):
        cruxes.append((written, slots, -9))
    for frame in FRAMES:
        if (cast := subjects.cast(frame.cue, topic)) is not None:
            cruxes.append((frame, cast, 1))
    for plot in PLOTS:
        if plot.need:
            yield from (_Choice(plot, *found) for found in cruxes if found[0].need == plot.need)
        elif (cast := subjects.cast(plot.cue, topic) if plot.cue else {}) is not None:
            choice = _Choice(plot, _NO_CRUX, plot.extras | slots | cast, 0)
            if set(phrasing.SLOT.findall(" ".join(choice.beats))) <= {"how", *choice.slots}:
                yield choice


def _allusion(evening: Evening, dice: Random) -> str:
    """A glance at a duel that has just been fought, or now and then at a tale or a title."""
    view, names = evening.view, evening.view.players
    tales = [
        (LINES["of_tales"], {"name": names[tale.teller], "thing": thing})
        for tale in reversed(evening.tales)
        for thing in english.things(f"{tale.subject}. {tale.text[:400]}")[:1]
        if tale.teller != view.seat and tale.finished and thing.startswith("the ")
    ]
    titles = [
        (LINES["of_titles"], {"name": names[seat], "title": character.titles[0].strip()})
        for seat, character in phrasing.shuffled(enumerate(view.characters), dice)
        if seat != view.seat and character and character.titles
    ]
    occasions = dice.choice([tales, tales, titles, [], [], [], []])
    news = (e for e in reversed(view.log) if isinstance(e, events.DuelEnded | events.Narrated))
    if isinstance(duel := next(news, None), events.DuelEnded):
        occasions = [(LINES["of_duels"], {"name": names[duel.winner], "loser": names[duel.loser]})]
    for lines, slots in occasions:
        brief = all(0 < len(words) <= LONGEST_NAME for words in slots.values())
        if brief and (line := phrasing.unsaid(lines, evening.earlier, dice)):
            return fill(line, **slots)
    return ""
