"""What to try next, and how a move compares with that, each with its reason in plain words.

It teaches a method that a person can carry away: test someone, ask them where the king is, test
whoever cannot be him, and hunt the coins from the biggest down.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from parlour.core.errors import IllegalMove
from parlour.core.events import Event
from parlour.core.messages import listed, msg, plural, refusal, sentences
from parlour.core.moves import Move
from parlour.core.reviewing import Reasoned, Verdict, percent
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.belief import Belief, ways_round_the_king
from parlour.games.forsooth.analysis.knowledge import LIVES, Knowledge, count_placements, kingless
from parlour.games.forsooth.analysis.strategy import Race, least_telling
from parlour.games.forsooth.events import Asked, Disclosed, Guessed
from parlour.games.forsooth.moves import (
    CENTS,
    INHABITANTS,
    SUMS,
    AskHome,
    AskWealth,
    Disclose,
    Guess,
    Place,
    Question,
)
from parlour.games.forsooth.rules import answers
from parlour.games.forsooth.state import State
from parlour.games.forsooth.text.wording import ANSWER, AT, COIN, TESTIMONY
from parlour.games.forsooth.view import View

_NEGLIGIBLE, _SLIGHT = 0.05, 0.2  # in turns lost
_WORTH_A_GUESS = 4  # ways left
_WHY_HALVE = msg("Even splits end the hunt sooner.")


def suggest(view: View) -> Reasoned:
    """A good move, the same however often it is asked for. Raises `IllegalMove` out of turn."""
    if view.seat is None:
        raise IllegalMove(refusal("not_a_player", "Only a player is given advice."))
    if view.phase != "turn" or view.seat not in view.waiting_on:
        raise IllegalMove(refusal("not_your_turn", "Advice is given only on your turn."))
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
    reason = sentences(verdict.played.reason, danger(race.rival))
    return verdict._replace(played=Reasoned(move, reason))


def weigh(race: Race, move: Question | Guess) -> Verdict[Question | Guess]:
    """It goes by the advice, so a hint that was taken is never blamed."""
    known, best = race.own.known, _advice(race)
    played, cost = Reasoned(move, _explained(race.own, move)), _cost(race.own, move, best.move)
    is_last_chance = isinstance(best.move, Guess) and count_placements(race.rival.known) == 1
    if is_last_chance and not isinstance(move, Guess):
        return Verdict(msg("Guess before they do"), played, best, 1)
    if isinstance(move, Guess) or move.to in kingless(known) or isinstance(best.move, Guess):
        is_slip = cost >= _SLIGHT
    else:
        is_slip = not _leads_from_the_king(known, move)
    if is_slip:
        return Verdict(_lesson(known, move, best.move), played, best, min(1, max(_SLIGHT, cost)))
    sharpest = _sharpest(race)
    if (
        isinstance(move, AskWealth)
        and isinstance(sharpest, AskWealth)
        and len(knowledge.who_may_live(known, sharpest.to)) == 1
        and _cost(race.own, move, sharpest) >= _NEGLIGIBLE
    ):
        sharper = Reasoned(sharpest, sentences(_split(known, sharpest), _WHY_HALVE))
        return Verdict(msg("Halve what is left"), played, sharper)
    return Verdict(_lesson(known, move, move), played)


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
    return Verdict(lesson, played, better, cost) if cost >= _SLIGHT else Verdict(lesson, played)


def foretell(state: State, view: View, move: Move) -> str:
    region = state.region(1 - state.waiting_on[0])
    if isinstance(move, Disclose):
        home = state.region(state.waiting_on[0]).homes.of(move.who)
        return danger(Race.of(view).rival.given(LIVES[move.who, home]))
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
    return plural(
        "Left: {count} way for the coins to lie.", "Left: {count} ways for the coins to lie.", count
    )


def danger(rival: Belief) -> str:
    chance = percent(rival.chance_of(rival.likeliest()[0]))
    return msg("The other auditor’s best guess has a chance of {chance}.", chance=chance)


@lru_cache(1024)
def _sharpest(race: Race) -> Question | Guess:
    return race.best_move(Random(race.own.known))


def _advice(race: Race) -> Reasoned[Question | Guess]:
    """The method's move, unless the strategy has one that is clearly better."""
    own, move = race.own, _sharpest(race)
    if isinstance(move, Guess):
        is_rushed = count_placements(own.known) > 1 and race.chance_of_more(3) < 0.5
        lead = msg("The other auditor is close to winning, so take a chance.")
        return Reasoned(move, sentences(lead if is_rushed else None, _explained(own, move)))
    plain = min(_by_method(own.known, move.to), key=own.turns_with, default=move)
    if not kingless(own.known) or _cost(own, plain, move) < _SLIGHT:
        move = plain
    return Reasoned(move, sentences(_why_ask_them(own.known, move), _explained(own, move)))


def _by_method(known: Knowledge, to: Place) -> Sequence[Question]:
    if not kingless(known):
        return [way for way in ways_round_the_king(known) if way.who == "king"]
    if _is_a_test(known, test := AskHome(to, "king", to)):
        return [test]
    queens = knowledge.marks_of(known)["queen"]
    return list(_for_one_coin(known, queens[0] if len(queens) == 1 else to))


def _for_one_coin(known: Knowledge, to: Place) -> dict[AskWealth, str]:
    """The questions about the biggest coin in doubt, which outweighs all the smaller together."""
    marks = knowledge.marks_of(known)
    for coin in _in_doubt(known)[:1]:
        bigger = [other for other in CENTS if CENTS[other] > CENTS[coin]]
        sums = {at: sum(CENTS[c] for c in (*bigger, coin) if at in marks[c]) for at in marks[coin]}
        return {AskWealth(to, at, "less", n): coin for at, n in sums.items() if n in SUMS}
    return {}


