"""Faspeel's house bots. As partners, they all keep to the plain code and bump to match."""

from abc import abstractmethod
from random import Random

from parlour.core.bots import HouseBot, RandomBot
from parlour.core.moves import Move
from parlour.core.parts import Level
from parlour.games.faspeel.analysis.belief import SELF_SERVING, believe
from parlour.games.faspeel.analysis.odds import Rival, Stakes, stakes
from parlour.games.faspeel.analysis.sightings import Dossier, Sighting, TurnTaken, dossiers
from parlour.games.faspeel.bots.plan import weigh
from parlour.games.faspeel.bots.scene import Habits, Scene, Voice, contrary, plain
from parlour.games.faspeel.moves import CHANGES, SETUPS, Bump, Flip
from parlour.games.faspeel.state import quiet_limit
from parlour.games.faspeel.view import View

LOOK_BACK = 1500
"""Events. It bounds the cost of a decision, however long the game."""


class Player(HouseBot[View]):
    """Reads the other player's code from the latest sightings, in this game and earlier ones."""

    SIGHTINGS_KEPT = 40
    TURNS_KEPT = 100
    WARY = False  # of a rival who keeps laying their secret again

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self._earlier: tuple[tuple[Sighting, ...], tuple[TurnTaken, ...]] = (), ()

    def remember(self, view: View) -> None:
        if view.seat is not None and (noted := dossiers(view, LOOK_BACK)):
            self._earlier = self._recall(view, noted[1 - view.seat])

    def decide(self, view: View, dice: Random) -> Move:
        if view.phase == "setup":
            return dice.choice([*filter(self.voice(view), SETUPS)])
        (seat,) = view.waiting_on
        rival = dossiers(view, LOOK_BACK)[1 - seat]
        sightings, turns = self._recall(view, rival)
        habits = Habits(turns)
        belief = believe(sightings, suspicious=self.WARY and habits.watchful)
        guess, partners = belief.guess(rival.signs), view.options.mode == "cooperative"
        if partners and all(secret == signs.cover for signs, secret in sightings):
            guess = rival.signs.cover  # a partner is taken at their word, whatever else would fit
        scene = Scene(view, seat, guess, belief.chance(rival.signs, guess), habits, dice)
        if view.quiet_turns == view.options.showdown:
            amiss = not scene.aimed if partners else self.flips_first(scene, rival)
            return Flip() if amiss and view.legal_moves.of("flip") else Bump()
        return scene.pursue(plain, to_match=True) if partners else self.compete(scene)

    def voice(self, view: View) -> Voice:
        return plain

    def flips_first(self, scene: Scene, rival: Dossier) -> bool:
        """At a showdown."""
        return scene.aimed != scene.stakes.bumps_to_match

    @abstractmethod
    def compete(self, scene: Scene) -> Move: ...

    def _recall(
        self, view: View, rival: Dossier
    ) -> tuple[tuple[Sighting, ...], tuple[TurnTaken, ...]]:
        sightings, turns = self._earlier
        if view.options.mode == "competitive":  # a partner's turns say nothing of a rival's
            turns += tuple(rival.turns)
        return (*sightings, *rival.sightings)[-self.SIGHTINGS_KEPT :], turns[-self.TURNS_KEPT :]


class Easy(Player):
    """A beginner. It never lies, trusts a single sighting, and often fails to notice a flip.

    It knows that a match suits the leader, and that bumping is risky near the end.
    """

    SIGHTINGS_KEPT = 1
    ATTENTION = 0.3

    def compete(self, scene: Scene) -> Move:
        (own, other), options = scene.scores, scene.view.options
        ahead, wary = own > other, other + options.bumped_points >= options.target
        if (ahead or wary) and scene.patience > 0:
            return scene.lure(plain, ahead, self.ATTENTION)
        return scene.pursue(plain, to_match=ahead, exposed=ahead)


