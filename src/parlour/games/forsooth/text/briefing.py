"""Forsooth, explained to a language model."""

from msgspec.structs import replace

from parlour.core import parts
from parlour.core.events import Log
from parlour.core.moves import Menu, Move
from parlour.games.forsooth.events import SetUp
from parlour.games.forsooth.moves import Answer, Question
from parlour.games.forsooth.text import wording
from parlour.games.forsooth.view import View

_RULES = """\
Each of two players has a region of three places: mountain, valley and river. In secret, each \
houses a king, a queen and a tax collector, one to a place, and hides four coins: a quarter \
(25 cents), a dime (10), a nickel (5) and a penny (1). A place may hold any number of coins, and \
its wealth is their sum. The first to say where all four of the other's coins are wins.

A turn is one question or one guess. A question goes to whoever lives at a place in the other \
region, and asks about that region: whether someone lives at a place, or how a place's wealth \
compares with a sum from 1 to 40 cents. The queen always answers truly, the tax collector always \
falsely, and the king as his owner pleases each time. The asker is not told which of them spoke.

After a wrong guess, the guesser must make public the home of one of their own three people, \
while any is still hidden."""

_FOR_THE_KING = (
    "Answer as your king would, supposing that he is the one who was asked. If it was your queen "
    "or your tax collector, the referee gives their answer in place of yours. So that your manner "
    "gives nothing away, you are not reminded who lives where."
)


class Briefing(parts.Briefing[View]):
    def rules(self, view: View) -> str:
        limit = view.options.turn_limit
        return f"{_RULES} The game is drawn after {limit} turns in all." if limit else _RULES

    def is_lie(self, view: View, move: Move) -> bool:
        own, asked = view.regions[view.seat or 0], view.question
        return bool(own and asked and move == Answer(not asked.is_true(own)))

    def position(self, view: View) -> str:
        own = view.regions[view.seat or 0]
        if own is None:
            return "You have not set up yet."
        region = f"Turns so far: {view.turns}. In your own region you have {wording.region(own)}."
        if not view.question:
            return region
        truth = "yes" if view.question.is_true(own) else "no"
        who = own.homes.at(view.question.to).replace("_", " ")
        return f"{region}\n{_asked(view.question)}\nThat is your {who}. The true answer is {truth}."

    def redacted(self, view: View) -> tuple[View, str] | None:
        """The prompt for an answer is the same wherever this seat's people live.

        So neither a failure nor the time that the model takes can tell the asker who was asked.
        """
        own = view.regions[view.seat or 0]
        if not (own and view.question and view.legal_moves.of("answer")):
            return None
        log = [SetUp(event.seat) if isinstance(event, SetUp) else event for event in view.log]
        coins = f"Your coins: {wording.placement(own.coins)}."
        blind = replace(view, legal_moves=Menu([Answer(True), Answer(False)]), log=Log(log))
        return blind, "\n".join([coins, _asked(view.question), _FOR_THE_KING])


def _asked(question: Question) -> str:
    return f"Your person {wording.AT[question.to]} is asked: {wording.question(question)}"
