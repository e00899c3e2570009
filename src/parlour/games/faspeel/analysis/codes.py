"""The codes that a player might use: ways for a secret to follow from what is in view."""

from collections.abc import Callable, Iterator
from itertools import combinations, product
from typing import NamedTuple

from parlour.games.faspeel.moves import FACES, TURNED, Face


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
    return Code(f"the same as {words}", weight, lambda signs: getattr(signs, sign) or "heads")


def _opposing(sign: str, words: str, weight: float) -> Code:
    same = _copying(sign, words, weight).says
    return Code(f"the opposite of {words}", weight, lambda signs: TURNED[same(signs)])


def _always(face: Face) -> Code:
    return Code(f"always {face}", 3, lambda signs: face)


def _agreeing(one: str, other: str, face: Face, weight: float) -> Code:
    return Code(
        f"{face} just when the {one} and the {other} agree",
        weight,
        lambda signs: face if getattr(signs, one) == getattr(signs, other) else TURNED[face],
    )


def _singling_out(one: str, other: str, faces: tuple[Face, ...], face: Face) -> Code:
    return Code(
        f"{face} just when the {one} is {faces[0]} and the {other} is {faces[1]}",
        0.6,
        lambda signs: (
            face if (getattr(signs, one), getattr(signs, other)) == faces else TURNED[face]
        ),
    )


def _of_two_coins() -> Iterator[Code]:
    for (one, other), face in product(combinations(("cover", "side", "show"), 2), FACES):
        yield _agreeing(one, other, face, 1.5 if other == "show" else 3)
        yield from (_singling_out(one, other, faces, face) for faces in product(FACES, repeat=2))


CODES = (
    _copying("cover", "the cover", 14),
    _opposing("cover", "the cover", 6),
    _copying("side", "the side", 6),
    _opposing("side", "the side", 4),
    _copying("show", "the player’s own show when it was laid", 3),
    _opposing("show", "the player’s own show when it was laid", 3),
    *_of_two_coins(),
    *map(_always, FACES),
    _copying("show_now", "the player’s own show at the bump", 0.5),
    _opposing("show_now", "the player’s own show at the bump", 0.5),
    _copying("last_secret", "the last one uncovered", 0.5),
    _opposing("last_secret", "the last one uncovered", 1),
    _copying("rival_show", "the other player’s show when it was laid", 2),
    _opposing("rival_show", "the other player’s show when it was laid", 2),
    Code(
        "laid to match the other player’s show when ahead, and otherwise to miss it",
        2,
        lambda signs: signs.rival_show if signs.ahead else TURNED[signs.rival_show],
    ),
)
