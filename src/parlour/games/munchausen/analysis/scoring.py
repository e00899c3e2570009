"""The arena's scores for Baron Munchausen: wagers and votes. Nothing here judges the words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from parlour.core import parts
from parlour.core.parts import Case, Deed, Measure
from parlour.games.munchausen import events
from parlour.games.munchausen.state import State
from parlour.games.munchausen.view import View

_MEASURES = {
    "wagers_drawn": Measure(
        "Wagers drawn",
        "The wagers and objections that each of this player’s tales drew from its listeners.",
        form=".2f",
        span=(0, 6),
    ),
    "wagers_built_in": Measure(
        "Built in",
        "The share of those that the teller conceded and then followed with a passage. "
        "Whether the passage does the point justice is for the reader.",
    ),
    "wagers_won": Measure(
        "Wagers won",
        "The share of wagers, as teller or interrupter, in which the other gave way, was brushed "
        "aside or lost the duel. It is the one who gives way who takes the stake.",
    ),
    "votes": Measure(
        "Votes",
        "The share of the votes of rival classes and models that went to this player.",
    ),
    "house_votes": Measure(
        "House votes",
        "The same for house bots’ votes. They follow a heuristic, and are no judge of a tale.",
    ),
}


class Scoring(parts.Scoring[State, object, View, object]):
    def measures(self, options: object) -> Mapping[str, Measure]:
        return _MEASURES

    def score(self, state: State, view: View, log: Sequence[Deed]) -> Iterator[Case]:
        tales = _tales(log)
        # A tale that a stand-in told part of earns that model nothing.
        stood_in = {tale.teller for tale in tales if tale.stood_in}
        for tale in tales:
            if not tale.stood_in:
                yield tale.teller, "wagers_drawn", tale.drawn, 1
                for wager in range(tale.drawn):
                    yield tale.teller, "wagers_built_in", wager < tale.built_in, 1
        yield from _wagers(log)
        for event, author, _ in log:
            if isinstance(event, events.Voted) and author != "fallback":
                measure = "votes" if author == "own" else "house_votes"
                for seat in set(range(len(view.players))) - stood_in - {event.seat}:
                    yield seat, measure, seat == event.target, 1


@dataclass
class _Tale:
    teller: int
    drawn: int = 0
    conceded: int = 0
    built_in: int = 0
    stood_in: bool = False


def _tales(log: Sequence[Deed]) -> list[_Tale]:
    tales: list[_Tale] = []
    for event, author, _ in log:
        match event:
            case events.Begun(seat):
                tales.append(_Tale(seat))
            case events.Interrupted():
                tales[-1].drawn += 1
            case events.Conceded(by_teller=True):
                tales[-1].conceded += 1
            case events.Narrated():
                tales[-1].built_in = tales[-1].conceded
                tales[-1].stood_in |= author == "fallback"
    return tales


def _wagers(log: Sequence[Deed]) -> Iterator[Case]:
    teller = 0
    parties: set[int] = set()  # to the open wager, less any for whom a stand-in has moved in it
    for event, author, _ in log:
        if isinstance(event, events.Begun):
            teller = event.seat
        elif isinstance(event, events.Interrupted):
            parties = {teller, event.seat}
        if author == "fallback":
            parties.discard(getattr(event, "seat", -1))
        match event:
            case (
                events.Conceded(seat=loser)
                | events.Survived(interrupter=loser)
                | events.DuelEnded(loser=loser)
            ):
                yield from ((seat, "wagers_won", seat != loser, 1) for seat in sorted(parties))
                parties = set()
