"""What is worth keeping of an evening. Its picture and its chronicle both begin here."""

from collections import Counter, defaultdict
from typing import NamedTuple

from parlour.core.messages import msg, named
from parlour.core.reviewing import Annotations
from parlour.games.munchausen import events
from parlour.games.munchausen.text import deck
from parlour.games.munchausen.text.deeds import quoted
from parlour.games.munchausen.text.titles import style
from parlour.games.munchausen.view import View

MOST_HONOURS = 4

# By what is counted, the rarest first.
_HONOURS = {
    "duel_ended": (msg("Terror of the Shrubbery"), msg("for winning the most duels")),
    "declined": (msg("Friend of the Innkeeper"), msg("for buying a round to escape a tale")),
    "ousted": (msg("Warden of the Long Way Round"), msg("for being paid to stop talking")),
    "insulted": (msg("Order of the Viper"), msg("for the most insults")),
    "interrupted": (msg("Order of the Raised Eyebrow"), msg("for the most interruptions")),
    "raised": (msg("Grand Cross of the Mule"), msg("for raising most often")),
    "conceded": (msg("Weathercock Royal"), msg("for giving way most often")),
    "toasted": (msg("Keeper of the Empty Glass"), msg("for drinking the most toasts")),
    "voted": (msg("Patron of the Arts"), msg("for spending the most on one tale")),
    "unpaid": (msg("Misunderstood Genius"), msg("for a whole tale that won no votes")),
}


class Noble(NamedTuple):
    seat: int
    name: str
    style: str
    subject: str
    line: str


class Honour(NamedTuple):
    seats: list[int]
    title: str
    citation: str


class Souvenir(NamedTuple):
    toast: str
    nobles: list[Noble]  # the richest tale first
    honours: list[Honour]


def souvenir(view: View, annotations: Annotations) -> Souvenir:
    winners = view.outcome.winners if view.outcome else ()
    subjects = {e.seat: deck.worded(e.subject) for e in view.log if isinstance(e, events.Begun)}
    lines = {seat: quoted(line) for seat, line in annotations.best_lines}
    styles = [style(character) for character in view.characters]
    nobles = [
        Noble(seat, view.players[seat], styles[seat], subjects.get(seat, ""), lines.get(seat, ""))
        for seat in sorted(range(len(styles)), key=lambda n: (n not in winners, -view.bounties[n]))
    ]
    return Souvenir(toast_to_winners(view), nobles, _honours(view) if view.outcome else [])


def toast_to_winners(view: View) -> str:
    winners = view.outcome.winners if view.outcome else ()
    return msg("To {names}!", names=named(view, winners)) if winners else msg("To absent tales!")


def _honours(view: View) -> list[Honour]:
    """Two may share one. Those that honour someone new come first."""
    counts = _counts(view)
    fresh: list[Honour] = []
    again: list[Honour] = []
    for deed, (title, reason) in _HONOURS.items():
        most = max(counts[deed].values(), default=0)
        seats = sorted(seat for seat, count in counts[deed].items() if count == most)
        if most and len(seats) <= 2:
            citation = msg("{names}, {reason}", names=named(view, seats), reason=reason)
            is_new = all(set(seats).isdisjoint(honour.seats) for honour in fresh)
            (fresh if is_new else again).append(Honour(seats, title, citation))
    return (fresh + again)[:MOST_HONOURS]


def _counts(view: View) -> dict[str, Counter[int]]:
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for event in view.log:
        match event:
            case events.TaleEnded(seat, ending="finished"):
                counts["unpaid"][seat] = int(not view.bounties[seat])
            case events.TaleEnded(seat, ending=ending):
                counts[ending][seat] = 1
            case events.Voted(seat, coins=coins):
                counts[event.type][seat] = coins
            case (
                events.DuelEnded(seat) | events.Insulted(seat) | events.Interrupted(seat)
                | events.Raised(seat) | events.Conceded(seat) | events.Toasted(seat)
            ):  # fmt: skip
                counts[event.type][seat] += 1
    return counts
