"""Safe play, against a rival who cannot be counted on to slip.

Whoever is bumped has had a turn since the bumper's last flip, so a player who minds their secret
decides how each bump on it goes. Against such a player the leader does well to bump, and the
one who trails does better to wait. Nothing here ever steps away.
"""

from parlour.core.moves import Move
from parlour.games.faspeel.analysis.odds import DRAW, Rival, stakes
from parlour.games.faspeel.bots.scene import Scene, contrary, plain
from parlour.games.faspeel.moves import Bump, Flip

_FEINTS = 6  # quiet turns for which we flip in hope of a lapse, if we have yet to see one
_DEADLOCK = 100  # quiet turns, in a game that no stalemate will end
_WORTH_A_WAIT = 0.02
_EVEN = 0.005  # a loss too small to hold up a game for


def feared(scene: Scene) -> Rival | None:
    """The kind of rival to guard against, or None while there is time to outplay them."""
    habits = scene.habits
    if scene.level and (habits.methodical or habits.fleeing):
        # Matches keep a level score level, whereas a lead over one who runs is only a draw.
        return "elusive"
    if habits.watchful:
        return "watchful"
    if habits.passive:
        return "passive"
    return None if scene.patience > 0 else "watchful"


def stand_guard(scene: Scene, rival: Rival) -> Move:
    """Minds our own secret, flips to test theirs, and bumps only if that is as good as a draw."""
    view, habits = scene.view, scene.habits
    at_stake = stakes(view.options, *scene.scores, rival)
    # Against anyone else, of two secrets that are about as safe, one may also win.
    exposed = (
        at_stake.match >= at_stake.bumped if rival == "elusive" else scene.stakes.lays_to_match
    )
    mend = scene.lay(scene.dice.choice((plain, contrary)), exposed)
    if view.phase == "rearrange":
        return mend
    enough = _least_worth_taking(scene, rival)
    feinting = scene.patience > 0 and (habits.lapsing or view.quiet_turns < _FEINTS)
    safe = scene.exposed == exposed
    if view.near:
        ripe = scene.aimed == at_stake.bumps_to_match or not feinting
        worthwhile = at_stake.of_bumping(scene.chance_of_match) >= enough
        if scene.footing == "near" and ripe and worthwhile and not _better_to_wait(scene, exposed):
            return Bump()
        return Flip() if safe else mend
    sounding = rival == "elusive" and view.quiet_turns < 2
    if sounding or at_stake.of_being_bumped(exposed) < enough:
        return Flip()
    hurried = not feinting and at_stake.of_being_bumped(not exposed) >= enough
    return scene.step() if safe or hurried else mend


def _better_to_wait(scene: Scene, exposed: bool) -> bool:
    """A careless rival may yet make the bump, and spare us a blind one."""
    habits, view, at_stake = scene.habits, scene.view, scene.stakes
    in_time = view.quiet_turns < min(_DEADLOCK, view.options.stalemate or _DEADLOCK) // 2
    gain = at_stake.of_being_bumped(exposed) - at_stake.of_bumping(scene.chance_of_match)
    return in_time and habits.bumping and not habits.watchful and gain > _WORTH_A_WAIT


def _least_worth_taking(scene: Scene, rival: Rival) -> float:
    if scene.view.options.stalemate is None and scene.view.quiet_turns >= _DEADLOCK:
        return 0
    # When level with someone who plays to win, a stand-off would spoil the game.
    if scene.level and scene.habits.bumping and rival != "elusive":
        return 0
    return DRAW - _EVEN
