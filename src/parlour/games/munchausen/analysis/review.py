"""The chronicle: an evening of Munchausen as a small book."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import cast

from parlour.core import document as doc
from parlour.core.document import Block, Document, Grid, Heading, Paragraph, Passage
from parlour.core.events import Ended
from parlour.core.messages import Day, msg, plural
from parlour.core.reviewing import NONE, Annotations
from parlour.games.munchausen import events
from parlour.games.munchausen.analysis.souvenir import souvenir
from parlour.games.munchausen.events import AnyEvent
from parlour.games.munchausen.state import State
from parlour.games.munchausen.text import deck
from parlour.games.munchausen.text.deeds import tell, verdict, words_of
from parlour.games.munchausen.view import View

_UNREMARKED = (events.Begun, events.Threw, events.Polled, Ended)


def review(state: State, view: View, annotations: Annotations = NONE) -> Document:
    log = cast(list[AnyEvent], list(view.log))
    accounts = tuple(_accounts(view, log))
    blocks = (
        *_in_brief(view, annotations),
        *_tales(view, log, annotations),
        *([doc.Fold(msg("The accounts"), accounts)] if accounts else []),
    )
    close = verdict(view.outcome, view) if view.outcome else msg("The evening was left unfinished.")
    return Document(msg("The Chronicle of an Evening"), close, blocks)


def _in_brief(view: View, annotations: Annotations) -> Iterator[Block]:
    kept, began = souvenir(view, annotations), annotations.began
    day = msg("The evening of {day}", day=Day(began)) if began else ""
    yield Heading(kept.toast if view.outcome else msg("The company"), day)
    rows = [(noble.name, noble.style, noble.subject, noble.line) for noble in kept.nobles]
    titles = (msg("Player"), msg("Announced as"), msg("The subject"), msg("Its best line"))
    filled = [any(column) for column in zip(*rows, strict=True)]
    columns, *cells = (tuple(compress(row, filled)) for row in (titles, *rows))
    yield Grid(msg("Those present"), columns, tuple(cells))
    if honours := tuple((honour.title, honour.citation) for honour in kept.honours):
        yield Grid(msg("The honours"), (msg("Honour"), msg("Bestowed on")), honours)


def _tales(view: View, log: Sequence[AnyEvent], annotations: Annotations) -> Iterator[Block]:
    asker = next_asker = 0
    turn: list[AnyEvent] = []
    for event in log:
        if isinstance(event, events.Proposed | events.Reminded):
            next_asker = event.seat
        if not turn:
            asker = next_asker
        if turn or isinstance(event, events.Begun | events.TaleEnded):
            turn.append(event)
        if isinstance(event, events.TaleEnded):
            yield from _tale(view, turn, asker, annotations)
            turn = []
    if turn:
        yield from _tale(view, turn, asker, annotations)
        yield Paragraph(msg("Here the tale breaks off."))


def _tale(
    view: View, turn: Sequence[AnyEvent], asker: int, annotations: Annotations
) -> Iterator[Block]:
    first, last = turn[0], turn[-1]
    assert isinstance(first, events.Begun | events.TaleEnded)
    yield Heading(deck.worded(first.subject), _byline(view, first, view.players[asker]))
    late = [words for seat, words in annotations.overheard if seat == first.seat]
    if late or first.seat in annotations.dictated:
        yield Paragraph(msg("Taken down by machine, which may have misheard."))
    passages: list[str] = []
    margins: list[list[str]] = [[]]  # what comes before the first passage stands beside it
    for event in turn:
        if not isinstance(event, (events.Narrated, events.TaleEnded, *_UNREMARKED)):
            margins[-1].append(tell(event, view))
        elif words := words_of(event):
            if passages:
                margins.append([])
            passages.append(words)
    if passages:
        yield from map(Passage, passages, map(tuple, margins))
    else:
        yield from map(Paragraph, margins[0])
    yield from map(Passage, late)
    if isinstance(last, events.TaleEnded) and last.ending != "finished":
        yield Paragraph(tell(last, view))


def _byline(view: View, first: events.Begun | events.TaleEnded, asker: str) -> str:
    name = view.players[first.seat]
    if isinstance(first, events.TaleEnded):
        return msg("Declined by {name}, at the request of {asker}", name=name, asker=asker)
    if asker == name:  # their own motion was carried
        return msg("Told by {name}", name=name)
    return msg("Told by {name}, at the request of {asker}", name=name, asker=asker)


def _accounts(view: View, log: Sequence[AnyEvent]) -> Iterator[Block]:
    start = next((at for at, e in enumerate(log) if isinstance(e, events.VotingBegun)), None)
    if start is None:
        return
    for event in log[start:]:
        if not isinstance(event, _UNREMARKED):
            yield Paragraph(tell(event, view))
    if not view.outcome:
        yield Paragraph(msg("Here the vote breaks off."))
    if any(view.bounties):
        bars = map(doc.Bar, view.players, view.bounties)
        ranked = sorted(bars, key=lambda bar: -bar.value)
        yield doc.BarChart(msg("The bounties"), msg("Coins"), tuple(ranked))
    if view.pot_boy:
        yield Paragraph(plural("The pot-boy has {count} {coin|coins}.", view.pot_boy))
