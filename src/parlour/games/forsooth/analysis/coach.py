"""What to try next, and how a move compares with that, each with its reason in plain words."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from parlour.core.errors import IllegalMove
from parlour.core.events import Event
from parlour.core.messages import msg, plural, sentences
from parlour.core.moves import Move
from parlour.core.reviewing import Reasoned, Verdict, percent
from parlour.games.forsooth.analysis import knowledge, method
from parlour.games.forsooth.analysis.belief import Belief
from parlour.games.forsooth.analysis.knowledge import LIVES, Knowledge, count_placements, kingless
from parlour.games.forsooth.analysis.strategy import Race, least_telling
from parlour.games.forsooth.events import Asked, Disclosed, Guessed
from parlour.games.forsooth.moves import INHABITANTS, AskWealth, Disclose, Guess, Question
from parlour.games.forsooth.rules import answers
from parlour.games.forsooth.state import State
from parlour.games.forsooth.text.wording import TESTIMONY
from parlour.games.forsooth.view import View

_SLIGHT = 0.2  # in turns lost
_WORRYING, _PRESSING = 1 / 4, 2 / 3  # the chance of the rival's best guess
_WORTH_A_SHOT = 12  # ways left, when it is pressing
DISCRETION = msg("Keep them unsure of whoever they are questioning.")
_EVENER = 0.9  # to be worth showing, a split leaves at most this much of what the other might


def suggest(view: View) -> Reasoned:
    """A good move, the same however often it is asked for. Raises `IllegalMove` out of turn."""
    if view.seat is None:
        raise IllegalMove.because("not_a_player", "Only a player is given advice.")
    if view.phase != "turn" or view.seat not in view.waiting_on:
        raise IllegalMove.because("not_your_turn", "Advice is given only on your turn.")
    return _advice(Race.of(view))


def matters(events: Sequence[Event]) -> bool:
    return isinstance(events[0], Asked | Guessed | Disclosed)


def judge(view: View, move: Move) -> Verdict:
    race = Race.of(view)
    if isinstance(move, Disclose):
        return _weigh_disclosure(view, race.rival, move)
    assert isinstance(move, Question | Guess)
    verdict = weigh(race, move)
    if verdict.better:
        return verdict
    # With nothing to mend, it is the race that explains the result.
    reason = sentences(verdict.played.reason, warning(race.rival))
    return verdict._replace(played=Reasoned(move, reason))


def weigh(race: Race, move: Question | Guess) -> Verdict[Question | Guess]:
    """It goes by the advice, so a hint that was taken is never blamed."""
    known, best = race.own.known, _advice(race)
    played, cost = (
        Reasoned(move, method.explained(race.own, move)),
        _cost(race.own, move, best.move),
    )
    is_last_chance = isinstance(best.move, Guess) and _best_chance(race.rival) >= _PRESSING
    if is_last_chance and not isinstance(move, Guess):
        return Verdict(msg("Guess before they do"), played, best, 1)
    if isinstance(move, Guess) or move.to in kingless(known) or isinstance(best.move, Guess):
        is_slip = cost >= _SLIGHT
    else:
        is_slip = not method.leads_from_the_king(known, move)
    if is_slip:
        return Verdict(
            method.lesson(known, move, best.move), played, best, min(1, max(_SLIGHT, cost))
        )
    sharpest = _sharpest(race)
    if (
        isinstance(move, AskWealth)
        and isinstance(sharpest, AskWealth)
        and len(knowledge.who_may_live(known, sharpest.to)) == 1
        and _larger_share(known, sharpest) < _EVENER * _larger_share(known, move)
    ):
        why = sentences(
            method.explained(race.own, sharpest), msg("Even splits end the hunt sooner.")
        )
        return Verdict(msg("Halve what is left"), played, Reasoned(sharpest, why))
    return Verdict(method.lesson(known, move, move), played)


def _larger_share(known: Knowledge, question: Question) -> int:
    return max(
        count_placements(known & knowledge.if_answered(question, yes)) for yes in (True, False)
    )


def _weigh_disclosure(view: View, rival: Belief, move: Disclose) -> Verdict:
    (seat,) = view.waiting_on
    region, lesson = view.regions[seat], msg("Give away as little as you can")
    assert region is not None
    hidden = [who for who in INHABITANTS if who not in view.disclosed[seat]]
    best = Disclose(least_telling(rival, region.homes, hidden))
    turns = {
        Disclose(who): rival.given(LIVES[who, region.homes.of(who)]).turns_needed()
        for who in hidden
    }
    played, better = (
        Reasoned(each, msg("They would then need about {turns:.1f} more turns.", turns=turns[each]))
        for each in (move, best)
    )
    cost = turns[best] - turns[move]
    if cost < _SLIGHT:
        return Verdict(lesson, played)
    return Verdict(lesson, played, Reasoned(best, sentences(better.reason, DISCRETION)), cost)


def foretell(state: State, view: View, move: Move) -> str:
    region = state.region(1 - state.waiting_on[0])
    if isinstance(move, Disclose):
        home = state.region(state.waiting_on[0]).homes.of(move.who)
        return _danger(Race.of(view).rival.given(LIVES[move.who, home]))
    if isinstance(move, Guess):
        is_right = move.coins == region.coins
        return msg("It would have won.") if is_right else msg("It would have missed.")
    assert isinstance(move, Question)
    yes, *or_no = answers(region, move)
    if or_no:
        return msg("It was the king, who could have said yes or no.")
    said = msg("The answer would have been yes.") if yes else msg("The answer would have been no.")
    whose = TESTIMONY[region.homes.at(move.to), yes != move.is_true(region)]
    return sentences(
        said, whose, ways_left(Race.of(view).own.known & knowledge.if_answered(move, yes))
    )


def ways_left(known: Knowledge) -> str:
    count = count_placements(known)
    return plural("Left: {count} {way|ways} for the coins to lie.", count)


def warning(rival: Belief) -> str | None:
    # It is asked at every turn. A placement has two set-ups a king, so most need no weighing.
    may_worry = 2 * sum(rival.weights) >= _WORRYING * rival.mass()
    return _danger(rival) if may_worry and _best_chance(rival) >= _WORRYING else None


def _danger(rival: Belief) -> str:
    chance = percent(_best_chance(rival))
    return msg("The other auditor’s best guess has a chance of {chance}.", chance=chance)


def _best_chance(rival: Belief) -> float:
    masses = rival.masses().values()
    return max(masses) / sum(masses)


@lru_cache(1024)
def _sharpest(race: Race) -> Question | Guess:
    # The strategy expects a rival to make sure first, and people seldom do.
    if _best_chance(race.rival) >= _PRESSING and count_placements(race.own.known) <= _WORTH_A_SHOT:
        return Guess(race.own.likeliest()[0])
    return race.best_move(Random(race.own.known))


def _advice(race: Race) -> Reasoned[Question | Guess]:
    """The method's move, unless the strategy has one that is clearly better."""
    own, move = race.own, _sharpest(race)
    if isinstance(move, Guess):
        is_close = race.chance_of_more(3) < 0.5 or _best_chance(race.rival) >= _PRESSING
        is_rushed = is_close and count_placements(own.known) > 1
        lead = msg("The other auditor is close to winning, so take a chance.")
        return Reasoned(move, sentences(lead if is_rushed else None, method.explained(own, move)))
    plain = min(method.questions(own.known, move.to), key=own.turns_with, default=move)
    if not kingless(own.known) or _cost(own, plain, move) < _SLIGHT:
        move = plain
    return Reasoned(
        move, sentences(method.why_ask_them(own.known, move), method.explained(own, move))
    )


def _cost(own: Belief, move: Question | Guess, best: Question | Guess) -> float:
    """How many turns longer the hunt should take than it would after `best`."""

    def cost_by(belief: Belief) -> float:
        par = belief.turns_with(best)
        is_a_shot = isinstance(move, Guess) and belief.chance_of(move.coins)
        # The race may call for a long shot, but that excuses only other long shots.
        if isinstance(best, Guess) and not is_a_shot:
            par = min(par, belief.turns_needed())
        return belief.turns_with(move) - par

    # The odds suppose a king who tosses a coin. A slip must be one by plain counting too.
    return min(cost_by(own), cost_by(Belief(own.known)))
