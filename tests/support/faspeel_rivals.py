"""Simple players to measure Faspeel's bots against. They share no code with those bots."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from random import Random

from msgspec.structs import replace

from parlour.core.moves import Move
from parlour.games.faspeel import Bump, Change, Flip, Setup, View
from parlour.games.faspeel.events import Bumped

UNSEEN = 3_000_000  # the number of a game to start from: the bots were tuned on lower ones

Code = Callable[[dict[str, bool]], bool]
"""From which visible coins are heads, to whether the secret is."""


def _code(coins: tuple[str, ...], heads: tuple[bool, ...]) -> Code:
    table = dict(zip(product((False, True), repeat=len(coins)), heads, strict=True))
    return lambda faces: table[tuple(faces[coin] for coin in coins)]


_VISIBLE = ("cover", "side", "show")
CODES = [
    *(_code((coin,), heads) for coin in _VISIBLE for heads in ((False, True), (True, False))),
    *(
        _code(coins, heads)
        for coins in combinations(_VISIBLE, 2)
        for heads in product((False, True), repeat=4)
        if heads[:2] != heads[2:] and heads[::2] != heads[1::2]  # both coins matter
    ),
]
"""Every code over one or two visible coins."""


class Drifter:
    """Picks evenly among the legal kinds of move, and sets its coins at random."""

    KINDS = ("setup", "move", "flip", "change", "bump")

    def __init__(self, seed: int) -> None:
        self.dice = Random(seed)

    def choose(self, view: View) -> Move:
        kinds = [kind for kind in self.KINDS if view.legal_moves.of(kind)]
        return self.dice.choice(view.legal_moves.of(self.dice.choice(kinds)))


class Pouncer(Drifter):
    """Drifts, but bumps blindly at every chance."""

    def choose(self, view: View) -> Move:
        return Bump() if view.legal_moves.of("bump") else super().choose(view)


class Signaller(Drifter):
    """A partner who drifts, bumps only if forced, and keeps to one code and then to another."""

    KINDS = ("setup", "move", "flip", "change")

    def __init__(self, seed: int, switch_after: int) -> None:
        super().__init__(seed)
        self._codes = self.dice.sample(CODES, 2)
        self._switch_after = switch_after
        self._bumps = 0

    def choose(self, view: View) -> Move:
        self._bumps += view.phase == "rearrange"
        if view.quiet_turns == view.options.showdown:
            return Bump()
        move = super().choose(view)
        if not isinstance(move, Setup | Change):
            return move
        show = (move if isinstance(move, Setup) else view.coins[view.seat]).show
        faces = {"cover": move.cover, "side": move.side, "show": show}
        code = self._codes[self._bumps >= self._switch_after]
        secret = "heads" if code({coin: faces[coin] == "heads" for coin in faces}) else "tails"
        return replace(move, secret=secret)


When = Callable[[int], bool]
"""A condition on a player's lead."""


def never(lead: int) -> bool:
    return False


def always(lead: int) -> bool:
    return True


def ahead(lead: int) -> bool:
    return lead > 0


def not_behind(lead: int) -> bool:
    return lead >= 0


def behind(lead: int) -> bool:
    return lead < 0


@dataclass
class Stonewaller:
    """Lays its secret again each turn against the other's show, and by default does no more."""

    seed: int
    matches: When = ahead
    bumps: When = never
    chases: When = never
    flees: When = never
    drifts: float = 0  # the share of turns that it plays as a drifter would
    blunders: float = 0  # the share of secrets that it lays the wrong way up
    thrifty: bool = False  # flips, unless it is near and its secret is wrong
    disguised: bool = False  # flips on half its turns while level and away, to look ordinary
    bluffs: float = 0  # the share of secrets that it reverses just before the other's showdown

    def __post_init__(self) -> None:
        self.drifter = Drifter(self.seed)

    def choose(self, view: View) -> Move:
        dice, menu = self.drifter.dice, view.legal_moves
        if view.phase == "setup" or dice.random() < self.drifts:
            return self.drifter.choose(view)
        if view.quiet_turns == view.options.showdown:
            return dice.choice([*menu.of("flip"), Bump()])
        lead = view.scores[view.seat] - view.scores[1 - view.seat]
        if self.disguised and menu.of("flip") and not (lead or view.near) and dice.random() < 0.5:
            return Flip()
        if menu.of("bump") and self.bumps(lead):
            return Bump()
        if menu.of("move") and (self.flees if view.near else self.chases)(lead):
            return dice.choice(menu.of("move"))
        show = view.coins[1 - view.seat].show
        last_word = view.quiet_turns + 1 == view.options.showdown
        reverses = self.bluffs if self.bluffs and last_word else self.blunders
        to_match = self.matches(lead) != (dice.random() < reverses)
        safe = not view.near or (view.coins[view.seat].secret == show) == to_match
        if self.thrifty and safe and view.phase == "turn":
            return Flip()
        return dice.choice([m for m in menu.of("change") if (m.secret == show) == to_match])


