"""The codes that a player might use, and how likely each is by the secrets that bumps uncovered."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, combinations, product
from math import log2
from operator import attrgetter, mul
from statistics import fmean
from typing import NamedTuple

from parlour.core.messages import msg_in
from parlour.games.faspeel.analysis.sightings import Sighting, Signs
from parlour.games.faspeel.moves import FACES, TURNED, Face
from parlour.games.faspeel.text.wording import FACE

_Pair = tuple[str, str]
_COIN = {
    "cover": msg_in("subject", "the cover"),
    "side": msg_in("subject", "the side"),
    "show": msg_in("subject", "the show"),
}

SWITCH = 0.05
"""The chance that a player takes up a fresh code between one sighting and the next."""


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


class _Theory(NamedTuple):
    code: Code | None
    kept: float  # how often the secret obeys the code
    prior: float


def _theories() -> Iterator[_Theory]:
    yield _Theory(None, 0.5, 0.25)
    total = sum(code.weight for code in CODES)
    for code in CODES:
        yield _Theory(code, 0.99, 0.6 * code.weight / total)
        yield _Theory(code, 0.8, 0.15 * code.weight / total)  # with a lie now and then


_THEORIES = tuple(_theories())
_PRIOR = tuple(theory.prior for theory in _THEORIES)
_SUSPICION = tuple(
    0.2 * prior + 0.8 * (code is SELF_SERVING and kept > 0.9) for code, kept, prior in _THEORIES
)


@cache
def _likelihoods(signs: Signs, secret: Face) -> tuple[float, ...]:
    return tuple(
        kept if code and code.says(signs) == secret else 1 - kept for code, kept, _ in _THEORIES
    )


class Belief(NamedTuple):
    """How likely each code is, or none at all, by Bayes' rule."""

    weights: tuple[float, ...] = _PRIOR

    def chance(self, signs: Signs, secret: Face) -> float:
        """That `secret` lies under `signs`."""
        chance: float = sum(map(mul, self.weights, _likelihoods(signs, secret)))
        return chance

    def guess(self, signs: Signs) -> Face:
        return "heads" if self.chance(signs, "heads") >= 0.5 else "tails"

    def after(self, sighting: Sighting, switch: float = SWITCH) -> "Belief":
        joint = list(map(mul, self.weights, _likelihoods(*sighting)))
        stays = (1 - switch) / sum(joint)
        pairs = zip(joint, _PRIOR, strict=True)
        return Belief(tuple([stays * weight + switch * prior for weight, prior in pairs]))

    def ranking(self) -> list[tuple[Code | None, float]]:
        """Each code with its chance, likeliest first. None is a secret that follows nothing."""
        chances: dict[Code | None, float] = {}
        for theory, weight in zip(_THEORIES, self.weights, strict=True):
            chances[theory.code] = chances.get(theory.code, 0) + weight
        return sorted(chances.items(), key=lambda pair: -pair[1])


@lru_cache(maxsize=256)
def believe(
    sightings: tuple[Sighting, ...], switch: float = SWITCH, *, suspicious: bool = False
) -> Belief:
    """A `suspicious` reader starts by expecting secrets laid to suit their owner."""
    belief = Belief(_SUSPICION if suspicious else _PRIOR)
    for sighting in sightings:
        belief = belief.after(sighting, switch)
    return belief


def forecasts(sightings: Iterable[Sighting], switch: float = SWITCH) -> Iterator[float]:
    """The chance given to each secret by a reader who had seen only the earlier ones."""
    belief = Belief()
    for sighting in sightings:
        yield belief.chance(*sighting)
        belief = belief.after(sighting, switch)


def given_away(sightings: Sequence[Sighting]) -> float:
    """The bits of each secret, from 0 to 1, that a reader who learnt as it went knew in advance.

    Nothing is fitted in hindsight, so a few lucky sightings do not pass for a code.
    """
    return max(0, 1 + fmean(map(log2, forecasts(sightings)))) if sightings else 0


def spells(sightings: Sequence[Sighting]) -> list[range]:
    """The sightings' places, cut wherever a switch of code explains them clearly better."""

    def evidence(order: Iterable[Sighting]) -> list[float]:
        return [0, *accumulate(map(log2, forecasts(order, switch=0)))]

    def cut(spell: range) -> list[range]:
        seen = sightings[spell.start : spell.stop]
        before, after = evidence(seen), evidence(reversed(seen))[::-1]
        gains = {at: before[at] + after[at] - before[-1] for at in range(1, len(seen))}
        best = max(gains, key=gains.__getitem__, default=None)
        # With more places to cut, luck alone finds a better one, so each must do better still.
        if best is None or gains[best] < log2(4 * len(gains)):
            return [spell]
        return cut(spell[:best]) + cut(spell[best:])

    return cut(range(len(sightings)))
