"""Lines that fit any tale: to say aloud, to wager, or to nudge a teller who is stuck.

A move carries the English, and each reader sees theirs.
"""

import re
import tomllib
from importlib.resources import files
from random import sample

from parlour.core.messages import msg, msg_in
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

_CARDS = tomllib.loads((files(__package__) / "cards.toml").read_text("utf-8"))
# The catalogues take these from here, since there is no call to extract them from.
NUDGES = [msg_in("card", nudge) for nudge in _CARDS["nudges"]]
WAGERS: dict[str, list[str]] = {
    msg_in("card", card["text"]): [" ".join(card[part].split()) for part in ("answer", "echo")]
    for card in _CARDS["wagers"]
}

# Whether a wager says that the teller died, which is what `not_killed` answers.
# The page tests it in JavaScript too, so it keeps to the syntax that both languages share.
OF_DEATH = re.compile(
    r"(?:\byou (?:(?:would|must|surely|then|have|had|never|not|could(?:n['’]t)?) ){0,3}"
    r"(?:died?|perish(?:ed)?|drown(?:ed)?)"
    r"|\byou (?:never|could(?:n['’]t| not| never) have) survived"
    r"|\b(?:you(?:['’]re| (?:\w+ )?(?:were|are|got|have been|be))|were(?:n['’]t)? you)"
    r" (?:not |surely )?(?:killed|dead|slain|drowned)|\b(?:killed|slew) you)"
    r"(?= *(?:[.,!?]|$)| (?:by|there|then|instantly|outright|on the spot|in the (?:attempt|fall)))"
    r"|\b(?:vous (?:êtes|étiez|seriez)|tu (?:es|étais|serais)) (?:mort|noyé|tué)"
    r"|\b(?:du (?:bist|warst|wärst)|ihr (?:seid|wart)) (?:doch )?(?:tot|gestorben)\b"
    r"|あなたは(?:死ん|死に|殺され)",
    re.IGNORECASE,
)


def prompt(view: View) -> str:
    return _PROMPTS[len(view.told) % len(_PROMPTS)]


def retort(view: View) -> str:
    """An insult to go with a raise."""
    turn = len(view.told) + view.stake + (view.wager.seat if view.wager else 0)
    return _RETORTS[turn % len(_RETORTS)]


def vow(view: View) -> str:
    return _VOWS[len(view.told) % len(_VOWS)]


def deal(count: int) -> list[str]:
    return sample(list(WAGERS), count)
