"""Words for a person who is stuck."""

from random import Random

from parlour.games.munchausen.bots import listening, telling
from parlour.games.munchausen.bots.hearing import hear
from parlour.games.munchausen.bots.phrasing import paragraphs
from parlour.games.munchausen.bots.plots import plan
from parlour.games.munchausen.view import View


def suggest(view: View, dice: Random) -> str:
    """The teller's next passage, or a listener's wager.

    A teller who speaks aloud gets a whole plot, as the house cannot know how far they have got.
    It is empty when there is no tale that this seat knows of.
    """
    if view.tale is None or view.tale.subject is None:
        return ""
    evening = hear(view)
    if view.tale.teller != view.seat:
        wager = listening.wager(evening, dice) or listening.wager_blind(evening, dice)
        return wager.text or ""
    planned = plan(evening, dice)
    if view.options.telling == "spoken" and not evening.tale.passages:
        return paragraphs(*planned.passages)
    return telling.next_passage(evening, planned, telling.LONGEST_TALE, dice)