def _in_doubt(known: Knowledge) -> list[str]:
    marks = knowledge.marks_of(known)
    return [coin for coin in CENTS if len(marks[coin]) > 1]


def _is_a_test(known: Knowledge, question: Question) -> bool:
    """Whether it tells the queen from the tax collector."""
    queen, liar = known & LIVES["queen", question.to], known & LIVES["tax_collector", question.to]
    saying_yes = (queen | liar) & knowledge.if_answered(question, True)
    return bool(queen and liar) and saying_yes in (queen, liar)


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


def _lesson(known: Knowledge, move: Question | Guess, best: Question | Guess) -> str:
    if isinstance(best, Guess) and (move == best or not isinstance(move, Guess)):
        return msg("When few ways are left, guess")
    if isinstance(move, Guess) or isinstance(best, Guess):
        return msg("Guess only what is likely")
    if not kingless(known):
        return msg("First get away from the king")
    if move.to not in kingless(known):
        return msg("Ask where the king cannot be")
    if _is_a_test(known, best):
        return msg("Test whether they lie")
    if best in _for_one_coin(known, best.to):
        return msg("Hunt one coin at a time")
    return msg("Halve what is left")


def _why_ask_them(known: Knowledge, question: Question) -> str:
    speakers, at = knowledge.who_may_live(known, question.to), AT[question.to]
    if "king" in speakers:
        return msg("First find someone who is not the king.")
    if speakers == ("tax_collector",):
        return msg("The tax collector is {at}: reverse his answers.", at=at)
    if speakers == ("queen",):
        return msg("The queen is {at}: believe her.", at=at)
    return msg("The person {at} cannot be the king.", at=at)


def _explained(belief: Belief, move: Question | Guess) -> str:
    known = belief.known
    if isinstance(move, Guess) and not belief.chance_of(move.coins):
        return msg("This has already been ruled out.")
    if count_placements(known) == 1:
        return msg("The coins can lie only one way now.")
    if isinstance(move, Guess):
        return _odds(belief, move)
    if knowledge.who_may_live(known, move.to) == ("king",):
        return msg("This is the king, so the answer proves nothing.")
    if move.to not in kingless(known):
        return _near_the_king(known, move)
    return _test(known, move) or _split(known, move)


def _odds(belief: Belief, guess: Guess) -> str:
    ways = count_placements(belief.known)
    odds = msg(
        "Still in doubt: {coins}. That makes {ways} ways, and this one has a chance of {chance}.",
        coins=listed(COIN[coin] for coin in _in_doubt(belief.known)),
        ways=ways,
        chance=percent(belief.chance_of(guess.coins)),
    )
    why = msg("A guess may win at once, which no question can, and a miss still rules one out.")
    return sentences(odds, why if ways <= _WORTH_A_GUESS else None)


def _test(known: Knowledge, question: Question) -> str | None:
    if not _is_a_test(known, question):
        return None
    honest = bool(known & LIVES["queen", question.to] & knowledge.if_answered(question, True))
    said = {"truth": ANSWER[honest], "lie": ANSWER[not honest]}
    return msg("This tests them: the queen must say “{truth}”, the tax collector “{lie}”.", **said)


def _split(known: Knowledge, question: Question) -> str:
    # Until it is known whether this person lies, each way of the coins counts twice.
    to = question.to
    speakers = [known & LIVES[who, to] for who in knowledge.who_may_live(known, to)]
    ways, yes, no = (
        sum(count_placements(speaker & heard) for speaker in speakers)
        for heard in (known, *(knowledge.if_answered(question, said) for said in (True, False)))
    )
    if not (yes and no):
        return msg("The answer is already known, so this tells nothing.")
    if yes + no > ways:
        return msg("It no longer matters where the others live, so this tells little of the coins.")
    split = {"ways": ways, "yes": yes, "no": no}
    if len(speakers) > 1:
        return msg("They may yet be lying. This splits the {ways} cases {yes} and {no}.", **split)
    why = None
    if isinstance(question, AskWealth) and (coin := _for_one_coin(known, to).get(question)):
        reach = {"coin": COIN[coin], "sum": question.cents}
        why = msg("That place reaches {sum}¢ only if the {coin} coin is there.", **reach)
    return sentences(why, msg("This splits the {ways} ways that are left {yes} and {no}.", **split))


def _near_the_king(known: Knowledge, question: Question) -> str:
    if not _leads_from_the_king(known, question):
        return msg("This may be the king, who says what he likes, so the answer proves little.")
    yes, no = (kingless(known & knowledge.if_answered(question, said)) for said in (True, False))
    if not (yes and no):
        return sentences(_test(known, question), msg("One more question will find someone safe."))
    return msg(
        "If this is the king, both the others are safe; if not, the answer gives him away. So "
        "after a yes he is not {at}, and after a no he is not {other}.",
        at=AT[yes[0]],
        other=AT[no[0]],
    )


def _leads_from_the_king(known: Knowledge, question: Question) -> bool:
    if kingless(known):
        return False
    heard = knowledge.if_answered(question, True), knowledge.if_answered(question, False)
    is_a_way = any(knowledge.if_answered(way, True) in heard for way in ways_round_the_king(known))
    return is_a_way or all(kingless(known & each) for each in heard)
