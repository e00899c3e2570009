"""What to try next, and how a move compares with that, each with its reason in plain words."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from parlour.core.errors import IllegalMove
from parlour.core.events import Event
from parlour.core.messages import msg, plural, refusal, sentences
from parlour.core.moves import Move
from parlour.core.reviewing import Reasoned, Verdict, percent
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.belief import Belief, ways_round_the_king
from parlour.games.forsooth.analysis.knowledge import Knowledge, count_placements, kingless
from parlour.games.forsooth.analysis.strategy import Race
from parlour.games.forsooth.events import Asked, Guessed
from parlour.games.forsooth.moves import Guess, Question
from parlour.games.forsooth.rules import answers
from parlour.games.forsooth.state import State
from parlour.games.forsooth.text.wording import AT, WHO
from parlour.games.forsooth.view import View

_NEGLIGIBLE, _SLIGHT = 0.1, 0.3  # in turns lost


def suggest(view: View) -> Reasoned:
    """A good move, the same however often it is asked for. Raises `IllegalMove` out of turn."""
    if view.seat is None:
        raise IllegalMove(refusal("not_a_player", "Only a player is given advice."))
    if view.phase != "turn" or view.seat not in view.waiting_on:
        raise IllegalMove(refusal("not_your_turn", "Advice is given only on your turn."))
    return _advice(Race.of(view))


def matters(events: Sequence[Event]) -> bool:
    return isinstance(events[0], Asked | Guessed)


def judge(view: View, move: Move) -> Verdict:
    assert isinstance(move, Question | Guess)
    return weigh(Race.of(view), move)


def weigh(race: Race, move: Question | Guess) -> Verdict[Question | Guess]:
    """It goes by the advice, so a hint that was taken is never blamed."""
    own, best, played = race.own, _advice(race), Reasoned(move, _explained(race.own, move))
    # The odds suppose a king who tosses a coin. A slip must be one by plain counting too.
    cost = min(1.0, _cost(own, move, best.move), _cost(Belief(own.known), move, best.move))
    is_last_chance = isinstance(best.move, Guess) and count_placements(race.rival.known) == 1
    if is_last_chance and not isinstance(move, Guess):
        return Verdict(msg("Guess before they do"), played, best, 1)
    if isinstance(move, Guess) or move.to in kingless(own.known) or isinstance(best.move, Guess):
        is_slip = cost >= _SLIGHT
    else:
        is_slip = not _leads_from_the_king(own.known, move)
    if is_slip:
        return Verdict(_lesson(own.known, move, best.move), played, best, round(cost, 1))
    return Verdict(msg("Well played") if cost < _NEGLIGIBLE else msg("Good enough"), played)


def foretell(state: State, view: View, move: Move) -> str:
    region = state.region(1 - state.waiting_on[0])
    if isinstance(move, Guess):
        is_right = move.coins == region.coins
        return msg("It would have won.") if is_right else msg("It would have missed.")
    assert isinstance(move, Question)
    yes, *or_no = answers(region, move)
    if or_no:
        return msg("It was the king, who could have said yes or no.")
    said = msg("The answer would have been yes.") if yes else msg("The answer would have been no.")
    return sentences(said, ways_left(Race.of(view).own.known & knowledge.if_answered(move, yes)))


def ways_left(known: Knowledge) -> str:
    count = count_placements(known)
    return plural(
        "Left: {count} way for the coins to lie.", "Left: {count} ways for the coins to lie.", count
    )


@lru_cache(1024)
def _advice(race: Race) -> Reasoned[Question | Guess]:
    known, move = race.own.known, race.best_move(Random(race.own.known))
    lead: str | None = None
    if isinstance(move, Guess):
        if count_placements(known) > 1 and race.chance_of_more(3) < 0.5:
            lead = msg("The other auditor is close to winning, so take a chance.")
    elif len(speakers := knowledge.who_may_live(known, move.to)) == 1:
        lead = msg("The person {at} is {who}.", at=AT[move.to], who=WHO[speakers[0]])
    elif "king" not in speakers:
        lead = msg("The person {at} cannot be the king.", at=AT[move.to])
    return Reasoned(move, sentences(lead, _explained(race.own, move)))


def _cost(belief: Belief, move: Question | Guess, best: Question | Guess) -> float:
    """How many turns longer the hunt should take than it would after `best`."""
    par = belief.turns_with(best)
    if isinstance(best, Guess) and not (isinstance(move, Guess) and belief.chance_of(move.coins)):
        # The race may call for a long shot, but that excuses only other long shots.
        par = min(par, belief.turns_needed())
    return belief.turns_with(move) - par


def _lesson(known: Knowledge, move: Question | Guess, best: Question | Guess) -> str:
    if isinstance(move, Guess):
        return msg("Guess only what is likely")
    if isinstance(best, Guess):
        return msg("When few ways are left, guess")
    if not kingless(known):
        return msg("First get away from the king")
    if move.to not in kingless(known):
        return msg("Ask where the king cannot be")
    return msg("Halve what is left")


def _explained(belief: Belief, move: Question | Guess) -> str:
    known, ways = belief.known, count_placements(belief.known)
    if isinstance(move, Guess):
        if not (chance := belief.chance_of(move.coins)):
            return msg("This has already been ruled out.")
        if ways > 1:
            odds = {"ways": ways, "chance": percent(chance)}
            return msg("Of the {ways} ways left, this one has a chance of {chance}.", **odds)
    if ways == 1 or isinstance(move, Guess):
        return msg("The coins can lie only one way now.")
    if knowledge.who_may_live(known, move.to) == ("king",):
        return msg("This is the king, so the answer proves nothing.")
    if move.to not in kingless(known):
        return _near_the_king(known, move)
    # Until it is known whether this person lies, each way of the coins counts twice.
    speakers = [
        known & knowledge.LIVES[who, move.to] for who in knowledge.who_may_live(known, move.to)
    ]
    cases, yes, no = (
        sum(count_placements(speaker & heard) for speaker in speakers)
        for heard in (known, knowledge.if_answered(move, True), knowledge.if_answered(move, False))
    )
    split = {"ways": cases, "yes": yes, "no": no}
    if not (yes and no):
        return msg("The answer is already known, so this tells nothing.")
    if yes + no > cases:
        return msg("It no longer matters where the others live, so this tells little of the coins.")
    if len(speakers) == 1:
        return msg("This splits the {ways} ways that are left {yes} and {no}.", **split)
    return msg("Honest or lying, {ways} cases are left. This splits them {yes} and {no}.", **split)


def _near_the_king(known: Knowledge, question: Question) -> str:
    if not _leads_from_the_king(known, question):
        return msg("This may be the king, so the answer proves little.")
    yes, no = (kingless(known & knowledge.if_answered(question, said)) for said in (True, False))
    if yes and no:
        at = {"at": AT[yes[0]], "other": AT[no[0]]}
        return msg("A yes shows that the king is not {at}; a no, that he is not {other}.", **at)
    return msg("Whatever the answer, one more question will find someone who is not the king.")


def _leads_from_the_king(known: Knowledge, question: Question) -> bool:
    if kingless(known):
        return False
    heard = knowledge.if_answered(question, True), knowledge.if_answered(question, False)
    is_a_way = any(knowledge.if_answered(way, True) in heard for way in ways_round_the_king(known))
    return is_a_way or all(kingless(known & each) for each in heard)
