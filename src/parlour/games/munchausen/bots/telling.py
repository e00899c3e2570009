"""Tells a plan, a passage at a time; and finds words for a person who is stuck."""

from dataclasses import replace
from random import Random

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots import listening
from parlour.games.munchausen.bots.answers import answer, echoes
from parlour.games.munchausen.bots.hearing import Evening, hear
from parlour.games.munchausen.bots.phrasing import freshest, paragraphs, run_on
from parlour.games.munchausen.bots.plots import Plan, plan
from parlour.games.munchausen.bots.stock import LINES
from parlour.games.munchausen.view import View


def next_passage(evening: Evening, planned: Plan, dice: Random) -> str:
    """The answers to any conceded points, and then the next step of the plot."""
    turn, tale, answers = evening.view.tale, evening.tale, ""
    for point in turn.points if turn else ():
        if len(answers) < moves.LONGEST_PASSAGE / 3:
            answers = run_on(answers, answer(point.text, f"{evening.said} {answers}", dice))
    step = "".join(planned.passages[planned.told : planned.told + 1])
    if planned.told == len(planned.passages) - 1:
        # Points come back before the climax, or if just answered, still before the last line.
        due = echoes(tale)
        late = echoes(replace(tale, passages=[*tale.passages, answers, due]))
        *climax, ending = step.split("\n\n")
        step = paragraphs(due, *climax, late if climax else "", ending)
    return paragraphs(answers, step) or freshest(LINES["vows"], evening.said, dice)


def suggest(view: View, dice: Random) -> str:
    """The teller's next passage, or a listener's wager; nothing while the subject is a secret.

    A teller who speaks aloud gets a whole plot, as the house cannot know how far they have got.
    """
    if view.tale is None or view.tale.subject is None:
        return ""
    evening = hear(view)
    if view.tale.teller != view.seat:
        return listening.wager(evening, dice).text or ""
    planned = plan(evening, dice)
    if view.options.telling == "spoken" and not evening.tale.passages:
        return paragraphs(*planned.passages)
    return next_passage(evening, planned, dice)
