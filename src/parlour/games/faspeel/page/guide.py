"""A first game, in which the learner believes a cover, is bluffed, is read, and cracks a code."""

from random import Random
from typing import NamedTuple

from parlour.core.bots import HouseBot
from parlour.core.messages import msg, sentences
from parlour.core.moves import Move, Resign
from parlour.games.faspeel.events import Bumped, Changed
from parlour.games.faspeel.moves import FACES, TURNED, Bump, Change, Flip, Setup
from parlour.games.faspeel.text.wording import FACE
from parlour.games.faspeel.view import View, coins_of

LEARNER, TUTOR = 0, 1
OPTIONS = {"first": LEARNER, "showdown": None}

_READINGS = 2  # the learner's bumps: on a true word, and then on a false one
_PROOF = 2  # matches in a row, since one may be luck


class Coaching(NamedTuple):
    idea: str
    task: str | None = None
    needs_form: bool = False
    """The form for one's own message is kept out of sight until it matters."""


_APPROACH = Coaching(
    msg("You each have a secret coin. You score by bumping, and the first to 10 wins."),
    msg("Move to a square beside theirs."),
)
_MATCHING = msg(
    "If the face you show matches their secret, you both score. If not, you toss for points."
)
_REARRANGE = Coaching(
    msg("They have seen your secret, so you may lay it afresh."),
    msg("Choose a secret and a cover, true or false."),
    needs_form=True,
)
_SUMMING_UP = msg(
    "Their secret was always the opposite of their side coin. That is Faspeel: crack their code, "
    "and change yours before they crack it."
)


def first_move(view: View) -> Move:
    return Setup(show="tails", cover="heads", side="heads", secret="heads")


def step(view: View) -> Coaching:
    bumps = _bumps(view)
    if view.outcome or _cracked(bumps):
        return Coaching(sentences(msg("Cracked!") if _cracked(bumps) else None, _SUMMING_UP))
    if view.phase == "setup" or not (bumps or view.near):
        return _APPROACH
    if view.phase == "rearrange" and LEARNER in view.waiting_on:
        return _REARRANGE
    if any(bump.seat == TUTOR for bump in bumps):
        return Coaching(_clue(bumps[-1]), msg("Show the face that you think they hide, and bump."))
    if view.phase == "rearrange":
        return Coaching(_moral(bumps[-1]))
    if len(bumps) >= _READINGS:
        return _being_read(view, bumps[-1])
    word, moral = coins_of(view, TUTOR).cover, _moral(bumps[-1]) if bumps else None
    said = msg("Their cover is their word: they say their secret is {face}.", face=FACE[word])
    if coins_of(view, LEARNER).show != word:
        flip = msg("Tap your coin to flip it to {face}.", face=FACE[word])
        return Coaching(sentences(moral, said), flip)
    return Coaching(
        sentences(moral, said) if moral else _MATCHING, msg("Tap their coin to bump it.")
    )


def _clue(last: Bumped) -> str:
    if last.seat == TUTOR:
        return msg("They have kept to a code all along. Can you find it in the columns above?")
    if last.matched:
        return msg("A match! Luck, or have you cracked it? Match once more to prove it.")
    return msg("Not that. Forget their cover: in each column, set the side against the secret.")


def _moral(bump: Bumped) -> str:
    if bump.found.cover == bump.found.secret:
        return msg("That time they told the truth.")
    if bump.matched:
        return msg("They lied, and you saw through it!")
    return msg(
        "Bluffed! They lied, so you had to toss: two tails give them 3, and anything else gives "
        "you 1."
    )


def _being_read(view: View, last: Bumped) -> Coaching:
    spoken = (e for e in view.log[-2:] if isinstance(e, Changed) and e.seat == LEARNER)
    if any(spoken):
        return Coaching(
            msg("They turn their coin to your word, and then they bump."),
            msg("Stand by it with Pretend to change, or swap your secret."),
            needs_form=True,
        )
    return Coaching(
        sentences(_moral(last), msg("Now they will believe your cover.")),
        msg("Set your message below: true for a match, or false for a toss."),
        needs_form=True,
    )


def _bumps(view: View) -> list[Bumped]:
    return [event for event in view.log if isinstance(event, Bumped)]


def _cracked(bumps: list[Bumped]) -> bool:
    proof = [bump.seat == LEARNER and bump.matched for bump in bumps[-_PROOF:]]
    return all(proof) and any(bump.seat == TUTOR for bump in bumps)


class Tutor(HouseBot[View]):
    """Its secret is always the opposite of its side. It bumps once, on trust, and else waits."""

    def decide(self, view: View, dice: Random) -> Move:
        if view.phase == "setup":
            return Setup(show="tails", cover="heads", side="tails", secret="heads")
        own, show, bumps = coins_of(view, TUTOR), coins_of(view, LEARNER).show, _bumps(view)
        if _cracked(bumps):
            return Resign()
        if view.phase == "rearrange":
            # First a lie, and then covers that mean nothing.
            cover, side = (show, show) if len(bumps) == 1 else dice.choices(FACES, k=2)
            return Change(cover, side, TURNED[side])
        if not view.near:
            return view.legal_moves.of("move")[0]
        if len(bumps) < _READINGS or any(bump.seat == TUTOR for bump in bumps):
            return Change(own.cover, own.side, TURNED[own.side])
        return Bump() if own.show == coins_of(view, LEARNER).cover else Flip()
