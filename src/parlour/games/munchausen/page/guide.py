"""The guided game: the learner builds a wager into a tale, makes one in return, and votes."""

from random import Random
from typing import NamedTuple

from parlour.core.bots import HouseBot
from parlour.core.messages import msg
from parlour.core.moves import Move
from parlour.games.munchausen import bots, events, moves
from parlour.games.munchausen.bots import english, telling
from parlour.games.munchausen.state import Tale
from parlour.games.munchausen.text import deck, lines, script
from parlour.games.munchausen.view import View

# They tell in this order, since the opener tells last.
LEARNER, SPARRER, OPENER = range(3)
OPTIONS = {"telling": "written", "first": OPENER, "tale_minutes": None}


def first_move(view: View) -> Move:
    return moves.Introduce()


class Tutor(HouseBot[View]):
    def decide(self, view: View, dice: Random) -> Move:
        match view.phase:
            case "introductions":
                return bots.roll_character(dice)
            case "prompting":
                return moves.Propose(dice.choice(deck.BUILT_IN))
            case "invited":
                return moves.Begin()
            case "telling":
                passage = _next_passage(view, dice)
                return moves.Narrate(str(passage)) if passage else moves.Finish()
            case "wager":
                # Once, so that a learner who raises sees the stake come back larger.
                insists = view.stake == 2 and view.legal_moves.of("raise")
                return moves.Raise(str(script.INSISTENCE)) if insists else moves.Concede()
            case "motion":
                return moves.Abstain()
            case "challenged":
                return moves.Apologise()
            case "duel":
                return moves.Hand(dice.choice(moves.SHAPES))
        if moves.Vote(LEARNER) in view.legal_moves:
            return moves.Vote(LEARNER, str(script.PRAISE) if view.seat == OPENER else None)
        return view.legal_moves.of("vote")[0]

    def interject(self, view: View, dice: Random) -> Move | None:
        last = view.log[-1]
        if not isinstance(last, events.Narrated) or last.seat != LEARNER or view.seat != SPARRER:
            return None
        if _has(view, LEARNER, events.Conceded):
            return None if _has(view, SPARRER, events.Toasted) else moves.Toast(str(script.TOAST))
        wager = script.GOOSE_AGAIN if _has(view, SPARRER, events.Interrupted) else script.GOOSE
        return moves.Interrupt("wager", str(wager)) if view.legal_moves.of("interrupt") else None


def _next_passage(view: View, dice: Random) -> str | None:
    assert view.tale is not None
    if view.tale.points:
        wager = view.tale.points[-1].text or ""
        if wager in script.ANSWERS:
            return script.ANSWERS[wager]
        # The house answers better than the script does, but only in English.
        typed = english.is_english(wager) and wager not in lines.WAGERS
        return telling.answer(wager, "", dice) if typed else script.any_answer(wager)
    told = {event.text for event in view.log if isinstance(event, events.Narrated)}
    subject = view.tale.subject or ""
    tale = script.tale(subject) if view.seat == SPARRER else (script.short_tale(subject),)
    return next((passage for passage in tale if passage not in told), None)


def _has(view: View, seat: int, deed: type[events.AnyEvent]) -> bool:
    return any(isinstance(event, deed) and getattr(event, "seat", 0) == seat for event in view.log)


class Step(NamedTuple):
    """What the coach says, and the words that it lends to a learner who would rather not type."""

    advice: str
    offers: tuple[moves.Narrate | moves.Interrupt, ...] = ()


def step(view: View) -> Step | None:
    if view.outcome:
        return Step(msg("Those are the basics; Rules has the duels. It is best told aloud."))
    if view.phase == "voting":
        return Step(msg("Coins are not points but votes. Give yours to the tale you liked best."))
    if view.tale is None or view.phase not in ("prompting", "invited", "telling", "wager"):
        return None
    return (_telling if view.tale.teller == LEARNER else _listening)(view, view.tale)


def _telling(view: View, tale: Tale) -> Step:
    if view.phase in ("prompting", "invited"):
        return Step(msg("You are a noble at dinner. Whatever they ask about, you really did it."))
    if view.phase == "wager" and view.stake == 1:
        return Step(msg("A wager is a gift. Concede: you take the coin, and the goose is true."))
    if view.phase == "wager":
        return Step(msg("To raise is to deny it. But whoever concedes takes the whole stake."))
    if tale.points:
        advice = msg("Now build the goose into your tale. Write how it helped, or tap this:")
        return Step(advice, (moves.Narrate(str(script.GOOSE_BUILT_IN)),))
    if not tale.passages:
        advice = msg("Say how it began, as plain fact. Write a line or two, or tap this:")
        return Step(advice, (moves.Narrate(str(script.FIRST_PASSAGE)),))
    if _has(view, LEARNER, events.Conceded):
        return Step(msg("Your tale is the better for it, and you are richer. Now end the tale."))
    if isinstance(view.log[-1], events.Narrated):
        return Step(msg("Well told. Wait a moment: someone is reaching for a coin."))
    return Step(msg("That wager is gone. Tell another passage, and concede the next one."))


def _listening(view: View, tale: Tale) -> Step:
    if LEARNER in view.waiting_on and view.phase == "prompting":
        return Step(msg("Whoever has just told gives the next subject. Any of these will do."))
    if tale.teller == OPENER:
        return Step(msg("One more tale, and then the vote."))
    if tale.points or view.wager:
        return Step(msg("Now the teller must build your wager in, or raise against you."))
    may_wager = view.legal_moves.of("interrupt") and not _has(view, LEARNER, events.Interrupted)
    if may_wager and tale.passages:
        advice = msg("Your turn to make trouble. Stake a coin on your own wager, or tap one:")
        return Step(advice, tuple(moves.Interrupt("wager", str(line)) for line in script.ANSWERS))
    return Step(msg("Listen, for you will have to vote."))
