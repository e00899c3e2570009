"""Words for a person who is stuck."""

from random import Random

from parlour.games.munchausen.bots import listening
from parlour.games.munchausen.bots.hearing import hear
from parlour.games.munchausen.bots.phrasing import paragraphs
from parlour.games.munchausen.bots.plots import plan
from parlour.games.munchausen.bots.telling import next_passage
from parlour.games.munchausen.view import View


def suggest(view: View, dice: Random) -> str:
    """The teller's next passage, or a listener's wager; nothing while the subject is a secret.

    A teller who speaks aloud gets a whole plot, as the house cannot know how far they have got.
    """
    if view.tale is None or view.tale.subject is None:
        return ""
    evening = hear(view)
    if view.tale.teller != view.seat:
        return listening.wager(evening, dice).text or ""
    planned = plan(evening, dice)
    if view.options.telling == "spoken" and not evening.tale.passages:
        return paragraphs(*planned.passages)
    return next_passage(evening, planned, dice)
