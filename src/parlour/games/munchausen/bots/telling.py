"""Tells a plan, a passage at a time, within the length of a good tale."""

from random import Random

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots.answers import answer, echoes
from parlour.games.munchausen.bots.english import count_words
from parlour.games.munchausen.bots.hearing import Evening
from parlour.games.munchausen.bots.phrasing import paragraphs, run_on
from parlour.games.munchausen.bots.plots import Plan

LONGEST_TALE = 450
ANSWER = 60  # words, as a rule, with its echo
_SPARE = 14  # words kept back for a curt answer to one more point
_SETTING_OUT = 1  # a place in a plan


def next_move(evening: Evening, plan: Plan, dice: Random) -> moves.AnyMove:
    turn = evening.view.tale
    assert turn is not None
    if plan.told == _SETTING_OUT and plan.companion and not turn.companion:
        return moves.Companion(plan.companion)
    spare = room(evening, plan)
    if turn.points or plan.told < len(plan.passages):
        return moves.Narrate(next_passage(evening, plan, spare, dice))
    # A vow is for a tale that nobody has tested.
    vow = plan.vow if not evening.tale.points and count_words(plan.vow) <= spare else None
    return moves.Finish(echoes(evening.tale) or vow or None)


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
    step = list(plan.passages[plan.told : plan.told + 1])
    if plan.told == len(plan.passages) - 1:
        step.insert(0, echoes(tale))  # so that the tale ends on its own ending
    elif plan.told == plan.aside_at and spare - 2 * count_words(answers) > ANSWER / 2:
        step.append(plan.aside)
    return paragraphs(answers, *step) or run_on(echoes(tale), plan.vow or plan.passages[-1])
