"""Faspeel's house bots. As partners, they all keep to the plain code and bump to match."""

from abc import abstractmethod
from random import Random
from typing import Any

from parlour.core.bots import HouseBot, RandomBot
from parlour.core.moves import Move
from parlour.games.faspeel.analysis.belief import believe
from parlour.games.faspeel.analysis.odds import stakes
from parlour.games.faspeel.analysis.sightings import (
    Dossier,
    Footing,
    Kind,
    Sighting,
    arrival,
    dossiers,
)
from parlour.games.faspeel.bots.guard import feared, stand_guard
from parlour.games.faspeel.bots.habits import Habit, Habits, habit
from parlour.games.faspeel.bots.plan import Choice, Plan
from parlour.games.faspeel.bots.scene import Scene, Voice, contrary, plain
from parlour.games.faspeel.moves import SETUPS, Bump, Flip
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
        self._earlier: tuple[tuple[Sighting, ...], tuple[Habit, ...]] = (), ()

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
            return scene.show_down(partners or scene.stakes.bumps_to_match)
        return scene.pursue(plain, to_match=True) if partners else self.compete(scene)

    def voice(self, view: View) -> Voice:
        return plain

    @abstractmethod
    def compete(self, scene: Scene) -> Move: ...

    def _recall(self, view: View, rival: Dossier) -> tuple[tuple[Sighting, ...], tuple[Habit, ...]]:
        sightings, habits = self._earlier
        if view.options.mode == "competitive":  # a partner's turns say nothing of a rival's
            habits += tuple(habit(turn, view.options) for turn in rival.turns[-self.TURNS_KEPT :])
        return (*sightings, *rival.sightings)[-self.SIGHTINGS_KEPT :], habits[-self.TURNS_KEPT :]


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
    Against one who gives nothing away it stands guard, and will take a draw over a losing bump.
    """

    WARY = True
    HORIZON = 6
    GOOD_NAME = 0.02  # in chance of winning, with the whole game still to come
    WHIM = 0.02

    def compete(self, scene: Scene) -> Move:
        if rival := feared(scene):
            return stand_guard(scene, rival)
        worth = {
            (choice, honest): chance
            for honest in (True, False)
            for choice, chance in self._choices(scene, honest).items()
        }
        choice, honest = max(worth, key=worth.__getitem__)
        if choice in ("expose", "shield"):
            return scene.lay(plain if honest else contrary, exposed=choice == "expose")
        return scene.step() if choice == "move" else Flip() if choice == "flip" else Bump()

    def _choices(self, scene: Scene, honest: bool) -> dict[Choice, float]:
        """The worth of each choice that leaves our cover `honest`, or leaves it lying."""
        plan = self._plan(scene, honest)
        if scene.view.phase == "rearrange":
            worth = plan.rearrangements(scene.aimed)
        else:
            worth = plan.choices(scene.footing, scene.exposed, scene.aimed)
        if honest != (scene.own.cover == scene.own.secret):
            worth = {
                choice: worth[choice] for choice in worth if choice in ("expose", "shield", "bump")
            }
        price = 0 if honest else self._price_of_a_lie(scene.view)
        # A bump of ours leaves our secret covered, so it costs no trust.
        return {choice: worth[choice] - price * (choice != "bump") for choice in worth}

    def _plan(self, scene: Scene, honest: bool) -> Plan:
        options, habits = scene.view.options, scene.habits
        they_seek_a_match = stakes(options, *scene.scores[::-1]).bumps_to_match

        def odds(footing: Footing, after: Kind, exposed: bool) -> list[float]:
            looks_exposed = exposed == honest
            return habits.odds(footing, after, content=looks_exposed == they_seek_a_match)

        turns = min(self.HORIZON, scene.patience // 2)
        at_stake = stakes(options, *scene.scores, "lurking" if habits.lurking else "careless")
        return Plan(at_stake, scene.insight, odds, arrival(options), turns)

    def _price_of_a_lie(self, view: View) -> float:
        """Drawn afresh after each bump, and sometimes below nothing, so it can't be foretold."""
        to_come = 1 - max(view.scores) / view.options.target
        return self.dice(view, view.scores).gauss(self.GOOD_NAME * to_come, self.WHIM)


LEVELS: dict[str, type[HouseBot[Any]]] = {
    "random": RandomBot,
    "easy": Easy,
    "normal": Normal,
    "hard": Hard,
}
