"""The house storytellers. docs/storytellers.md says how they work."""

from random import Random

from parlour.games.munchausen.bots import listening, telling
from parlour.games.munchausen.bots.hearing import hear
from parlour.games.munchausen.bots.plots import plan
from parlour.games.munchausen.bots.things import Thing
from parlour.games.munchausen.view import View


def suggest(view: View, dice: Random) -> str:
    """For someone who is stuck: the teller's next passage, or a listener's wager.

    It is empty when there is no tale that this seat knows of.
    """
    if view.tale is None or view.tale.subject is None:
        return ""
    evening = hear(view)
    if view.tale.teller == view.seat:
        return telling.next_passage(evening, plan(evening, dice), telling.LONGEST_TALE, dice)
    # Every noble has a horse, whether or not it has come up.
    wager = listening.wager(evening, dice) or listening.wager_on(Thing("your horse"), evening, dice)
    return wager.text or ""
