"""The codes that a player might use: ways for a secret to follow from what is in view."""

from collections.abc import Callable, Iterator
from itertools import combinations, product
from operator import attrgetter
from typing import NamedTuple

from parlour.core.messages import msg_in
from parlour.games.faspeel.moves import FACES, TURNED, Face
from parlour.games.faspeel.text.wording import FACE

_Pair = tuple[str, str]
_COIN = {
    "cover": msg_in("subject", "the cover"),
    "side": msg_in("subject", "the side"),
    "show": msg_in("subject", "the show"),
}


class Signs(NamedTuple):
    """What was in view as a secret was laid. A later flip changes only `show_now`."""

    cover: Face
    side: Face
    show: Face
    show_now: Face
    rival_show: Face
    ahead: bool
    last_secret: Face | None


class Code(NamedTuple):
    """`words` complete "the secret is…". `weight` is how readily a player thinks of it."""

    words: str
    weight: float
    says: Callable[[Signs], Face]


def _following(sign: str, called: str, copied: float, opposed: float) -> tuple[Code, Code]:
    """The codes that copy a sign and that oppose it, with those weights."""

    def face(signs: Signs) -> Face:
        return getattr(signs, sign) or "heads"

    same = msg_in("the secret is", "the same as {sign}", sign=called)
    opposite = msg_in("the secret is", "the opposite of {sign}", sign=called)
    return Code(same, copied, face), Code(opposite, opposed, lambda signs: TURNED[face(signs)])


def _always(face: Face) -> Code:
    return Code(msg_in("the secret is", "always {face}", face=FACE[face]), 3, lambda signs: face)


def _just_when(face: Face, words: str, weight: float, pair: _Pair, *lying: _Pair) -> Code:
    """The secret is `face` just when a pair of coins is `lying` in one of these ways."""
    faces_of = attrgetter(*pair)
    return Code(words, weight, lambda signs: face if faces_of(signs) in lying else TURNED[face])


def _of_two_coins() -> Iterator[Code]:
    for pair, face in product(combinations(_COIN, 2), FACES):
        named = {"face": FACE[face], "one": _COIN[pair[0]], "other": _COIN[pair[1]]}
        words = msg_in("the secret is", "{face} just when {one} and {other} agree", **named)
        agreeing = ((each, each) for each in FACES)
        yield _just_when(face, words, 1.5 if "show" in pair else 3, pair, *agreeing)
        for one, other in product(FACES, FACES):
            words = msg_in(
                "the secret is",
                "{face} just when {one} is {one_face} and {other} is {other_face}",
                one_face=FACE[one],
                other_face=FACE[other],
                **named,
            )
            yield _just_when(face, words, 0.6, pair, (one, other))


SELF_SERVING = Code(
    msg_in(
        "the secret is",
        "laid to match the other player’s show when ahead, and otherwise to miss it",
    ),
    2,
    lambda signs: signs.rival_show if signs.ahead else TURNED[signs.rival_show],
)
CODES = (
    *_following("cover", _COIN["cover"], 14, 6),
    *_following("side", _COIN["side"], 6, 4),
    *_following("show", msg_in("subject", "the player’s own show when it was laid"), 3, 3),
    *_of_two_coins(),
    *map(_always, FACES),
    *_following("show_now", msg_in("subject", "the player’s own show at the bump"), 0.5, 0.5),
    *_following("last_secret", msg_in("subject", "the last one uncovered"), 0.5, 1),
    *_following("rival_show", msg_in("subject", "the other player’s show when it was laid"), 2, 2),
    SELF_SERVING,
)
