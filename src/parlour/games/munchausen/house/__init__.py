"""The house storytellers."""

from random import Random

from parlour.games.munchausen.view import View


def suggest(view: View, dice: Random) -> str:
    """For someone who is stuck: the teller's next passage, or a listener's wager."""
    telling = view.tale is not None and view.tale.teller == view.seat
    return "I set out at dawn." if telling else "I’ll wager that it rained."
