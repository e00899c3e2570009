"""A first game, in which the learner reads a true message, then a false one, and then is read."""

from random import Random
from typing import NamedTuple

from parlour.core.bots import HouseBot
from parlour.core.messages import msg, sentences
from parlour.core.moves import Move, Resign
from parlour.games.faspeel.events import Bumped, Changed
from parlour.games.faspeel.moves import TURNED, Bump, Change, Flip, Setup
from parlour.games.faspeel.state import Coins
from parlour.games.faspeel.text.wording import FACE
from parlour.games.faspeel.view import View

LEARNER, TUTOR = 0, 1
# With a lower target, a lost toss would end the lesson before the learner had sent a message.
OPTIONS = {"first": LEARNER, "target": 5, "claims": True}

_READINGS = 2  # the learner's bumps: on a true word, and then on a false one


class Step(NamedTuple):
    idea: str
    task: str | None = None
    needs_form: bool = False
    """The form for one's own message is kept out of sight until it matters."""


_APPROACH = Step(
    msg("You each have a secret coin. You score by bumping, and the first to 5 wins."),
    msg("Move to a square beside theirs."),
)
_BUMP = Step(
    msg("If the face you show matches their secret, you both score. If not, you toss for points."),
    msg("Tap their coin to bump it."),
)
_REARRANGE = Step(
    msg("They have seen your secret, so you may lay it afresh."),
    msg("Choose a secret and a cover, true or false."),
    needs_form=True,
)
_LAST = Step(
    msg("The side coin is a second signal. With the cover, it can spell a code of your own."),
    msg("Take any turn to finish the lesson."),
    needs_form=True,
)
_SUMMING_UP = msg(
    "That is Faspeel: a match helps whoever is ahead, and a word is believed only until it is "
    "caught out. In the full game, cover and side may mean anything: each invents a code."
)


def opening(view: View) -> Move:
    return Setup(show="tails", cover="heads", side="heads", secret="heads")


def step(view: View) -> Step:
    bumps = _bumps(view)
    if view.outcome:
        return Step(sentences(_moral(bumps[-1]) if bumps else None, _SUMMING_UP))
    if view.phase == "setup" or not (bumps or view.near):
        return _APPROACH
    if view.phase == "rearrange":
        return _REARRANGE if LEARNER in view.waiting_on else Step(_moral(bumps[-1]))
    if _tutor_has_bumped(view):
        return _LAST
    if len(bumps) >= _READINGS:
        return _being_read(view, bumps[-1])
    own, theirs = _coins(view, LEARNER), _coins(view, TUTOR)
    if own.show == theirs.cover:
        return _BUMP
    word = msg(
        "Their cover is their word: they say their secret is {face}.", face=FACE[theirs.cover]
    )
    return Step(
        sentences(_moral(bumps[-1]) if bumps else None, word),
        msg("Tap your coin to flip it to {face}.", face=FACE[theirs.cover]),
    )


def _moral(bump: Bumped) -> str:
    honest = bump.found.cover == bump.found.secret
    if bump.seat == TUTOR and honest:
        return msg("They believed you, and it was true.")
    if bump.seat == TUTOR:
        return msg("They believed you, and your bluff forced a toss.")
    if honest:
        return msg("That time they told the truth.")
    if bump.matched:
        return msg("They lied, and you saw through it!")
    return msg(
        "Bluffed! They lied, so you had to toss: two tails give them 3, and anything else gives "
        "you 1."
    )


def _being_read(view: View, last: Bumped) -> Step:
    spoken = (e for e in view.log[-2:] if isinstance(e, Changed) and e.seat == LEARNER)
    if any(spoken):
        return Step(
            msg("They turn their coin to your word, and then they bump."),
            msg("Stand by it with Pretend to change, or swap your secret."),
            needs_form=True,
        )
    return Step(
        sentences(_moral(last), msg("Now they will believe your cover.")),
        msg("Set your message below: true for a match, or false for a toss."),
        needs_form=True,
    )


def _bumps(view: View) -> list[Bumped]:
    return [event for event in view.log if isinstance(event, Bumped)]


def _tutor_has_bumped(view: View) -> bool:
    return any(bump.seat == TUTOR for bump in _bumps(view))


def _coins(view: View, seat: int) -> Coins:
    coins = view.coins[seat]
    assert coins is not None, "both have set up"
    return coins


class Tutor(HouseBot[View]):
    """Waits to be bumped twice, and lies the second time. Then it bumps on trust, and resigns."""

    def decide(self, view: View, dice: Random) -> Move:
        if view.phase == "setup":
            return Setup(show="tails", cover="heads", side="tails", secret="heads")
        own, learner, bumps = _coins(view, TUTOR), _coins(view, LEARNER), len(_bumps(view))
        if view.phase == "rearrange":
            word = TURNED[learner.show]  # so that believing it takes a flip
            return Change(word, own.side, learner.show if bumps == 1 else word)
        if _tutor_has_bumped(view):
            return Resign()
        if not view.near:
            return view.legal_moves.of("move")[0]
        if bumps < _READINGS:
            assert own.secret is not None
            return Change(own.cover, own.side, own.secret)
        return Bump() if own.show == learner.cover else Flip()
