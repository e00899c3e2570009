"""A teller's glance at what the table has heard: a duel, an earlier tale, or somebody's title."""

from collections.abc import Iterator
from random import Random

from parlour.games.munchausen import events
from parlour.games.munchausen.bots import topics
from parlour.games.munchausen.bots.hearing import Evening
from parlour.games.munchausen.bots.phrasing import fill, occurs, shuffled, unsaid
from parlour.games.munchausen.bots.stock import LINES, Lines
from parlour.games.munchausen.bots.things import mentioned
from parlour.games.munchausen.view import View

LONGEST_NAME = 40  # characters


def allusion(evening: Evening, dice: Random) -> str | None:
    for lines, slots in _occasions(evening, dice):
        brief = all(0 < len(words) <= LONGEST_NAME for words in slots.values())
        if brief and (line := unsaid(lines, evening.earlier, dice)):
            return fill(line, **slots)
    return None


def _occasions(evening: Evening, dice: Random) -> Iterator[tuple[Lines, dict[str, str]]]:
    """A duel is news until somebody has spoken of it. The rest come up now and then."""
    view = evening.view
    if duel := _latest_duel(view):
        yield LINES.of_duels, {"name": view.players[duel.winner], "loser": view.players[duel.loser]}
    others = [seat for seat in range(len(view.players)) if seat != view.seat]
    tales = [
        (LINES.of_tales, {"name": view.players[tale.teller], "thing": thing.turned().name})
        for tale in reversed(evening.tales)
        if tale.teller in others and tale.finished
        for thing in mentioned(topics.read(tale.subject).gist, every=True)
        if thing.kind and not thing.name.startswith(("my ", "your "))
    ]
    titles = [
        (LINES.of_titles, {"name": view.players[seat], "title": character.titles[0].strip()})
        for seat in shuffled(others, dice)
        if (character := view.characters[seat]) and character.titles
    ]
    yield from dice.choice([tales, titles, [], [], [], [], []])


def _latest_duel(view: View) -> events.DuelEnded | None:
    for event in reversed(view.log):
        if isinstance(event, events.DuelEnded):
            return event
        if isinstance(event, events.Narrated) and any(
            occurs(line, event.text) for line in LINES.of_duels
        ):
            break
    return None
