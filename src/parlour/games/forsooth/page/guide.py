"""A first game, in which the learner catches the tax collector out and then makes use of him."""

from random import Random
from typing import NamedTuple

from parlour.core.bots import HouseBot
from parlour.core.messages import msg
from parlour.core.moves import Move
from parlour.games.forsooth import moves
from parlour.games.forsooth.analysis.knowledge import count_placements, known_to
from parlour.games.forsooth.events import Answered, Guessed
from parlour.games.forsooth.moves import AskHome, AskWealth, Coins, Guess, Homes, Question, Setup
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.view import View

LEARNER, TUTOR = 0, 1
OPTIONS = {"first": LEARNER}

GIVEN = Setup(
    Homes("king", "queen", "tax_collector"), Coins("river", "valley", "mountain", "mountain")
)
_HIDDEN = Setup(
    Homes("queen", "tax_collector", "king"), Coins("mountain", "mountain", "valley", "valley")
)
# One each to the learner's queen, tax collector and king, since each answers in their own way.
_TUTORS_QUESTIONS = (
    AskHome("valley", "king", "mountain"),
    AskWealth("river", "river", "greater", 24),
    AskWealth("mountain", "valley", "less", 10),
)


class Step(NamedTuple):
    idea: str
    task: str | None = None
    move: Question | Guess | None = None
    """What the task comes to, for a learner who wants to be shown."""


def _asking(idea: str, question: Question) -> Step:
    task = msg(
        "Tap the card {at}, and ask: “{question}”",
        at=wording.AT[question.to],
        question=wording.question(question),
    )
    return Step(idea, task, question)


_HUNT = (
    _asking(
        msg("Find their four hidden coins. Three people live over there, but who is who?"),
        AskHome("valley", "king", "river"),
    ),
    _asking(
        msg(
            "Caught! Their wrong guess showed the king by the river, yet the valley said no. That "
            "is the tax collector, who always lies. Tap “Who?” under his card to mark him."
        ),
        AskWealth("valley", "river", "less", 1),
    ),
    _asking(
        msg("His no means yes: nothing lies by the river. Now look for the two big coins."),
        AskWealth("valley", "mountain", "greater", 31),
    ),
    _asking(
        msg(
            "No again, so the 25 and the 10 are both by the mountain. That leaves the 5 and the 1."
        ),
        AskWealth("valley", "valley", "less", 6),
    ),
)
_STRAYED = msg("That was a different question. Tap a word to change it, or tap Show me.")
_GUESS = Step(
    msg("You have heard enough, if you remember that the tax collector always lies."),
    msg("Tap each coin and then its place, and make your guess."),
    Guess(_HIDDEN.coins),
)
_ANSWERING = {
    "queen": Step(msg("Now you are asked. Your queen never lies, so you have only one answer.")),
    "tax_collector": Step(msg("Your own tax collector must lie, too. Tap the answer for him.")),
    "king": Step(msg("Only your king has a choice. Say whatever will mislead them most.")),
}
_WAITING = Step(msg("Whoever lives there answers yes or no. Then the turn passes."))
_DISCLOSING = Step(msg("A wrong guess has a price: the guesser shows one of their own people."))
_SUMMING_UP = Step(
    msg(
        "That is Forsooth: find someone who cannot be the king, learn whether they lie, and ask "
        "them about the coins. A real opponent will not show you the king so soon."
    )
)


def first_move(view: View) -> Move:
    return GIVEN


def step(view: View) -> Step:
    """What to tell the learner now. A question stays set until it is asked, whatever else is."""
    if view.outcome:
        return _SUMMING_UP
    if view.phase == "disclose":
        return _DISCLOSING
    if view.waiting_on == (TUTOR,) and view.phase != "setup":
        return _WAITING
    if view.question:
        return _ANSWERING[GIVEN.homes.at(view.question.to)]
    if count_placements(known_to(LEARNER, view.log)) == 1:
        return _GUESS
    asked = [e.question for e in view.log if isinstance(e, Answered) and e.seat == TUTOR]
    due = next(each for each in _HUNT if each.move not in asked)
    has_strayed = asked and all(each.move != asked[-1] for each in _HUNT)
    return due._replace(idea=_STRAYED) if has_strayed else due


class Tutor(HouseBot[View]):
    """Throws away its first turn on a guess, so as to show its king, and never guesses again."""

    def decide(self, view: View, dice: Random) -> Move:
        if view.phase == "setup":
            return _HIDDEN
        if view.phase != "turn":
            return view.legal_moves[0]  # the only answer, or the king's yes, or the king's home
        if not any(isinstance(event, Guessed) and event.seat == TUTOR for event in view.log):
            return Guess(moves.PLACEMENTS[0])
        return _TUTORS_QUESTIONS[(view.turns // 2 - 1) % len(_TUTORS_QUESTIONS)]
