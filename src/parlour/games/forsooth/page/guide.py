"""A first game, in which the learner gets away from the king and makes use of a liar."""

from random import Random
from typing import NamedTuple

from parlour.core.bots import HouseBot
from parlour.core.messages import msg
from parlour.core.moves import Move
from parlour.games.forsooth.analysis.knowledge import known_to, placements
from parlour.games.forsooth.events import Answered
from parlour.games.forsooth.moves import AskHome, AskWealth, Coins, Guess, Homes, Question, Setup
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.view import View

LEARNER, TUTOR = 0, 1
OPTIONS = {"first": LEARNER}

GIVEN = Setup(
    Homes("king", "queen", "tax_collector"), Coins("river", "valley", "mountain", "mountain")
)
_HIDDEN = Setup(
    Homes("queen", "king", "tax_collector"), Coins("valley", "valley", "river", "mountain")
)
# In turn to the learner's queen, tax collector and king, since each answers in their own way.
_TUTORS_QUESTIONS = (
    AskHome("valley", "king", "mountain"),
    AskWealth("river", "river", "greater", 24),
    AskWealth("mountain", "valley", "less", 10),
    AskWealth("valley", "mountain", "less", 5),
    AskHome("river", "queen", "valley"),
    AskWealth("mountain", "mountain", "equal", 6),
)


class Coaching(NamedTuple):
    idea: str
    task: str | None = None
    move: Question | Guess | None = None
    """What the task comes to, for a learner who wants to be shown."""


def _asking(idea: str, question: Question) -> Coaching:
    task = msg(
        "Tap the card {at}, and ask: “{question}”",
        at=wording.AT[question.to],
        question=wording.question(question),
    )
    return Coaching(idea, task, question)


_HUNT = (
    _asking(
        msg(
            "Find their four coins. The king’s word is worthless, so first find someone else. "
            "Test anyone by asking if they are the king."
        ),
        AskHome("mountain", "king", "mountain"),
    ),
    _asking(
        msg(
            "They said no, and the tax collector would have lied and said yes. So this is the "
            "queen, or else the king. Now ask where the king lives."
        ),
        AskHome("mountain", "king", "valley"),
    ),
    _asking(
        msg(
            "They said yes. Either the queen has pointed to the king, or that was the king "
            "himself. Both ways, he is not by the river! Test that person."
        ),
        AskHome("river", "king", "river"),
    ),
    _asking(
        msg(
            "A lie, so that is the tax collector. Tap “Mark who” under his card, to turn his "
            "answers round. Now hunt the biggest coin: a place without it has less than 25¢."
        ),
        AskWealth("river", "valley", "less", 25),
    ),
    _asking(
        msg(
            "His yes means no, so the 25 is in the valley. To note that, tap the coin and then "
            "the valley. With the 10 there too, it would have 35¢."
        ),
        AskWealth("river", "valley", "less", 35),
    ),
    _asking(
        msg("His yes means no again, so the 10 is in the valley too. Next, the 5."),
        AskWealth("river", "river", "less", 5),
    ),
)
_STRAYED = msg("That was a different question. Tap a word to change it, or tap Show me.")
_GUESS = Coaching(
    msg(
        "So the 5 is by the river. The 1 could be anywhere, but with only three ways left, a "
        "guess is quicker than a question."
    ),
    msg("Tap each coin and then its place, and make your guess."),
)
_ANSWERING = {
    "queen": Coaching(
        msg("Now you are asked. Your queen never lies, so you have only one answer.")
    ),
    "tax_collector": Coaching(msg("Your own tax collector must lie, too. Tap the answer for him.")),
    "king": Coaching(msg("Only your king has a choice. Say whatever will mislead them most.")),
}
_WAITING = Coaching(msg("Whoever lives there answers yes or no. Then the turn passes."))
_DISCLOSING = Coaching(msg("A wrong guess has a price: the guesser shows one of their own people."))
_SUMMING_UP = Coaching(
    msg(
        "That is Forsooth: test someone, and ask them where the king lives. Test the one who "
        "cannot be him. Then hunt the coins, biggest first."
    )
)


def first_move(view: View) -> Move:
    return GIVEN


def step(view: View) -> Coaching:
    """What to tell the learner now. A question stays set until it is asked, whatever else is."""
    if view.outcome:
        return _SUMMING_UP
    if view.phase == "disclose":
        return _DISCLOSING
    if view.waiting_on == (TUTOR,) and view.phase != "setup":
        return _WAITING
    if view.question:
        return _ANSWERING[GIVEN.homes.at(view.question.to)]
    asked = [e.question for e in view.log if isinstance(e, Answered) and e.seat == TUTOR]
    due = next((each for each in _HUNT if each.move not in asked), None)
    if due is None:
        return _GUESS._replace(move=Guess(placements(known_to(LEARNER, view.log))[0]))
    has_strayed = asked and all(each.move != asked[-1] for each in _HUNT)
    return due._replace(idea=_STRAYED) if has_strayed else due


class Tutor(HouseBot[View]):
    """Only ever asks, so that the learner cannot lose."""

    def decide(self, view: View, dice: Random) -> Move:
        if view.phase == "setup":
            return _HIDDEN
        if view.phase != "turn":
            return view.legal_moves[0]  # the only answer, or the king's yes
        return _TUTORS_QUESTIONS[view.turns // 2 % len(_TUTORS_QUESTIONS)]
