"""Forsooth's pieces and moves."""

from itertools import permutations, product
from operator import eq, gt, lt
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from parlour.core.moves import Move, Resign

Place = Literal["mountain", "valley", "river"]
Inhabitant = Literal["king", "queen", "tax_collector"]
Comparison = Literal["less", "equal", "greater"]

PLACES: tuple[Place, ...] = get_args(Place)
INHABITANTS: tuple[Inhabitant, ...] = get_args(Inhabitant)
COMPARISONS: tuple[Comparison, ...] = get_args(Comparison)
COMPARE = {"less": lt, "equal": eq, "greater": gt}
CENTS = {"quarter": 25, "dime": 10, "nickel": 5, "penny": 1}
MOST_CENTS = 40


class Homes(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Who lives at each place."""

    mountain: Inhabitant
    valley: Inhabitant
    river: Inhabitant

    def __post_init__(self) -> None:
        if len({self.mountain, self.valley, self.river}) < len(PLACES):
            raise ValueError("the king, the queen and the tax collector need one place each")

    def at(self, place: Place) -> Inhabitant:
        who: Inhabitant = getattr(self, place)
        return who

    def of(self, who: Inhabitant) -> Place:
        return next(place for place in PLACES if self.at(place) == who)


class Coins(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Where each coin lies."""

    quarter: Place
    dime: Place
    nickel: Place
    penny: Place

    def at(self, place: Place) -> list[str]:
        return [coin for coin in CENTS if getattr(self, coin) == place]

    def wealth(self, place: Place) -> int:
        return sum(CENTS[coin] for coin in self.at(place))


class Setup(Move, frozen=True, tag="setup"):
    """Hide your inhabitants and your coins."""

    homes: Homes
    coins: Coins


class AskHome(Move, frozen=True, tag="ask_home"):
    """Ask the person at `to` whether `who` lives at `place`."""

    to: Place
    who: Inhabitant
    place: Place

    def is_true(self, region: Setup) -> bool:
        return region.homes.at(self.place) == self.who


class AskWealth(Move, frozen=True, tag="ask_wealth"):
    """Ask the person at `to` how the wealth at `place` compares with `cents`."""

    to: Place
    place: Place
    comparison: Comparison
    cents: Annotated[int, Meta(ge=1, le=MOST_CENTS)]

    def is_true(self, region: Setup) -> bool:
        return bool(COMPARE[self.comparison](region.coins.wealth(self.place), self.cents))


class Answer(Move, frozen=True, tag="answer"):
    """Answer for the inhabitant who was asked."""

    yes: bool


class Guess(Move, frozen=True, tag="guess"):
    """Say where all four of the other region's coins are."""

    coins: Coins


class Disclose(Move, frozen=True, tag="disclose"):
    """After a wrong guess, make the home of one of your own inhabitants public."""

    who: Inhabitant


Question = AskHome | AskWealth
AnyMove = Setup | AskHome | AskWealth | Answer | Guess | Disclose | Resign

PLACEMENTS = tuple(Coins(*places) for places in product(PLACES, repeat=len(CENTS)))
SETUPS = tuple(
    Setup(Homes(*homes), coins) for homes in permutations(INHABITANTS) for coins in PLACEMENTS
)
QUESTIONS: tuple[Question, ...] = (
    *(AskHome(*parts) for parts in product(PLACES, INHABITANTS, PLACES)),
    *(
        AskWealth(*parts)
        for parts in product(PLACES, PLACES, COMPARISONS, range(1, MOST_CENTS + 1))
    ),
)
SUMS = tuple(sorted({coins.wealth("river") for coins in PLACEMENTS} & {*range(1, MOST_CENTS + 1)}))
"""Those that coins can make. A question about any other asks nothing new."""
GUESSES = tuple(map(Guess, PLACEMENTS))
# Research adapters number the moves in this order, so it is fixed.
EVERY_MOVE = (
    *SETUPS,
    *QUESTIONS,
    *GUESSES,
    Answer(False),
    Answer(True),
    *map(Disclose, INHABITANTS),
    Resign(),
)
