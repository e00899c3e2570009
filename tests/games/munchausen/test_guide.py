"""The guided game, played by a learner who obeys the coach and by ones who do not."""

import pytest

import parlour
from parlour.core.bots import Floor
from parlour.core.referee import Referee
from parlour.games.munchausen import GAME, moves
from parlour.games.munchausen.page import guide
from parlour.games.munchausen.text import script


def lesson(learner):
    """Gives the referee, and the seconds for which the tutors kept the learner waiting."""
    referee = Referee(GAME, ["Ada", "Bo", "Cy"], guide.OPTIONS)
    players = [learner, guide.Tutor(1).choose, guide.Tutor(2).choose]
    referee.enter(0, guide.first_move(referee.view(0)))
    floor, waited = Floor(referee.game), 0
    while (seat := floor.next(referee.state)) is not None:
        guide.step(referee.view(0))
        move = players[seat](referee.view(seat))
        floor.heard(seat)
        if move:
            waited += GAME.parts.hosting().pause(referee.view(None)) if seat else 0
            referee.enter(seat, GAME.read_move(move))
    return referee, waited


def obedient(view):
    if offers := guide.step(view).offers:
        return offers[0]
    if view.seat not in view.waiting_on:
        return None
    if view.phase == "prompting":
        return moves.Propose("The moon")
    kinds = ("begin", "concede", "finish", "vote")
    return next(move for kind in kinds for move in view.legal_moves.of(kind))


def test_the_learner_builds_in_a_wager_sees_their_own_built_in_and_wins_in_good_time():
    referee, waited = lesson(obedient)
    said = [event.text for event in referee.full_log() if getattr(event, "text", None)]
    wager, answer = next(iter(script.ANSWERS.items()))
    assert said[:4] == [script.FIRST_PASSAGE, script.GOOSE, script.GOOSE_BUILT_IN, script.TOAST]
    assert said[said.index(wager) + 1] == answer
    assert referee.state.outcome.winners == (guide.LEARNER,)
    assert waited < 120  # which leaves a minute of the three for the learner's eight taps


@pytest.mark.parametrize(
    ("wager", "said_back"), [("you fell in a well", "I fell in a well"), ("Il neigeait", "“Il n")]
)
def test_the_tutors_take_up_the_learners_own_subject_and_wager(wager, said_back):
    def inventive(view):
        move = obedient(view)
        return moves.Interrupt("wager", wager) if isinstance(move, moves.Interrupt) else move

    log = lesson(inventive)[0].full_log()
    told = [e.text for e in log if e.type == "narrated" and e.seat == guide.SPARRER]
    assert "“The moon”" in told[0]
    assert said_back in told[1]
    assert script.worded(told[0]).values == {"subject": "The moon"}


def test_a_learner_who_raises_is_offered_the_larger_stake():
    def stubborn(view):
        return moves.Raise() if view.stake == 1 and view.waiting_on == (0,) else obedient(view)

    referee, _ = lesson(stubborn)
    first = next(event for event in referee.full_log() if event.type == "conceded")
    assert (first.seat, first.stake) == (guide.LEARNER, 3)


@pytest.mark.parametrize("seed", range(25))
def test_the_lesson_ends_whatever_the_learner_does(seed):
    referee, _ = lesson(parlour.bot("munchausen", "random", seed).choose)
    assert "the basics" in guide.step(referee.view(0)).advice
