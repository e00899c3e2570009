"""The codes that a player might use: ways for a secret to follow from what is in view."""

from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import NamedTuple

from parlour.core.messages import msg_in
from parlour.games.faspeel.moves import FACES, TURNED, Face
from parlour.games.faspeel.text.wording import FACE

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


def _copying(sign: str, words: str, weight: float) -> Code:
    return Code(words, weight, lambda signs: getattr(signs, sign) or "heads")


def _opposing(sign: str, words: str, weight: float) -> Code:
    same = _copying(sign, words, weight).says
    return Code(words, weight, lambda signs: TURNED[same(signs)])


def _always(face: Face) -> Code:
    return Code(msg_in("the secret is", "always {face}", face=FACE[face]), 3, lambda signs: face)


def _agreeing(one: str, other: str, face: Face, weight: float) -> Code:
    coins = {"one": _COIN[one], "other": _COIN[other]}
    return Code(
        msg_in(
            "the secret is", "{face} just when {one} and {other} agree", face=FACE[face], **coins
        ),
        weight,
        lambda signs: face if getattr(signs, one) == getattr(signs, other) else TURNED[face],
    )


def _singling_out(one: str, other: str, faces: tuple[Face, ...], face: Face) -> Code:
    words = msg_in(
        "the secret is",
        "{face} just when {one} is {one_face} and {other} is {other_face}",
        face=FACE[face],
        one=_COIN[one],
        one_face=FACE[faces[0]],
        other=_COIN[other],
        other_face=FACE[faces[1]],
    )
    return Code(
        words,
        0.6,
        lambda signs: (
            face if (getattr(signs, one), getattr(signs, other)) == faces else TURNED[face]
        ),
    )


def _of_two_coins() -> Iterator[Code]:
    for (one, other), face in product(combinations(("cover", "side", "show"), 2), FACES):
        yield _agreeing(one, other, face, 1.5 if other == "show" else 3)
        yield from (_singling_out(one, other, faces, face) for faces in product(FACES, repeat=2))


SELF_SERVING = Code(
    msg_in(
        "the secret is",
        "laid to match the other player’s show when ahead, and otherwise to miss it",
    ),
    2,
    lambda signs: signs.rival_show if signs.ahead else TURNED[signs.rival_show],
)
CODES = (
    _copying("cover", msg_in("the secret is", "the same as the cover"), 14),
    _opposing("cover", msg_in("the secret is", "the opposite of the cover"), 6),
    _copying("side", msg_in("the secret is", "the same as the side"), 6),
    _opposing("side", msg_in("the secret is", "the opposite of the side"), 4),
    _copying(
        "show", msg_in("the secret is", "the same as the player’s own show when it was laid"), 3
    ),
    _opposing(
        "show", msg_in("the secret is", "the opposite of the player’s own show when it was laid"), 3
    ),
    *_of_two_coins(),
    *map(_always, FACES),
    _copying(
        "show_now", msg_in("the secret is", "the same as the player’s own show at the bump"), 0.5
    ),
    _opposing(
        "show_now",
        msg_in("the secret is", "the opposite of the player’s own show at the bump"),
        0.5,
    ),
    _copying("last_secret", msg_in("the secret is", "the same as the last one uncovered"), 0.5),
    _opposing("last_secret", msg_in("the secret is", "the opposite of the last one uncovered"), 1),
    _copying(
        "rival_show",
        msg_in("the secret is", "the same as the other player’s show when it was laid"),
        2,
    ),
    _opposing(
        "rival_show",
        msg_in("the secret is", "the opposite of the other player’s show when it was laid"),
        2,
    ),
    SELF_SERVING,
)
