"""Every reason that Baron Munchausen gives for refusing a move."""

RETIRED = "You have retired from the game."
NOT_YOURS = "It is not for you to do that now."
TELLER_ONLY = "Only the teller may do that."
LISTENER_ONLY = "Only a listener may do that."
NO_COIN = "That needs a coin, and your purse is empty."
ONE_COMPANION = "A tale may have only one companion."
TOASTED = "You have already toasted; wait for the next passage."
NO_PASSAGE = "A written tale cannot end before its first passage."
POINT_OWED = "The conceded point must be built into a passage before the tale can end."
NO_WAGER_TEXT = "In a written game you must say what you wager or object."
HAS_COINS = "You may stand firm only with an empty purse."
FIRST_REPLY_ONLY = "That can only be the teller’s first reply."
NOT_IN_COMPANY = "That seat is not in the company."
ONESELF = "You cannot quarrel with yourself."
PARTIES_ONLY = "During a wager only its two parties may quarrel."
INSULT_STANDS = "Your last insult to them still stands."
APOLOGY_STANDS = "They have apologised, so you need a fresh insult to challenge them again."
DUELLIST_ONLY = "Only a duellist may do that."
TOO_LATE_TO_ARM = "You may arm only once, before your first hand."
OWN_TALE = "You cannot vote for your own tale."
NOT_CANDIDATE = "You can vote only for one of the company whose tale was finished or cut short."

DONE_ALREADY = {
    "introductions": "You have already introduced yourself.",
    "motion": "You have no say left in this motion.",
    "duel": "Your hand is in; wait for your opponent’s.",
}
WRONG_PHASE = {
    "introductions": "Not yet: the company is still introducing itself.",
    "prompting": "Not now: the next subject is being chosen.",
    "invited": "Not now: the teller has yet to begin.",
    "telling": "Not now: a tale is being told.",
    "wager": "Not now: an interruption is open, and must be settled first.",
    "motion": "Not now: there is a motion to cut the tale short.",
    "challenged": "Not now: a challenge awaits its answer.",
    "duel": "Not now: a duel is being fought.",
    "voting": "Not now: the tales are told, and the company is voting.",
}
