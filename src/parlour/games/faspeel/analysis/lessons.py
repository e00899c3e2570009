"""The one thing that a game of Faspeel has most to teach."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.core.messages import msg, sentences
from parlour.core.reviewing import percent, pupils
from parlour.games.faspeel.analysis.belief import forecasts
from parlour.games.faspeel.analysis.odds import stakes
from parlour.games.faspeel.analysis.sightings import Dossier
from parlour.games.faspeel.events import Bumped, Scored
from parlour.games.faspeel.view import View

FEWEST_TO_JUDGE = 3
"""Some code or other fits any two secrets."""

_COSTLY = 0.03  # in chance of winning
_READABLE = 0.75  # the share of a player's secrets that could be foreseen


class Round(NamedTuple):
    """A bump, and what came of it."""

    number: int
    bump: Bumped
    before: tuple[int, ...]
    scored: Scored | None  # None in a record that stops just before the toss


def rounds(view: View) -> list[Round]:
    bumps = [event for event in view.log if isinstance(event, Bumped)]
    awards = [event for event in view.log if isinstance(event, Scored)]
    scores, scored = [(0, 0), *(award.scores for award in awards)], [*awards, None]
    return [Round(at + 1, bump, scores[at], scored[at]) for at, bump in enumerate(bumps)]


def lesson(view: View, played: Sequence[Round], noted: Sequence[Dossier]) -> str:
    if view.options.mode == "cooperative":
        return _for_partners(played)
    seats = pupils(view.players)
    slips = [slip for seat in seats for slip in _slips(view, seat, played, noted[1 - seat])]
    if slips:
        return max(slips, key=lambda slip: slip[0])[1]
    for seat in seats:
        seen = noted[seat].sightings
        right = sum(chance > 0.5 for chance in forecasts(seen))
        if len(seen) >= FEWEST_TO_JUDGE and right >= _READABLE * len(seen):
            return msg(
                "A code that never changes is soon read: {right} of {name}’s {total} uncovered "
                "secrets could be foreseen. Keep to it while little is at stake, then break it.",
                right=right,
                name=view.players[seat],
                total=len(seen),
            )
    return msg(
        "Every bump uncovers a secret beside its message. Look for the pattern in those, and "
        "expect it to break when the score is close to the target."
    )


def _for_partners(played: Sequence[Round]) -> str:
    if missed := [each for each in played if not each.bump.matched]:
        return msg(
            "Partners gain together only by a match, and bump {number} was the first to miss. "
            "Keep to one plain code, and flip to your partner’s secret before you bump.",
            number=missed[0].number,
        )
    return msg("Every bump matched: one plain code, kept to, is all that partners need.")


def _slips(
    view: View, seat: int, played: Sequence[Round], rival: Dossier
) -> Iterator[tuple[float, str]]:
    """Each of a seat's bumps that the other face would clearly have bettered, with its cost."""
    own = [each for each in played if each.bump.seat == seat]
    for each, foreseen in zip(own, forecasts(rival.sightings), strict=True):
        match = foreseen if each.bump.matched else 1 - foreseen
        at_stake = stakes(view.options, each.before[seat], each.before[1 - seat])
        cost = at_stake.of_bumping(1 - match) - at_stake.of_bumping(match)
        if cost < _COSTLY:
            continue
        moment = {"number": each.number, "name": view.players[seat], "chance": percent(match)}
        if at_stake.bumps_to_match:
            slip = msg(
                "At bump {number} a match suited {name}, but the messages so far made its chance "
                "only {chance}.",
                **moment,
            )
        else:
            slip = msg(
                "At bump {number} a toss suited {name}, but the messages so far made the chance "
                "of a match {chance}.",
                **moment,
            )
        rule = msg("Before you bump, turn your coin for whichever suits you: a match or a toss.")
        yield cost, sentences(rule, slip)
