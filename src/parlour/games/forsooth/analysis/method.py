"""A way to play that a person can carry away, and what any move comes to in its terms.

Test someone, ask them where the king is, test whoever cannot be him, and hunt the coins from the
biggest down. It takes about a turn longer than `strategy`, whose questions are hard to explain.
"""

from collections.abc import Sequence

from parlour.core.messages import listed, msg, sentences
from parlour.core.reviewing import percent
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.belief import Belief, ways_round_the_king
from parlour.games.forsooth.analysis.knowledge import LIVES, Knowledge, count_placements, kingless
from parlour.games.forsooth.moves import CENTS, SUMS, AskHome, AskWealth, Guess, Place, Question
from parlour.games.forsooth.text.wording import ANSWER, AT, COIN

_WORTH_A_GUESS = 4  # ways left


def questions(known: Knowledge, to: Place) -> Sequence[Question]:
    if not kingless(known):
        return [way for way in ways_round_the_king(known) if way.who == "king"]
    if _is_a_test(known, test := AskHome(to, "king", to)):
        return [test]
    queens = knowledge.marks_of(known)["queen"]
    return list(_for_one_coin(known, queens[0] if len(queens) == 1 else to))


def lesson(known: Knowledge, move: Question | Guess, best: Question | Guess) -> str:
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


def why_ask_them(known: Knowledge, question: Question) -> str:
    speakers, at = knowledge.who_may_live(known, question.to), AT[question.to]
    if "king" in speakers:
        return msg("First find someone who is not the king.")
    if speakers == ("tax_collector",):
        return msg("The tax collector is {at}: reverse his answers.", at=at)
    if speakers == ("queen",):
        return msg("The queen is {at}: believe her.", at=at)
    return msg("The person {at} cannot be the king.", at=at)


def explained(belief: Belief, move: Question | Guess) -> str:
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


def leads_from_the_king(known: Knowledge, question: Question) -> bool:
    if kingless(known):
        return False
    heard = knowledge.if_answered(question, True), knowledge.if_answered(question, False)
    is_a_way = any(knowledge.if_answered(way, True) in heard for way in ways_round_the_king(known))
    return is_a_way or all(kingless(known & each) for each in heard)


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
    if not leads_from_the_king(known, question):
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
