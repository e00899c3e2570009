"""The auditor's ledger: what is still possible in the other region, and what to try next."""

from random import Random

from msgspec import Struct

from parlour.core.errors import IllegalMove
from parlour.core.phrases import counted
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.knowledge import LIVES, Knowledge
from parlour.games.forsooth.analysis.strategy import Race
from parlour.games.forsooth.moves import (
    CENTS,
    INHABITANTS,
    PLACES,
    Guess,
    Inhabitant,
    Place,
    Question,
)
from parlour.games.forsooth.text.wording import AT, HABIT, WHO
from parlour.games.forsooth.view import View


class Ledger(Struct, frozen=True):
    """What the answers, wrong guesses and disclosures have left possible."""

    setups: int
    placements: int
    coins: dict[str, tuple[Place, ...]]
    homes: dict[Place, tuple[Inhabitant, ...]]


class Suggestion(Struct, frozen=True):
    move: Question | Guess
    reason: str


def ledger(view: View) -> Ledger:
    """The ledger of the seat whose view this is. Raises `IllegalMove` for a watcher."""
    if view.seat is None:
        raise IllegalMove("Only a player keeps a ledger.")
    return ledger_of(knowledge.known_to(view.seat, view.log))


def ledger_of(known: Knowledge) -> Ledger:
    placements = knowledge.placements(known)
    return Ledger(
        setups=known.bit_count(),
        placements=len(placements),
        coins={
            coin: tuple(at for at in PLACES if any(getattr(p, coin) == at for p in placements))
            for coin in CENTS
        },
        homes={at: _who_may_live(known, at) for at in PLACES},
    )


def suggest(view: View) -> Suggestion:
    """A good move, the same however often it is asked for. Raises `IllegalMove` out of turn."""
    if view.phase != "turn" or view.seat is None or view.seat not in view.waiting_on:
        raise IllegalMove("The auditor can suggest a move only on your turn to ask or guess.")
    race = Race.of(view.seat, view.log, view.turns)
    move = advice(race)
    if isinstance(move, Guess):
        return Suggestion(move, _why_guess(race, move, view.players[1 - view.seat]))
    return Suggestion(move, _why_ask(race.own.known, move))


def advice(race: Race) -> Question | Guess:
    """The auditor's move. The review judges by it too, so a hint that was taken is never blamed."""
    return race.best_move(Random(race.own.known))


def percent(chance: float) -> str:
    """A chance that rounding never turns into a certainty or an impossibility."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _why_guess(race: Race, guess: Guess, rival: str) -> str:
    left = knowledge.count_placements(race.own.known)
    if left == 1:
        return "The coins can lie only one way now, so name it and win."
    chance = percent(race.own.chance_of(guess.coins))
    odds = f"The coins can lie in {left} ways, and none is likelier than this one, at {chance}."
    if left > 3 and race.chance_of_more(3) < 0.5:
        return f"{rival} is close to winning, so take a chance. {odds}"
    return f"A guess is now about as quick as a question, and it may win at once. {odds}"


def _why_ask(known: Knowledge, question: Question) -> str:
    heard = [known & knowledge.if_answered(question, yes) for yes in (True, False)]
    speakers = _who_may_live(known, question.to)
    if "king" in speakers:
        return _why_look_for_the_king(heard)
    person = f"The person {AT[question.to]}"
    if len(speakers) == 1:
        trust = f"{person} is {WHO[speakers[0]]}, who {HABIT[speakers[0]]}"
    else:
        trust = f"{person} cannot be the king, so is either always honest or always lying"
    before, (yes, no) = knowledge.count_placements(known), map(knowledge.count_placements, heard)
    if max(yes, no) < before:
        return f"{trust}. The coins can lie in {before} ways: yes leaves {yes}, and no leaves {no}."
    yes, no = (after.bit_count() for after in heard)
    return (
        f"{trust}. You need not know which yet, for later answers will show it. Of "
        f"{counted(known.bit_count(), 'possible set-up')}, yes leaves {yes} and no leaves {no}."
    )


def _why_look_for_the_king(heard: list[Knowledge]) -> str:
    aim = "The king says what he likes, so first find someone who cannot be him."
    yes, no = map(knowledge.kingless, heard)
    if yes and no:
        return f"{aim} A yes clears the person {AT[yes[0]]}; a no, the one {AT[no[0]]}."
    return f"{aim} Whatever the answer to this, one more question will be enough to do that."


def _who_may_live(known: Knowledge, place: Place) -> tuple[Inhabitant, ...]:
    return tuple(who for who in INHABITANTS if known & LIVES[who, place])
