"""Every reason that Baron Munchausen gives for refusing a move."""

from parlour.core.messages import refusal

RETIRED = refusal("retired", "You have retired from the game.")
NOT_YOURS = refusal("not_your_turn", "It is not for you to do that now.")
TELLER_ONLY = refusal("not_your_turn", "Only the teller may do that.")
LISTENER_ONLY = refusal("listener_only", "Only a listener may do that.")
NO_COIN = refusal("no_coin", "That needs a coin, and your purse is empty.")
REAL_COINS = refusal("real_coins", "The coins are real, so settle that at your own table.")
COINS_ARE_COUNTED = refusal("real_coins", "A vote gives a number of coins only when they are real.")
ONE_COMPANION = refusal("one_companion", "A tale may have only one companion.")
TOASTED = refusal("already_toasted", "You have already toasted; wait for the next passage.")
NO_PASSAGE = refusal("no_passage", "A written tale cannot end before its first passage.")
POINT_OWED = refusal(
    "point_owed", "The conceded point must be built into a passage before the tale can end."
)
NO_WAGER_TEXT = refusal("no_wager_text", "In a written game you must say what you wager or object.")
HAS_COINS = refusal("purse_not_empty", "You may stand firm only with an empty purse.")
FIRST_REPLY_ONLY = refusal("first_reply_only", "That can only be the teller’s first reply.")
NOT_IN_COMPANY = refusal("not_in_company", "That seat is not in the company.")
ONESELF = refusal("quarrel_with_self", "You cannot quarrel with yourself.")
PARTIES_ONLY = refusal("parties_only", "During a wager only its two parties may quarrel.")
INSULT_STANDS = refusal("insult_stands", "Your last insult to them still stands.")
APOLOGY_STANDS = refusal(
    "apology_stands", "They have apologised, so you need a fresh insult to challenge them again."
)
DUELLIST_ONLY = refusal("duellist_only", "Only a duellist may do that.")
TOO_LATE_TO_ARM = refusal("too_late_to_arm", "You may arm only once, before your first hand.")
OWN_TALE = refusal("own_tale", "You cannot vote for your own tale.")
NOT_CANDIDATE = refusal(
    "not_candidate",
    "You can vote only for one of the company whose tale was finished or cut short.",
)

DONE_ALREADY = {
    "introductions": refusal("not_your_turn", "You have already introduced yourself."),
    "motion": refusal("not_your_turn", "You have no say left in this motion."),
    "duel": refusal("not_your_turn", "Your hand is in; wait for your opponent’s."),
}
WRONG_PHASE = {
    "introductions": refusal("wrong_phase", "Not yet: the company is still introducing itself."),
    "prompting": refusal("wrong_phase", "Not now: the next subject is being chosen."),
    "invited": refusal("wrong_phase", "Not now: the teller has yet to begin."),
    "telling": refusal("wrong_phase", "Not now: a tale is being told."),
    "wager": refusal("wrong_phase", "Not now: an interruption is open, and must be settled first."),
    "motion": refusal("wrong_phase", "Not now: there is a motion to cut the tale short."),
    "challenged": refusal("wrong_phase", "Not now: a challenge awaits its answer."),
    "duel": refusal("wrong_phase", "Not now: a duel is being fought."),
    "voting": refusal("wrong_phase", "Not now: the tales are told, and the company is voting."),
}


def no_such_opener(first: int, seats: int) -> str:
    return refusal(
        "no_such_opener",
        "The option `first` is {first}, but the last seat is {last}.",
        first=first,
        last=seats - 1,
    )


def left_blank(field: str) -> str:
    return refusal("left_blank", "That move is malformed: `{field}` is missing.", field=field)
