"""Simple players to measure Forsooth's bots against."""

from random import Random

import parlour
from parlour.core.moves import Move
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.bots import NormalBot
from parlour.games.forsooth.moves import QUESTIONS, AskHome, Guess, Question, Setup
from parlour.games.forsooth.view import View
from tests.support.bouts import play

_SHOWN = {q: (knowledge.if_answered(q, True), knowledge.if_answered(q, False)) for q in QUESTIONS}


class Yardstick(NormalBot):
    """Minimises the worst-case number of set-ups left, and guesses only when sure.

    On ties it asks about a home. Its set-up, its king and any further ties are left to chance.
    """

    def hunt(self, view: View, seat: int, dice: Random) -> Question | Guess:
        known = knowledge.known_to(seat, view.log)
        if knowledge.count_placements(known) == 1:
            return Guess(*knowledge.placements(known))
        worst = {
            question: max((known & yes).bit_count(), (known & no).bit_count())
            for question, (yes, no) in _SHOWN.items()
        }
        least = min(worst.values())
        tied = [question for question in QUESTIONS if worst[question] == least]
        return dice.choice([question for question in tied if isinstance(question, AskHome)] or tied)


class Idler(NormalBot):
    """No threat: it hides `region`, tosses a coin for its king, and asks one question for ever."""

    def __init__(self, seed: int, region: Setup) -> None:
        super().__init__(seed)
        self._region = region

    def decide(self, view: View, dice: Random) -> Move:
        return self._region if view.phase == "setup" else super().decide(view, dice)

    def hunt(self, view: View, seat: int, dice: Random) -> Question | Guess:
        return QUESTIONS[0]


def turns_to_find(bot: parlour.Bot, region: Setup, seed: int) -> int:
    """How many turns `bot` takes, the winning guess included, against an `Idler`."""
    view = play("forsooth", [bot, Idler(seed, region)], seed).view(None)
    assert view.outcome.winners == (0,)
    return int(view.turns + 1) // 2