STONEWALLERS = {
    "does no more": Stonewaller,
    "drifts on one turn in twenty": partial(Stonewaller, drifts=0.05),
    "drifts on one turn in five": partial(Stonewaller, drifts=0.2),
    "drifts on half its turns": partial(Stonewaller, drifts=0.5),
    "mislays one secret in five": partial(Stonewaller, blunders=0.2),
    "always lays to miss": partial(Stonewaller, matches=never),
    "always lays to match": partial(Stonewaller, matches=always),
    "lays only when it must": partial(Stonewaller, thrifty=True),
    "bumps whenever it can": partial(Stonewaller, bumps=always),
    "chases and bumps": partial(Stonewaller, bumps=always, chases=always),
    "chases and bumps when ahead": partial(Stonewaller, bumps=ahead, chases=ahead),
    "chases and bumps when ahead, and drifts on one turn in ten": partial(
        Stonewaller, bumps=ahead, chases=ahead, drifts=0.1
    ),
    "chases and bumps when ahead, and flees when behind": partial(
        Stonewaller, bumps=ahead, chases=ahead, flees=behind
    ),
    "chases, bumps and flees so, and drifts on one turn in twenty": partial(
        Stonewaller, bumps=ahead, chases=ahead, flees=behind, drifts=0.05
    ),
    "chases, bumps and flees so, and lays only when it must": partial(
        Stonewaller, bumps=ahead, chases=ahead, flees=behind, thrifty=True
    ),
    "chases and bumps unless behind, and then flees": partial(
        Stonewaller, bumps=not_behind, chases=not_behind, flees=behind
    ),
    "is disguised, chases and bumps when ahead, and flees when behind": partial(
        Stonewaller, bumps=ahead, chases=ahead, flees=behind, disguised=True
    ),
    "is disguised, chases and bumps unless behind, and then flees": partial(
        Stonewaller, bumps=not_behind, chases=not_behind, flees=behind, disguised=True
    ),
    "always flees, and tosses a coin for a showdown": partial(
        Stonewaller, flees=always, bluffs=0.5
    ),
    "chases, bumps and flees so, and tosses a coin for a showdown": partial(
        Stonewaller, bumps=ahead, chases=ahead, flees=behind, bluffs=0.5
    ),
    "reverses its secret for a showdown": partial(Stonewaller, bluffs=1),
}

Reading = Callable[[View, Random], bool]
"""Whether the opponent's cover is taken to be true."""


def _as_last_time(view: View, dice: Random) -> bool:
    bumps = (e for e in reversed(view.log) if isinstance(e, Bumped) and e.seat == view.seat)
    return next((bump.found.cover == bump.found.secret for bump in bumps), True)


@dataclass
class Counter:
    """Wants a match only when ahead, aims by its `reading`, and bumps as soon as it has aimed."""

    seed: int
    reading: Reading | None = None  # None bumps without aiming
    comes_near: bool = True
    flips_first: bool = False  # in case the opponent came near because the bump suits them

    def choose(self, view: View) -> Move:
        dice, menu = Random(f"{self.seed}/{len(view.log)}"), view.legal_moves
        if view.phase != "turn":
            return dice.choice(menu.of("setup") or menu.of("change"))
        own, other = view.coins[view.seat], view.coins[1 - view.seat]
        if not menu.of("flip"):
            return Bump()
        if self.reading:
            would_match = (own.show == other.cover) == self.reading(view, dice)
            if would_match != (view.scores[view.seat] > view.scores[1 - view.seat]):
                return Flip()
        if menu.of("bump"):
            suspicious = self.flips_first and view.log[-1].type in ("moved", "changed")
            return Flip() if suspicious else Bump()
        return dice.choice(menu.of("move" if self.comes_near else "change"))


COUNTERS = {
    "bumps at once": Counter,
    "waits, then bumps at once": partial(Counter, comes_near=False),
    "believes the cover": partial(Counter, reading=lambda view, dice: True),
    "disbelieves the cover": partial(Counter, reading=lambda view, dice: False),
    "expects the same as last time": partial(Counter, reading=_as_last_time),
    "believes until the last three points": partial(
        Counter, reading=lambda view, dice: max(view.scores) < 7
    ),
    "flips after every step or change": partial(Counter, flips_first=True),
    "flips at random": partial(Counter, reading=lambda view, dice: dice.random() < 0.5),
}
