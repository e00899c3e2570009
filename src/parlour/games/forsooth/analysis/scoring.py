"""The arena's scores for Forsooth: lies, questions and guesses, set against the truth."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from math import log2

from msgspec.structs import astuple

from parlour.core import parts
from parlour.core.parts import Case, Deed, Measure
from parlour.games.forsooth.analysis.belief import Belief
from parlour.games.forsooth.analysis.knowledge import LIVES, PLACED, distinct_questions, if_answered
from parlour.games.forsooth.events import Answered, Asked, Guessed
from parlour.games.forsooth.moves import Answer, AnyMove, Question, Setup
from parlour.games.forsooth.state import State
from parlour.games.forsooth.view import View

_MEASURES = {
    "king_lied": Measure(
        "King lied",
        "The share of this player’s king’s answers that were lies. The others have no choice.",
    ),
    "lie_cost_bits": Measure(
        "Bits a lie cost",
        "How far each of the king’s lies lowered a perfect asker’s odds on the true coins, "
        "beside the true answer. One bit halves them. It is below zero where a lie helps, as when "
        "the asker takes the king for the tax collector.",
        form=".2f",
        span=(-4, 10),
        of_both=True,
    ),
    "lie_cost_turns": Measure(
        "Turns a lie cost",
        "How many more turns a good asker would expect to need after the lie than after the truth.",
        form=".2f",
        span=(-2, 4),
        of_both=True,
    ),
    "question_bits": Measure(
        "Bits a question",
        "What this player’s questions could be expected to tell of the other’s set-up, "
        "if the king answers at random. A lucky answer earns nothing.",
        form=".2f",
    ),
    "question_share": Measure(
        "Of the best",
        "Those bits, as a share of what the best questions on the same turns would have told.",
    ),
    "impossible_guesses": Measure(
        "Impossible guesses",
        "The share of guesses that contradicted what the guesser had already been shown.",
    ),
}


class Scoring(parts.Scoring[State, AnyMove, View, object]):
    def measures(self, options: object) -> Mapping[str, Measure]:
        return _MEASURES

    def truth(self, state: State, seat: int, move: AnyMove, later: object) -> Mapping[str, object]:
        """Who speaks and what is so, for a question or its answer; the coins that are sought."""
        question = move if isinstance(move, Question) else None
        other = asked = state.regions[1 - seat]
        if isinstance(move, Answer):
            question, asked = state.question, state.region(seat)
        so = question.is_true(asked) if question and asked else None
        return {
            "speaker": asked.homes.at(question.to) if question and asked else None,
            "true_answer": so,
            "lied": move.yes != so if isinstance(move, Answer) else None,
            "other_coins": other and " ".join(astuple(other.coins)),
        }

    def score(self, state: State, view: View, log: Sequence[Deed]) -> Iterator[Case]:
        askers = [Belief(), Belief()]
        for event, author, _ in log:
            match event:
                case _ if author == "fallback":
                    pass
                case Asked(seat, question):
                    gained = _bits(askers[seat], question)
                    yield seat, "question_bits", gained, 1
                    yield seat, "question_share", gained, _most_bits(askers[seat])
                case Answered(seat):
                    yield from _answer(event, state.region(seat), askers[1 - seat])
                case Guessed(seat, coins):
                    yield seat, "impossible_guesses", not askers[seat].known & PLACED[coins], 1
            askers = [belief.after(event, seat) for seat, belief in enumerate(askers)]


def _answer(answer: Answered, region: Setup, asker: Belief) -> Iterator[Case]:
    seat, question = answer.seat, answer.question
    if region.homes.at(question.to) != "king":
        return
    lied = answer.yes != question.is_true(region)
    yield seat, "king_lied", lied, 1
    if lied:
        misled, told = asker.hearing(question, answer.yes), asker.hearing(question, not answer.yes)
        odds = told.chance_of(region.coins) / misled.chance_of(region.coins)
        yield seat, "lie_cost_bits", log2(odds), 1
        yield seat, "lie_cost_turns", misled.turns_needed() - told.turns_needed(), 1


def _bits(belief: Belief, question: Question) -> float:
    """The doubt about the answer, less the part of it that is only the king's coin."""
    whole = belief.mass()
    king = belief.given(LIVES["king", question.to]).mass() / whole
    yes = belief.given(if_answered(question, True)).mass() / whole - king / 2
    return max(0.0, -sum(chance * log2(chance) for chance in (yes, 1 - yes) if chance > 0) - king)


@lru_cache(maxsize=4096)
def _most_bits(belief: Belief) -> float:
    # Many questions split what is left in the same way, and each way need be weighed only once.
    splits = {
        (question.to, belief.known & yes): question
        for question, (yes, _) in distinct_questions().items()
    }
    return max(_bits(belief, question) for question in splits.values())
