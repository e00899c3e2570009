"""What Faspeel's pages are told, its advice and its guided game."""

from random import Random

import pytest

import parlour
from parlour.games.faspeel import GAME, Bump, Change, Flip, Resign, Setup, Step, page
from parlour.games.faspeel.page import guide
from parlour.games.faspeel.text import terminal

HEADS = Setup(*["heads"] * 4)
LIE = Change("heads", "heads", "tails")


def played(*moves, theirs=HEADS, **options):
    match = parlour.new("faspeel", ["Ada", "Bo"], options, seed=1)
    match.play(0, HEADS)
    match.play(1, theirs)
    for move in moves:
        match.play(match.waiting_on[0], move)
    return match


def told(match):
    view = match.view(None)
    return " ".join(GAME.wording.tell(event, view) for event in view.log)


def test_with_claims_a_cover_is_said_and_a_false_one_is_a_lie():
    moves = LIE, Step("ne"), Flip(), Bump()
    assert told(played(*moves, claims=True)).count("Ada says heads.") == 2
    assert "Ada said heads: a lie." in told(played(*moves, claims=True))
    assert "Bo told the truth." in told(played(Flip(), Step("ne"), Bump(), claims=True))
    assert "says" not in told(played(*moves))


@pytest.mark.parametrize(
    ("moves", "why"),
    [([Resign()], "Ada resigns."), ([Flip()] * 2, "The game stops after 2 turns without a bump.")],
)
def test_partners_are_told_why_it_ended_and_their_mark(moves, why):
    match = played(*moves, mode="cooperative", stalemate=2)
    assert GAME.wording.status(match.view(1)) == f"{why} The pair’s mark is 0/10."


@pytest.mark.parametrize(
    ("turns", "options", "warning"),
    [
        (79, {}, None),
        (80, {}, "A draw in 20 turns without a bump."),
        (0, {"stalemate": 6}, None),
        (1, {"stalemate": 2, "mode": "cooperative"}, "The game stops in 1 turn without a bump."),
        (9, {"showdown": 20}, None),
        (10, {"showdown": 20}, "Showdown in 10 turns: Ada must then bump."),
        (4, {"showdown": 5}, "Showdown in 1 turn: Bo must then bump."),
        (4, {"showdown": 5, "stalemate": 5}, "A draw in 1 turn without a bump."),
    ],
)
def test_a_showdown_or_a_stalemate_is_warned_of_in_time(turns, options, warning):
    assert GAME.wording.countdown(played(*[Flip()] * turns, **options).view(0)) == warning


def test_the_terminal_and_a_prompt_tell_of_a_showdown():
    view = played(LIE, LIE, showdown=2).view(0)
    assert GAME.wording.status(view) == "Showdown! Bump, or flip and then bump."
    assert terminal.guide(view).strip() == "bump | flip"
    rules = GAME.parts.briefing().rules
    assert "After 2 turns" in rules(view)
    assert "drawn" not in rules(view)
    assert "showdown" not in rules(played().view(0))


@pytest.mark.parametrize(
    ("bumper", "why"), [("tails", "Two tails pay the bumped."), ("heads", "Any heads pays")]
)
def test_a_toss_says_why_it_pays_whom(bumper, why):
    record = played(LIE, Step("ne"), Flip(), Flip(), Bump()).record()
    record["moves"][-1]["move"] = {"type": "toss", "bumper": bumper, "bumped": "tails"}
    match = parlour.load(record)
    assert why in told(match)
    assert why in page.latest(match.view(0))


def test_the_board_says_why_a_patient_bump_must_wait():
    assert "must wait a turn" in page.latest(played(Step("ne"), bump="patient").view(1))
    assert page.latest(played(Step("ne")).view(1)) == "Ada moves north-east."


def test_the_news_is_what_happened_since_ones_own_move():
    match = played(Step("ne"), Bump(), LIE, Flip())
    assert page.news(match.view(1)) == [
        "Bo bumps, showing heads. Ada’s secret is heads: a match.",
        "Each gains 1 point: 1–1.",
        "Ada sets the message: cover heads, side heads.",
        "Ada flips to tails.",
    ]
    assert page.news(match.view(0)) == []


def test_advice_is_legal_and_depends_on_no_secret_of_the_rivals():
    views = [played(theirs=Setup(*["heads"] * 3, face)).view(0) for face in ("heads", "tails")]
    assert page.suggest(views[0], seed=1) == page.suggest(views[1], seed=1)
    match, rival, reasons = played(target=5), parlour.bot("faspeel", "easy", seed=1), set()
    while not match.outcome:
        if match.waiting_on == (0,):
            move, reason = page.suggest(match.view(0), seed=1)
            reasons.add(reason)
            match.play(0, move)
        else:
            with pytest.raises(parlour.IllegalMove, match="only on your turn"):
                page.suggest(match.view(0))
            match.play(1, rival.choose(match.view(1)))
    assert len(reasons) > 2


@pytest.mark.parametrize("seed", range(8))
def test_the_lesson_ends_when_the_learner_has_cracked_a_code_that_nobody_announced(seed):
    match, tutor = parlour.new("faspeel", ["Ada", "Bo"], guide.OPTIONS, seed), guide.Tutor(seed)
    obedient = [guide.first_move(match.view(0)), Step("ne"), Flip(), Bump(), Bump(), LIE, LIE, LIE]
    while not match.outcome:
        view = match.view(0)
        if 1 in match.waiting_on:
            match.play(1, tutor.choose(match.view(1)))
        elif obedient:
            match.play(0, obedient.pop(0))
        else:
            assert "side" not in guide.step(view).idea
            own, theirs = view.coins
            onward = view.legal_moves.of("bump") or view.legal_moves.of("move")
            match.play(0, Flip() if own.show == theirs.side else onward[0])
    bumps = [event for event in match.view(0).log if event.type == "bumped"]
    assert [bump.seat for bump in bumps] == [0, 0, 1, 0, 0]
    assert [bump.matched for bump in bumps if bump.seat == 0] == [True, False, True, True]
    assert guide.step(match.view(0)).idea.startswith("Cracked!")


@pytest.mark.parametrize("seed", range(12))
def test_the_lesson_has_a_word_for_whatever_the_learner_does(seed):
    match = parlour.new("faspeel", ["Ada", "Bo"], guide.OPTIONS, seed=seed)
    tutor, learner = guide.Tutor(seed=0), Random(seed)
    match.play(0, guide.first_move(match.view(0)))
    while not match.outcome:
        step = guide.step(match.view(0))
        if match.waiting_on == (0,):
            assert step.task
            match.play(0, learner.choice(match.legal_moves(0)[:-1]))
        else:
            match.play(1, tutor.choose(match.view(1)))
    assert "That is Faspeel" in guide.step(match.view(0)).idea
