"""Tells a plot, a passage at a time, within the length of a good tale."""

from random import Random

from parlour.games.munchausen import moves
from parlour.games.munchausen.bots.answers import answer
from parlour.games.munchausen.bots.english import count_words
from parlour.games.munchausen.bots.hearing import Evening
from parlour.games.munchausen.bots.plots import Plot

LONGEST_TALE = 450
ANSWER = 35  # words, as a rule
_SPARE = 12  # words kept back for points that are yet to be conceded
_PLANTING, _CONSEQUENCE = 1, 2  # places in a plot


def next_move(evening: Evening, plot: Plot, dice: Random) -> moves.AnyMove:
    turn = evening.view.tale
    assert turn is not None
    if plot.told == _PLANTING and plot.companion and not turn.companion:
        return moves.Companion(plot.companion)
    if turn.points or plot.told < len(plot.passages):
        return moves.Narrate(next_passage(evening, plot, room(evening, plot), dice))
    farewells = (f"{plot.parting} {plot.vow}", plot.parting)
    left = room(evening, plot) + _SPARE
    return moves.Finish(next((words for words in farewells if count_words(words) <= left), None))


def room(evening: Evening, plot: Plot) -> int:
    """How many words the tale can take besides its plot."""
    planned = " ".join([evening.tale.text, *plot.passages[plot.told :]])
    return LONGEST_TALE - _SPARE - count_words(planned)


def next_passage(evening: Evening, plot: Plot, spare: int, dice: Random) -> str:
    """The answers to any conceded points, and then the next step of the plot."""
    turn, answers = evening.view.tale, list[str]()
    for point in turn.points if turn else ():
        so_far = " ".join(answers)
        said, left = f"{evening.said} {so_far}", spare - count_words(so_far)
        answers.append(answer(point.text, evening.tale.text, said, left, dice))
        if len(so_far) > moves.LONGEST_PASSAGE / 2:
            break
    step = list(plot.passages[plot.told : plot.told + 1])
    if plot.told == _CONSEQUENCE and not answers and spare > 2 * ANSWER:
        step.append(plot.aside)
    return "\n\n".join(filter(None, [" ".join(answers), *step])) or f"{plot.parting} {plot.vow}"
