"""The lines of the guided game. A move carries the English, and each reader is shown their own.

They fit any subject and any wager, which they quote whole.
"""

from parlour.core.messages import msg
from parlour.games.munchausen.text import deck, lines

# What the learner is offered, and what the tutors say to it.
FIRST_PASSAGE = msg(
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

# The wagers that the learner is offered in return, and their answers.
ANSWERS: dict[str, str] = {
    msg("I’ll wager that the horse was afraid of heights."): msg(
        "Terribly afraid. I had to turn the map upside down, and tell him that the Alps were "
        "valleys."
    ),
    msg("I’ll wager that you were in your nightshirt."): msg(
        "I was, and it had frozen so stiff that bandits took it for armour, and surrendered."
    ),
}
PRAISE = msg("A first tale, and already not a word of it can be doubted.")
THAW = msg(
    "The deed itself took a minute. But my shout thawed in April, and announced it to "
    "three countries, and that is how you come to have heard."
)

_LINES = (FIRST_PASSAGE, GOOSE, GOOSE_BUILT_IN, GOOSE_AGAIN, INSISTENCE, TOAST, PRAISE, THAW)
_WORDED = {line: line for line in (*_LINES, *ANSWERS, *ANSWERS.values(), *lines.WAGERS)}


def tale(subject: str) -> tuple[str, ...]:
    """The one that the learner wagers on."""
    return (
        msg(
            "“{subject}”: I am glad you ask. It was the winter when words froze as one spoke "
            "them, and I was crossing the Alps on a borrowed horse, to go and do that very thing.",
            subject=subject,
        ),
        msg(
            "At a ravine, a sentry asked my business. I shouted, “{subject}”, and it froze solid, "
            "forty feet long. So I laid it across and rode over, minding the vowels.",
            subject=subject,
        ),
        THAW,
    )


def short_tale(subject: str) -> str:
    return msg(
        "“{subject}”: that is soon told. I was in bed with a cold at the time, and managed the "
        "whole affair by post. It cost me eleven stamps.",
        subject=subject,
    )


def any_answer(wager: str) -> str:
    return msg(
        "“{wager}” Quite true; and when the horse heard it, he bolted. Luckily those words froze "
        "too, so I broke off the end of them for a brake, and we drew up just in time.",
        wager=wager,
    )


def worded(text: str) -> str:
    quoted = text.partition("“")[2].rpartition("”")[0]
    if text in _WORDED or not quoted:
        return _WORDED.get(text, text)
    subject = deck.worded(quoted)
    written = (*tale(subject), short_tale(subject), any_answer(_WORDED.get(quoted, quoted)))
    return next((line for line in written if line == text), text)
