"""Looks ahead to the next bump, against a rival who keeps to the habits seen so far.

Three things bear on that bump: the footing; whether we are `safe`, with our secret laid as suits
us against their show; and whether we are `aimed`, with our show the same as our guess at theirs.
"""

from functools import cache
from itertools import product
from statistics import fmean

from parlour.games.faspeel.analysis.odds import DRAW, Stakes
from parlour.games.faspeel.analysis.sightings import Footing, Kind, next_footing
from parlour.games.faspeel.bots.scene import Scene
from parlour.games.faspeel.state import has_showdown, quiet_limit

_HORIZON = 20  # turns, counting both players'
_PATIENCE = 40  # quiet turns
_DELAY = 0.0005  # what a turn costs, so that nobody is kept waiting for a crumb
_EVEN = 0.02  # a loss too small to hold up a game for


def weigh(scene: Scene, at_stake: Stakes) -> dict[Kind, float]:
    """Our chance of winning after each kind of turn, by backward induction."""
    options, watchful, (own, other) = scene.view.options, scene.habits.watchful, scene.scores
    showdown, limit = has_showdown(options), quiet_limit(options)
    left = limit - scene.view.quiet_turns if limit else _PATIENCE
    # We hold out for a draw only off a level score, and if one more bump could cost us the game.
    at_risk = watchful or other + options.bumped_points >= options.target
    may_draw = at_risk and own != other
    # We outwait the other levels, but press a lead at once over one who will not slip.
    in_time = scene.view.quiet_turns < min(_PATIENCE, left)
    unhurried = showdown or (in_time and not (watchful and own > other))
    turns = min(left, _HORIZON + left % 2 if unhurried else 2)
    # Before settling for a draw we flip, to see whether they are as watchful as they have seemed.
    probe = _DELAY if watchful and own < other and not showdown else 0
    # A watchful rival makes whatever we cannot read go against us.
    unread = min if watchful else fmean
    # A few sightings fit some code or other by luck, so a mere hunch counts for little.
    sure, ways = (2 * scene.insight - 1) ** 3, (at_stake.bumping, at_stake.match)
    bumping = [sure * way + (1 - sure) * unread(ways) for way in ways]  # by `aimed`
    bumped = sorted((at_stake.matched, at_stake.bumped))  # by `safe`

    def at_last(ours: Footing | None, aimed: bool) -> float:
        """If nobody has bumped when time is up: on that footing, or else on their turn."""
        if showdown:
            return at_stake.of_showdown(forced=ours is not None)
        return max(DRAW * may_draw, bumping[aimed] * (ours == "near")) - _EVEN

    @cache
    def prospect(ours: Footing, kind: Kind) -> tuple[bool, Footing, Footing, list[float]]:
        """After a turn of ours: if they may bump, where staying and moving leave us, and odds."""
        theirs = next_footing(ours, kind, options)
        stay, step = (next_footing(theirs, reply, options) for reply in ("flip", "move"))
        return theirs == "near", stay, step, scene.habits.odds(theirs, kind, ahead=other > own)

    def after(ours: Footing, kind: Kind, safe: bool, aimed: bool) -> float:
        may_bump, stay, step, (move, flip, change, bump) = prospect(ours, kind)
        expected = (
            move * later[step, safe, aimed]
            + flip * later[stay, not safe, aimed]
            + change * unread((later[stay, safe, False], later[stay, safe, True]))
            + bump * bumped[safe]
        ) - _DELAY
        # A watchful rival would not let a slip go by.
        return min(expected, bumped[safe]) if watchful and may_bump and not safe else expected

    def choices(footing: Footing, safe: bool, aimed: bool, last: bool) -> dict[Kind, float]:
        worth: dict[Kind, float] = {"bump": bumping[aimed]} if footing == "near" else {}
        if last:
            return worth | {"change": at_last(None, aimed)}
        if footing == "away" or showdown or not may_draw:  # we never run away for a draw
            worth["move"] = after(footing, "move", safe, aimed)
        worth["change"] = after(footing, "change", True, aimed)
        worth["flip"] = after(footing, "flip", safe, not aimed) + probe
        return worth

    footings: set[Footing] = {"away", "near", next_footing("away", "move", options)}
    positions = list(product(footings, (False, True), (False, True)))
    later = {at: at_last(at[0], at[2]) for at in positions}
    for to_go in range(2 - turns % 2, turns, 2):
        later = {at: max(choices(*at, last=to_go == 1).values()) for at in positions}
    safe = scene.exposed == at_stake.lays_to_match
    return choices(scene.footing, safe, scene.aimed, last=turns == 1)
