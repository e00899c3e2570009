"""Lines for people to say aloud. They fit any tale."""

from parlour.core.messages import msg
from parlour.games.munchausen.view import View

WAGER = msg("But, Baron, I’ll wager that…")
TOAST = msg("To a tale that nobody could have made up!")
CHALLENGE = msg("The garden, at once. Bring a friend to carry you in.")
INSULTS = {
    "veracity": (msg("Insult their honesty"), msg("I have had more truth from a horse dealer.")),
    "rank": (msg("Insult their rank"), msg("Was it not you who took my coat?")),
    "parentage": (msg("Insult their parentage"), msg("Your family tree is a hedge.")),
}
_PROMPTS = (
    msg("Come, Baron, no false modesty. Tell the company…"),
    msg("All Vienna talks of nothing else, Baron. Do tell us…"),
    msg("I have heard three versions, Baron, and believe none. Tell us…"),
)
_RETORTS = (
    msg("Nonsense! You have been at the sherry."),
    msg("I was there, and you were under the table."),
    msg("My horse knows more about it than you."),
    msg("Your memory is as false as your hair."),
    msg("I have had better arguments from a turnip."),
)
_VOWS = (
    msg("Every word is true, or may my wig catch fire."),
    msg("So it happened, and I will fight anyone who was there."),
    msg("If I have added one syllable, may I never dine again."),
)


def prompt(view: View) -> str:
    return _PROMPTS[len(view.told) % len(_PROMPTS)]


def retort(view: View) -> str:
    """An insult to go with a raise."""
    turn = len(view.told) + view.stake + (view.wager.seat if view.wager else 0)
    return _RETORTS[turn % len(_RETORTS)]


def vow(view: View) -> str:
    return _VOWS[len(view.told) % len(_VOWS)]
