"""The chronicle: an evening of Munchausen as a small book."""

from collections.abc import Container, Iterator, Sequence
from typing import cast

from parlour.core.document import (
    Bar,
    BarChart,
    Block,
    Document,
    Grid,
    Heading,
    LineChart,
    Paragraph,
    Passage,
    Series,
)
from parlour.core.events import Ended
from parlour.core.messages import listed
from parlour.core.phrases import counted
from parlour.core.referee import Referee
from parlour.games.munchausen import events
from parlour.games.munchausen.events import AnyEvent
from parlour.games.munchausen.state import State
from parlour.games.munchausen.text import wording
from parlour.games.munchausen.view import View

# A duel's blow-by-blow has a chapter of its own, and the margin keeps only how it came out.
_BLOWS = (events.Armed, events.HandsShown)
_UNREMARKED = (*_BLOWS, events.Begun, events.Threw, events.Polled, Ended)


def review(referee: Referee, advised: Container[tuple[int, int]] = ()) -> Document:
    view = cast(View, referee.view(None))
    log = cast(list[AnyEvent], list(view.log))
    blocks = (
        *_company(view, log),
        *_tales(view, log),
        *_duels(view, log),
        *_vote(view, log),
        *_coins(referee, view),
    )
    verdict = wording.status(view) if view.outcome else "The evening is not yet over."
    return Document("The Chronicle of an Evening", verdict, blocks)


def _company(view: View, log: Sequence[AnyEvent]) -> Iterator[Block]:
    yield Heading("The company")
    rows = []
    for name, character in zip(view.players, view.characters, strict=True):
        claims = []
        if character and character.estates:
            claims.append(counted(character.estates, "estate"))
        if character and character.centuries:
            claims.append(f"noble for {character.centuries * 100:,} years")
        if character and character.age:
            claims.append(f"admits to {character.age}")
        rows.append((name, wording.style(character) or "Incognito", "; ".join(claims)))
    yield Grid("Those present", ("Player", "Announced as", "Pretensions"), tuple(rows))
    yield from (Paragraph(wording.tell(e, view)) for e in log if isinstance(e, events.Opened))


def _tales(view: View, log: Sequence[AnyEvent]) -> Iterator[Block]:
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
            yield from _tale(view, turn, asker)
            turn = []
    if turn:
        yield from _tale(view, turn, asker)
        yield Paragraph("Here the tale breaks off.")


def _tale(view: View, turn: Sequence[AnyEvent], asker: int) -> Iterator[Block]:
    first, last = turn[0], turn[-1]
    assert isinstance(first, events.Begun | events.TaleEnded)
    begun = isinstance(first, events.Begun)
    byline = f"by {view.players[first.seat]}, at the request of {view.players[asker]}"
    yield Heading(first.subject, f"{'Told' if begun else 'Declined'} {byline}")
    passages: list[str] = []
    margins: list[list[str]] = [[]]  # what comes before the first passage stands beside it
    for event in turn:
        if not isinstance(event, (events.Narrated, events.TaleEnded, *_UNREMARKED)):
            margins[-1].append(wording.tell(event, view))
        elif words := getattr(event, "text", None):
            if passages:
                margins.append([])
            passages.append(words)
    if begun and not passages and view.options.telling == "spoken":
        passages.append("This tale was told aloud, and lives only in the memory of the company.")
    if passages:
        yield from map(Passage, passages, map(tuple, margins))
    else:
        yield from map(Paragraph, margins[0])
    if isinstance(last, events.TaleEnded) and last.ending != "finished":
        yield Paragraph(wording.tell(last, view))


def _duels(view: View, log: Sequence[AnyEvent]) -> Iterator[Block]:
    duels: list[list[str]] = []
    for at, event in enumerate(log):
        if isinstance(event, events.DuelBegun):
            cause = log[at - 1]  # a challenge, or someone standing firm
            duels.append([wording.tell(cause, view), wording.tell(event, view)])
        elif isinstance(event, (*_BLOWS, events.DuelEnded)):
            duels[-1].append(wording.tell(event, view))
    if duels:
        yield Heading("Affairs of honour")
        yield from (Paragraph(" ".join(duel)) for duel in duels)


def _vote(view: View, log: Sequence[AnyEvent]) -> Iterator[Block]:
    start = next((at for at, e in enumerate(log) if isinstance(e, events.VotingBegun)), None)
    if start is None:
        return
    yield Heading("The vote")
    for event in log[start:]:
        if not isinstance(event, _UNREMARKED):
            yield Paragraph(wording.tell(event, view))
    if any(view.bounties):
        bars = map(Bar, view.players, view.bounties)
        ranked = sorted(bars, key=lambda bar: -bar.value)
        yield BarChart("The bounties", "Coins", tuple(ranked))


def _coins(referee: Referee, view: View) -> Iterator[Block]:
    yield Heading("Where the coins went")
    purses = _purses_by_tale(referee)
    series = tuple(
        Series(name, tuple((tales, held[seat]) for tales, held in enumerate(purses)))
        for seat, name in enumerate(view.players)
    )
    if len(purses) > 1:
        yield LineChart("The purses, tale by tale", "Turns taken", "Coins", series)
    columns = ("Player", "Dealt", "After the last turn", "Still in the purse", "Bounty")
    accounts = zip(view.players, purses[0], purses[-1], view.purses, view.bounties, strict=True)
    yield Grid("The accounts", columns, tuple(tuple(map(str, row)) for row in accounts))
    elsewhere = {"with the pot-boy": view.pot_boy, "on the table": view.stake}
    if strays := [f"{counted(coins, 'coin')} {at}" for at, coins in elsewhere.items() if coins]:
        yield Paragraph(f"That leaves {listed(strays)}.")


def _purses_by_tale(referee: Referee) -> list[tuple[int, ...]]:
    """The purses as dealt, and as each turn left them."""
    game = referee.game
    state = cast(State, game.start(len(referee.players), referee.options))
    purses = [state.purses]
    for seat, move in referee.entries:
        state = cast(State, game.apply(state, seat, move))
        if len(state.told) == len(purses):
            purses.append(state.purses)
    return purses
