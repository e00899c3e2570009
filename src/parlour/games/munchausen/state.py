"""Baron Munchausen's options, and the whole truth of a game."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import force_setattr

from parlour.core import game
from parlour.games.munchausen.moves import Introduce, Kind, Shape

Phase = Literal[
    "introductions", "prompting", "invited", "telling", "wager",
    "motion", "challenged", "duel", "voting", "over",
]  # fmt: skip
Ending = Literal["finished", "ousted", "declined", "retired"]
Pair = tuple[int, int]

FEWEST, MOST = 3, 20


class Options(game.Options, frozen=True):
    telling: Literal["written", "spoken"] = "written"
    purse: Annotated[int, Meta(ge=1, le=100)] | None = None
    first: Annotated[int, Meta(ge=0, lt=MOST)] | None = None
    toast: Literal["offers", "ends"] = "offers"
    tale_minutes: (
        Annotated[int, Meta(ge=1, le=100_000)] | Annotated[float, Meta(gt=0, le=100_000)] | None
    ) = 5
    coins: Literal["real"] | UnsetType | None = UNSET

    def __post_init__(self) -> None:
        if self.coins is None:  # while it is off, it is left out of views and records
            force_setattr(self, "coins", UNSET)
        if self.coins and self.telling != "spoken":
            raise ValueError("`coins: real` needs `telling: spoken`")


class Wager(Struct, frozen=True):
    """An interruption by `seat`."""

    seat: int
    kind: Kind
    text: str | None


class Tale(Struct, frozen=True):
    """The turn in hand. `prompter` is None when a motion named the subject."""

    teller: int
    prompter: int | None
    subject: str | None = None
    passages: int = 0
    companion: str | None = None
    toasted: tuple[int, ...] = ()  # since the latest passage
    points: tuple[Wager, ...] = ()  # conceded, and still to be built in


class Told(Struct, frozen=True):
    """A turn that is over."""

    teller: int
    subject: str | None
    ending: Ending


class Motion(Struct, frozen=True):
    subject: str
    staked: tuple[int, ...]  # the mover first
    needed: int


class Duel(Struct, frozen=True):
    """Its tuples follow `seats`, where the challenger is first."""

    seats: Pair
    wins: tuple[int, ...] = (0, 0)
    rounds: int = 0
    armed: tuple[bool, ...] = (False, False)
    hands: tuple[Shape | None, ...] = (None, None)


class State(game.State, frozen=True, kw_only=True):
    options: Options
    phase: Phase = "introductions"
    characters: tuple[Introduce | None, ...]
    purses: tuple[int, ...]
    bounties: tuple[int, ...]
    stake: int = 0
    pot_boy: int = 0
    retired: tuple[int, ...] = ()
    opener: int = 0
    tale: Tale | None = None
    told: tuple[Told, ...] = ()
    wager: Wager | None = None
    motion: Motion | None = None
    challenge: Pair | None = None  # challenger, accused
    duel: Duel | None = None
    grievances: frozenset[Pair] = frozenset()  # injured, insulter
    apologies: frozenset[Pair] = frozenset()  # challenger, accused
    voted: tuple[int, ...] = ()

    def company(self, start: int = 0) -> list[int]:
        """Those not retired, going right from `start` and beginning with it."""
        seats = len(self.purses)
        around = (seat % seats for seat in range(start, start + seats))
        return [seat for seat in around if seat not in self.retired]

    @property
    def candidates(self) -> list[int]:
        heard = {told.teller for told in self.told if told.ending in ("finished", "ousted")}
        return sorted(heard.difference(self.retired))

    @property
    def present_tale(self) -> Tale:
        assert self.tale is not None, "only the phases of a turn ask for its tale"
        return self.tale

    @property
    def parties(self) -> Pair:
        """The teller and the interrupter, in the order in which they reply."""
        assert self.wager is not None
        return self.present_tale.teller, self.wager.seat

    def pay(self, seat: int, coins: int) -> "State":
        """Moves coins from a purse to the stake, or back if `coins` is negative."""
        purses = game.with_seat(self.purses, seat, self.purses[seat] - coins)
        return self.emit(purses=purses, stake=self.stake + coins)

    def award_stake(self, seat: int) -> "State":
        return self.pay(seat, -self.stake)
