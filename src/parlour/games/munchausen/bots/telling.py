"""Tells a plan, a passage at a time, within the length of a good tale."""

from dataclasses import replace
from random import Random

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots.answers import answer, echoes
from parlour.games.munchausen.bots.english import count_words
from parlour.games.munchausen.bots.hearing import Evening
from parlour.games.munchausen.bots.phrasing import freshest, paragraphs, run_on
from parlour.games.munchausen.bots.plots import Plan
from parlour.games.munchausen.bots.stock import LINES

LONGEST_TALE = 450
ANSWER = 60  # words, as a rule, with its echo
_SPARE = 14  # words kept back for a curt answer to one more point


def next_move(evening: Evening, plan: Plan, dice: Random) -> moves.AnyMove:
    turn = evening.view.tale
    assert turn is not None
    if turn.points or plan.told < len(plan.passages):
        return moves.Narrate(next_passage(evening, plan, room(evening, plan), dice))
    return moves.Finish()


def room(evening: Evening, plan: Plan) -> int:
    """How many words the tale can take besides those that it is bound to have."""
    bound = run_on(evening.tale.text, echoes(evening.tale), *plan.passages[plan.told :])
    return LONGEST_TALE - _SPARE - count_words(bound)


def next_passage(evening: Evening, plan: Plan, spare: int, dice: Random) -> str:
    """The answers to any conceded points, and then the next step of the plot."""
    turn, tale, answers = evening.view.tale, evening.tale, ""
    for point in turn.points if turn else ():
        said, left = f"{evening.said} {answers}", spare - count_words(answers) * 3 // 2
        answers = run_on(answers, answer(point.text, tale, said, left, dice))
        if len(answers) > moves.LONGEST_PASSAGE / 2:
            break
    step = "".join(plan.passages[plan.told : plan.told + 1])
    if plan.told == len(plan.passages) - 1:
        # Points come back before the climax, or if just answered, still before the last line.
        due = echoes(tale)
        late = echoes(replace(tale, passages=[*tale.passages, answers, due]))
        *climax, ending = step.split("\n\n")
        step = paragraphs(due, *climax, late if climax else "", ending)
    return paragraphs(answers, step) or freshest(LINES.vows, evening.said, dice)
