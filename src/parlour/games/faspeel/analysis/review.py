"""What really happened in a game of Faspeel: every bump, and what it said of each code."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from math import comb
from typing import NamedTuple, cast

from parlour.core.document import (
    Bar,
    BarChart,
    Block,
    Document,
    Grid,
    Heading,
    LineChart,
    Paragraph,
    Series,
)
from parlour.core.messages import listed
from parlour.core.phrases import counted
from parlour.core.referee import Referee
from parlour.games.faspeel.analysis.belief import believe, forecasts, given_away, spells
from parlour.games.faspeel.analysis.codes import Code
from parlour.games.faspeel.analysis.sightings import Sighting, dossiers
from parlour.games.faspeel.events import Bumped, Scored
from parlour.games.faspeel.text import wording
from parlour.games.faspeel.view import View

FEWEST_TO_JUDGE = 3
"""Some code or other fits any two secrets."""

_CONFIDENCE = ((0.95, "Almost surely"), (0.75, "Probably"), (0.5, "Perhaps"))
_THEORIES_SHOWN = 3


class _Bump(NamedTuple):
    number: int
    event: Bumped
    scored: Scored | None  # None in a record that stops just before the toss


def review(referee: Referee, advised: Container[tuple[int, int]] = ()) -> Document:
    """It goes by a watcher's view, so it shows no secret that a bump did not."""
    view = cast(View, referee.view(None))
    bumps = _bumps(view)
    blocks: list[Block] = [Paragraph(_summary(view, bumps))]
    if bumps:
        blocks += [_score_chart(view, bumps), Heading("The bumps"), _table(view, bumps)]
        for seat, dossier in enumerate(dossiers(view)):
            numbers = [bump.number for bump in bumps if bump.event.seat != seat]
            blocks += _code(view.players[seat], dossier.sightings, numbers)
    together = " with " if view.options.mode == "cooperative" else " against "
    return Document("Faspeel: the review", together.join(view.players), tuple(blocks))


def _bumps(view: View) -> list[_Bump]:
    events = [event for event in view.log if isinstance(event, Bumped)]
    awards = (event for event in view.log if isinstance(event, Scored))
    return [_Bump(number, event, next(awards, None)) for number, event in enumerate(events, 1)]


def _summary(view: View, bumps: list[_Bump]) -> str:
    ending = wording.status(view) if view.outcome else "The record stops before the end."
    if not bumps:
        return f"{ending} Nobody bumped, so no secret was put to the test."
    scores = listed(
        f"{name} {score}" for name, score in zip(view.players, view.scores, strict=True)
    )
    matched = sum(bump.event.matched for bump in bumps)
    return (
        f"{ending} The score was {scores}, after {counted(len(bumps), 'bump')}; {matched} matched."
    )


def _score_chart(view: View, bumps: list[_Bump]) -> LineChart:
    scores = [(0, 0), *(bump.scored.scores for bump in bumps if bump.scored)]
    series = tuple(
        Series(name, tuple(enumerate(pair[seat] for pair in scores)))
        for seat, name in enumerate(view.players)
    )
    return LineChart(f"The race to {view.options.target}", "Bump", "Points", series)


def _table(view: View, bumps: list[_Bump]) -> Grid:
    rows = tuple(
        (
            str(number),
            view.players[event.seat],
            event.show,
            event.found.cover,
            event.found.side,
            str(event.found.secret),
            _result(view, event, scored),
            "{}–{}".format(*scored.scores) if scored else "",
        )
        for number, event, scored in bumps
    )
    columns = ("Bump", "Bumper", "Showing", "Cover", "Side", "Secret", "Result", "Score")
    return Grid("The bumper’s show, against the other player’s message and secret", columns, rows)


def _result(view: View, event: Bumped, scored: Scored | None) -> str:
    if scored is None:
        return "no match, and no toss yet"
    gain = max(scored.gains)
    if event.matched:
        return f"match: {gain} each"
    return f"no match: {gain} to {view.players[scored.gains.index(gain)]}"


def _code(name: str, sightings: list[Sighting], numbers: list[int]) -> Iterator[Block]:
    """`numbers` are those of the bumps that made the sightings."""
    yield Heading(f"{name}’s code", f"from {counted(len(sightings), 'secret')} uncovered")
    if len(sightings) < FEWEST_TO_JUDGE:
        yield Paragraph("That is too few to tell a code from chance, or what it gave away.")
        return
    stretches = spells(sightings)
    for earlier, later in pairwise(stretches):
        between = f"between bumps {numbers[earlier[-1]]} and {numbers[later[0]]}"
        yield Paragraph(f"{name} seems to have switched codes, most likely {between}.")
    for spell in stretches:
        seen = tuple(sightings[spell.start : spell.stop])
        span = f"bumps {numbers[spell[0]]} to {numbers[spell[-1]]}"
        ranking = believe(seen, switch=0).ranking()
        lead = f"{span.capitalize()}. " if len(stretches) > 1 else ""
        yield Paragraph(lead + _verdict(seen, *ranking[0]))
        yield _theories(f"What might explain {name}’s secrets in {span}", ranking)
    yield Paragraph(_leak(sightings))


def _verdict(seen: Sequence[Sighting], code: Code | None, chance: float) -> str:
    surely = next((words for least, words in _CONFIDENCE if chance >= least), None)
    if surely is None:
        return "No one explanation stands out from so few bumps."
    if code is None:
        return f"{surely} the secret followed no steady code."
    fits = sum(code.says(signs) == secret for signs, secret in seen)
    return f"{surely} the secret was {code.words}. That fits {fits} of the {len(seen)}."


def _theories(caption: str, ranking: list[tuple[Code | None, float]]) -> BarChart:
    bars = [
        Bar(code.words.capitalize() if code else "No steady code", round(100 * chance))
        for code, chance in ranking[:_THEORIES_SHOWN]
        if chance >= 0.01
    ]
    # A finite game never makes a theory certain, and rounding should not either.
    bars[0] = Bar(bars[0].name, min(bars[0].value, 99))
    bars.append(Bar("Something else", max(100 - sum(bar.value for bar in bars), 0)))
    return BarChart(caption, "Chance, per cent", tuple(bars))


def _leak(sightings: Sequence[Sighting]) -> str:
    count = len(sightings)
    right = sum(chance > 0.5 for chance in forecasts(sightings))
    luck = sum(comb(count, lucky) for lucky in range(right, count + 1)) / 2**count
    how_often = "under 1%" if luck < 0.01 else "over 99%" if luck > 0.99 else f"{luck:.0%}"
    return (
        f"A reader who learnt as the game went on would have foreseen {right} of the {count} "
        f"secrets; tossing a coin does at least as well {how_often} of the time. To that reader "
        f"the coins in view gave away about {round(given_away(sightings), 1):.0%} of each secret."
    )