class Normal(Player):
    """Reads codes and plays the score. Its own code holds until half-way, so it can be cracked."""

    ATTENTION = 0.4
    WORTH_A_WAIT = 0.05
    VOICES: tuple[Voice, ...] = (
        plain,
        contrary,
        lambda laid: laid.side == laid.secret,
        lambda laid: laid.side != laid.secret,
        lambda laid: (laid.cover == laid.side) == (laid.secret == "heads"),
    )

    def voice(self, view: View) -> Voice:
        if view.options.mode == "cooperative":
            return plain
        half = 2 * max(view.scores) // view.options.target
        return self.dice(view, f"code {half}").choice(self.VOICES)

    def compete(self, scene: Scene) -> Move:
        at_stake, voice = scene.stakes, self.voice(scene.view)
        to_match, exposed = at_stake.bumps_to_match, at_stake.lays_to_match
        bumping = at_stake.of_bumping(scene.insight if to_match else 1 - scene.insight)
        if at_stake.of_being_bumped(exposed) > bumping + self.WORTH_A_WAIT and scene.patience > 0:
            return scene.lure(voice, exposed, self.ATTENTION)
        return scene.pursue(voice, to_match, exposed)


class Hard(Player):
    """Plans against the rival's habits. Its cover tells the truth until a lie is worth its price.

    It learns whether the rival believes that cover, so it lies most to those who trust it most.
    At a showdown, where a reason could be read, it tosses a coin.
    """

    WARY = True
    GOOD_NAME = 0.15  # how much likelier a lie must be to draw a bump, with the game still to come
    TRUST = 0.1  # the chance of winning that we would pay to stay believed
    DEADLOCK = 100  # quiet turns, after which we end a game that nothing else would

    def compete(self, scene: Scene) -> Move:
        view, at_stake = scene.view, self._stakes(scene)
        if view.phase == "rearrange":
            return self._lay(scene, at_stake)
        if view.quiet_turns >= self.DEADLOCK and not quiet_limit(view.options):
            return scene.pursue(plain, at_stake.bumps_to_match)
        worth = weigh(scene, at_stake)
        choice = max(worth, key=worth.__getitem__)
        if choice == "bump":
            return Bump()
        if view.quiet_turns + 1 == view.options.showdown:
            return scene.dice.choice(CHANGES)
        if choice == "change":
            return self._lay(scene, at_stake)
        return scene.step() if choice == "move" else Flip()

    def flips_first(self, scene: Scene, rival: Dossier) -> bool:
        """By the toss of a coin, which is weighted only as far as the evidence is sure."""
        guess, trust = scene.guess, scene.insight
        if scene.habits.watchful:  # they may lay for a showdown as they lay for nothing else
            served = [SELF_SERVING.says(signs) == secret for signs, secret in rival.showdowns]
            guess, lean = SELF_SERVING.says(rival.signs), 0.5 - 0.5 ** (len(served) + 1)
            trust = 0.5 + lean * (all(served) - (not any(served)))
        matching = (scene.own.show == guess) == (scene.dice.random() < trust)
        return matching != self._stakes(scene).bumps_to_match

    def _stakes(self, scene: Scene) -> Stakes:
        rival: Rival = "watchful" if scene.habits.watchful else "careless"
        return stakes(scene.view.options, *scene.scores, rival)

    def _lay(self, scene: Scene, at_stake: Stakes) -> Move:
        """A secret that suits us, under whichever cover is likelier to draw a bump."""
        (own, other), eagerness = scene.scores, scene.habits.eagerness
        exposed = at_stake.lays_to_match
        truth_tempts = exposed == (other > own)
        gain = eagerness(not truth_tempts, scene.dice) - eagerness(truth_tempts, scene.dice)
        price = self.GOOD_NAME * (1 - max(own, other) / scene.view.options.target)
        if scene.habits.credulous and abs(at_stake.matched - at_stake.bumped) < self.TRUST:
            return scene.lay(plain, not exposed)
        return scene.lay(contrary if gain > price else plain, exposed)


LEVELS: dict[str, Level[View]] = {"random": RandomBot, "easy": Easy, "normal": Normal, "hard": Hard}
