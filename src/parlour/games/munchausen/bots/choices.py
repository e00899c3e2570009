"""Lists the plots that could tell a subject, each with its cast and how well it suits."""

from collections.abc import Iterator

from msgspec import Struct

from parlour.games.munchausen.bots import casting, english, forms
from parlour.games.munchausen.bots.stock import CRUXES, ERRANDS, FRAMES, PLOTS, RIDDLES, Crux, Plot
from parlour.games.munchausen.bots.things import Thing
from parlour.games.munchausen.bots.topics import Topic

# How loosely each sort of plot suits. One with a cue starts from 0.
_FRAMED, _FOR_THE_MOOD, _FOR_ANYTHING = 1, 3, 5

_NO_CRUX = Crux(need="", predicament="", arrival="", triumph="")
_FETCHINGS = [Plot("errand", "", (e.remedy, e.consequence), e.release, "", e.need) for e in ERRANDS]

Slots = dict[str, str]


class Choice(Struct, frozen=True):
    plot: Plot
    slots: Slots
    looseness: int
    crux: Crux = _NO_CRUX

    @property
    def marks(self) -> tuple[str, ...]:
        """What each passage is known by."""
        plot, crux = self.plot, self.crux
        return crux.predicament or plot.opening, *plot.middle, crux.triumph or plot.climax


def choices(subject: str, topic: Topic, said: str) -> Iterator[Choice]:
    things, statement = casting.named_in(topic.gist), topic.statement
    deed = casting.deed(topic, things)
    for crux, slots, looseness in _cruxes(subject, topic, things):
        for plot in (*_FETCHINGS, *PLOTS):
            if plot.need == crux.need:
                yield Choice(plot, slots | deed, looseness, crux)

    def staged(plot: Plot, cast: Slots, looseness: int) -> Choice:
        slots = {"who": plot.who, "what": plot.what, "where": plot.where}
        slots |= {"a_who": plot.who, "a_what": plot.what} | deed | cast
        return Choice(plot, slots | {"there": casting.there(slots["where"], topic.gist)}, looseness)

    cast = casting.roles(things, topic.gist)
    cast["how"] = casting.how(things, cast | deed, said)
    told = casting.featured(things, topic)
    mood = None if casting.names_only(topic) else topic.mood
    for plot in PLOTS:
        if plot.cue:
            if found := forms.match(plot.cue, statement):
                yield staged(plot, told | found, plot.looseness)
        elif plot.mood:
            if plot.mood == mood:
                yield staged(plot, told, _FOR_THE_MOOD + plot.looseness)
        elif not plot.need:
            yield staged(plot, cast, _FOR_ANYTHING)


def _cruxes(subject: str, topic: Topic, things: list[Thing]) -> Iterator[tuple[Crux, Slots, int]]:
    if written := _WRITTEN.get(_key(subject)):
        yield written, {}, -1
    elif topic.shape == "quotation" and sum(bool(thing.kind) for thing in things) < 2:
        yield from ((riddle, {"thing": "those words"}, _FRAMED) for riddle in RIDDLES)
    elif len(things) == 1 and casting.names_only(topic):
        kind = things[0].kind or ("person" if things[0].is_alive else "thing")
        yield from ((frame, things[0].slots, _FRAMED) for frame in FRAMES if frame.about == kind)
    else:
        statement = topic.statement
        for frame in FRAMES:
            if frame.cue and (found := forms.match(frame.cue, statement)) is not None:
                yield frame, found, _FRAMED


def _key(subject: str) -> str:
    return " ".join(english.WORD.findall(english.plain(subject).lower()))


_WRITTEN = {_key(crux.subject): crux for crux in CRUXES}
