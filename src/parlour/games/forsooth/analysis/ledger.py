"""The auditor's ledger: what is still possible in the other region, and what to try next."""

from random import Random

from msgspec import Struct

from parlour.core.errors import IllegalMove
from parlour.core.messages import msg, refusal, sentences
from parlour.core.reviewing import percent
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
from parlour.games.forsooth.text.wording import AT, CHARACTER, WHO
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
        raise IllegalMove(refusal("not_a_player", "Only a player keeps a ledger."))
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
        raise IllegalMove(refusal("not_your_turn", "Advice is given only on your turn."))
    race = Race.of(view.seat, view.log, view.turns)
    move = advice(race)
    if isinstance(move, Guess):
        return Suggestion(move, _why_guess(race, move, view.players[1 - view.seat]))
    return Suggestion(move, _why_ask(race.own.known, move))


def advice(race: Race) -> Question | Guess:
    """The auditor's move. The review judges by it too, so a hint that was taken is never blamed."""
    return race.best_move(Random(race.own.known))


def _why_guess(race: Race, guess: Guess, rival: str) -> str:
    left = knowledge.count_placements(race.own.known)
    if left == 1:
        return msg("The coins can lie only one way now, so name it and win.")
    odds = msg(
        "The coins can lie in {ways} ways, and none is likelier than this one, at {chance}.",
        ways=left,
        chance=percent(race.own.chance_of(guess.coins)),
    )
    if left > 3 and race.chance_of_more(3) < 0.5:
        return sentences(msg("{name} is close to winning, so take a chance.", name=rival), odds)
    return sentences(
        msg("A guess is now about as quick as a question, and it may win at once."), odds
    )


def _why_ask(known: Knowledge, question: Question) -> str:
    heard = [known & knowledge.if_answered(question, yes) for yes in (True, False)]
    speakers, at = _who_may_live(known, question.to), AT[question.to]
    if "king" in speakers:
        return _why_look_for_the_king(heard)
    trust: str
    if len(speakers) == 1:
        trust = sentences(
            msg("The person {at} is {who}.", at=at, who=WHO[speakers[0]]), CHARACTER[speakers[0]]
        )
    else:
        trust = msg(
            "The person {at} cannot be the king, so is either always honest or always lying.", at=at
        )
    before, (yes, no) = knowledge.count_placements(known), map(knowledge.count_placements, heard)
    if max(yes, no) == before:
        return sentences(trust, msg("You need not know which yet, for later answers will show it."))
    split = {"ways": before, "yes": yes, "no": no}
    return sentences(
        trust,
        msg("The coins can lie in {ways} ways: yes leaves {yes}, and no leaves {no}.", **split),
    )


def _why_look_for_the_king(heard: list[Knowledge]) -> str:
    aim = msg("The king says what he likes, so first find someone who cannot be him.")
    yes, no = map(knowledge.kingless, heard)
    if yes and no:
        cleared = {"at": AT[yes[0]], "other": AT[no[0]]}
        return sentences(
            aim, msg("A yes clears the person {at}; a no, the one {other}.", **cleared)
        )
    return sentences(
        aim, msg("Whatever the answer to this, one more question will be enough to do that.")
    )


def _who_may_live(known: Knowledge, place: Place) -> tuple[Inhabitant, ...]:
    return tuple(who for who in INHABITANTS if known & LIVES[who, place])
