"""The lines of the guided game. A move carries the English, and each reader is shown their own.

They fit any subject, since the table deals those.
"""

from parlour.core.messages import msg
from parlour.games.munchausen.text import cards

# What the learner is offered, and what the tutors say to it.
OPENING = msg(
    "It is perfectly true, and it took me one afternoon. I set out after lunch with a ladder, "
    "a teaspoon and the King’s best wishes."
)
GOOSE = msg("I’ll wager that you did it all with a live goose under one arm.")
GOOSE_BUILT_IN = msg(
    "I did, and just as well: the goose held the ladder, and was later made a colonel for it."
)
GOOSE_AGAIN = msg("Then I’ll wager that the goose was following you, at the very least.")
INSISTENCE = msg("Come, come. I have met the goose.")
TOAST = msg("To the goose! End there, for you will never better it.")

# The tale that the learner wagers on.
TALE = (
    msg(
        "I am glad you ask, for the newspapers had it all wrong. It was the winter when words "
        "froze as one spoke them, and I was crossing the Alps on a borrowed horse, with nothing "
        "to eat but a dictionary."
    ),
    msg(
        "I shouted for help, naturally, and the shout froze solid, forty feet long. So I laid it "
        "across the ravine and rode over, taking care not to slip on the vowels."
    ),
    msg(
        "On the far side I did the very thing that you speak of, in about a minute. My shout "
        "thawed in April, and they have been searching for me ever since."
    ),
)
ANSWERS: dict[str, str] = {
    msg("I’ll wager that the horse was afraid of heights."): msg(
        "Terribly afraid. I had to turn the map upside down, and tell him that the Alps were "
        "valleys."
    ),
    msg("I’ll wager that you were in your nightshirt."): msg(
        "I was, and it had frozen so stiff that bandits took it for armour, and surrendered."
    ),
}
ANY_ANSWER = msg("It was just as you say, and I had been counting on it since Tuesday.")

SHORT_TALE = msg(
    "That is soon told. I was in bed with a cold at the time, and managed the whole affair by "
    "post. It cost me eleven stamps."
)
PRAISE = msg("A first tale, and already not a word of it can be doubted.")

_LINES = (OPENING, GOOSE, GOOSE_BUILT_IN, GOOSE_AGAIN, INSISTENCE, TOAST, SHORT_TALE, PRAISE)
_WORDED: dict[str, str] = {
    line: line for line in (*_LINES, *TALE, *ANSWERS, *ANSWERS.values(), ANY_ANSWER, *cards.WAGERS)
}


def worded(text: str) -> str:
    return _WORDED.get(text, text)
