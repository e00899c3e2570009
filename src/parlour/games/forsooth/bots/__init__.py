"""Forsooth's opponents: a beginner, a careful reasoner, and a player who races."""

from abc import abstractmethod
from collections.abc import Iterable
from random import Random

from parlour.core.bots import HouseBot, RandomBot
from parlour.core.moves import Move
from parlour.core.parts import Level
from parlour.games.forsooth import moves
from parlour.games.forsooth.analysis import knowledge, strategy
from parlour.games.forsooth.analysis.belief import Belief
from parlour.games.forsooth.analysis.knowledge import LIVES, Knowledge
from parlour.games.forsooth.events import Answered
from parlour.games.forsooth.moves import INHABITANTS, PLACES, SETUPS, Inhabitant, Place, Question
from parlour.games.forsooth.view import View


class _Player(HouseBot[View]):
    def decide(self, view: View, dice: Random) -> Move:
        seat = view.seat
        assert seat is not None
        if view.phase == "setup":
            return dice.choice(SETUPS)
        if view.question:
            # Worked out whoever was asked: to think only for the king would give him away.
            yes = self.kings_answer(view, seat, view.question, dice)
            liked, other = moves.Answer(yes), moves.Answer(not yes)
            return liked if liked in view.legal_moves else other
        if view.phase == "disclose":
            hidden = [who for who in INHABITANTS if who not in view.disclosed[seat]]
            return moves.Disclose(self.give_away(view, seat, dice.sample(hidden, len(hidden))))
        return self.hunt(view, seat, dice)

    @abstractmethod
    def hunt(self, view: View, seat: int, dice: Random) -> Question | moves.Guess: ...

    def kings_answer(self, view: View, seat: int, question: Question, dice: Random) -> bool:
        return dice.random() < 0.5

    def give_away(self, view: View, seat: int, shuffled: list[Inhabitant]) -> Inhabitant:
        return shuffled[0]


class EasyBot(_Player):
    """Forgets some older answers, and assumes that its informant is no king until that fails."""

    FORGETS = 0.4
    FRESH_TURNS = 4

    def hunt(self, view: View, seat: int, dice: Random) -> Question | moves.Guess:
        informant, supposed = self._trusted(view, self._recalled(view, seat))
        if knowledge.count_placements(supposed) <= 2:
            return moves.Guess(dice.choice(knowledge.placements(supposed)))
        sensible = [
            question
            for question, (yes, no) in knowledge.distinct_questions().items()
            if question.to == informant and supposed & yes and supposed & no
        ]
        return _evenest(supposed, dice.choices(sensible, k=2))

    def _recalled(self, view: View, seat: int) -> Knowledge:
        memory = self.dice(view, "memory")

        def forgotten(answer: Answered) -> bool:
            return memory.random() < self.FORGETS and answer.turn <= view.turns - self.FRESH_TURNS

        kept = (e for e in view.log if not (isinstance(e, Answered) and forgotten(e)))
        return knowledge.known_to(seat, kept)

    def _trusted(self, view: View, recalled: Knowledge) -> tuple[Place, Knowledge]:
        """The first of its favourites not yet shown to be the king, and what follows if not."""
        favourites = self.dice(view, "trust").sample(PLACES, len(PLACES))
        informant = next(place for place in favourites if recalled & ~LIVES["king", place])
        return informant, recalled & ~LIVES["king", informant]


class NormalBot(_Player):
    """Reasons without fault, but tries to learn everything and never looks at the race."""

    def hunt(self, view: View, seat: int, dice: Random) -> Question | moves.Guess:
        known = knowledge.known_to(seat, view.log)
        if knowledge.count_placements(known) <= 3:
            return moves.Guess(dice.choice(knowledge.placements(known)))
        return _evenest(known, dice.sample(list(knowledge.distinct_questions()), 150))


class HardBot(_Player):
    """Plays the whole of `strategy`."""

    def hunt(self, view: View, seat: int, dice: Random) -> Question | moves.Guess:
        return strategy.Race.of(view).best_move(dice)

    def kings_answer(self, view: View, seat: int, question: Question, dice: Random) -> bool:
        return strategy.kings_answer(Belief.of(1 - seat, view.log), question, dice)

    def give_away(self, view: View, seat: int, shuffled: list[Inhabitant]) -> Inhabitant:
        region = view.regions[seat]
        assert region is not None
        return strategy.least_telling(Belief.of(1 - seat, view.log), region.homes, shuffled)


def _evenest(known: Knowledge, questions: Iterable[Question]) -> Question:
    """The question whose worse answer leaves the fewest set-ups."""
    shown = knowledge.distinct_questions()
    return min(questions, key=lambda asked: max((known & s).bit_count() for s in shown[asked]))


LEVELS: dict[str, Level[View]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "normal": NormalBot,
    "hard": HardBot,
}
