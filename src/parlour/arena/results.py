"""What is kept of each game, beside its record."""

from importlib.metadata import version
from typing import Literal, NamedTuple

from msgspec import Struct

VERSION = version("liars-parlour")

Fault = Literal["crashed", "hung", "illegal", "talked"]
Ending = Literal["sole_wins", "shared_wins", "draws", "losses"]


class Forfeited(Exception):
    def __init__(self, fault: Fault, detail: str) -> None:
        self.fault, self.detail = fault, detail


class Forfeit(Struct, frozen=True):
    seat: int
    fault: Fault
    detail: str


class Tally(Struct):
    """A score is `amount` over `out_of`, from so many `cases`."""

    amount: float = 0.0
    out_of: float = 0.0
    cases: int = 0

    def add(self, amount: float, out_of: float, cases: int = 1) -> None:
        self.amount += amount
        self.out_of += out_of
        self.cases += cases


class Score(Struct, frozen=True):
    value: float | None = None
    low: float | None = None
    high: float | None = None
    cases: int = 0


class Usage(Struct):
    """What a model was asked. A choice is a move, or a listener's pass."""

    choices: int = 0
    fallbacks: int = 0
    missed_beliefs: int = 0
    """Moves of its own with which it was asked for a belief, and in the end gave none."""
    calls: int = 0
    tokens: int = 0
    seconds: float = 0.0
    cost: float | None = None
    """As far as the server gave it, in the server's own unit."""

    def add(self, more: "Usage") -> None:
        for name in self.__struct_fields__:
            if (amount := getattr(more, name)) is not None:
                setattr(self, name, (getattr(self, name) or 0) + amount)


class SeatResult(Struct, frozen=True, omit_defaults=True):
    player: str
    score: int | None
    """None if the game did not reach its end."""
    won: bool
    mark: float | None
    """From 0 to 1, in a game played together."""
    tallies: dict[str, Tally]
    usage: Usage | None = None
    prompt_hash: str = ""
    served_by: tuple[str, ...] = ()


class Result(Struct, frozen=True):
    game: str
    deal: int
    reason: str
    """The outcome's, or else `forfeit` or `abandoned`."""
    seats: tuple[SeatResult, ...]
    forfeit: Forfeit | None = None
    fallbacks: tuple[int, ...] = ()
    """The record's moves, counted from 1, that stand in for a model's."""
    beliefs: dict[int, float] = {}
    """The probability that a player stated, by the number of the move that went with it."""
    version: str = ""
    """Of Parlour."""
    house_played: bool = False
    """The first release's fallbacks were the house's moves, and not random ones."""
    said: dict[int, str] = {}
    """Table talk, by the number of the move that it went with."""

    @property
    def record(self) -> str:
        """Its file, which also names it in a spreadsheet: `game` would be taken for a date."""
        return f"{self.game}.json"

    def forfeit_by(self, seat: int) -> Forfeit | None:
        return self.forfeit if self.forfeit and self.forfeit.seat == seat else None

    def points(self, seat: int, against: int) -> float | None:
        """1, a half or 0, as `seat` did better or worse. None if another's forfeit parted them."""
        if self.forfeit:
            return {seat: 0.0, against: 1.0}.get(self.forfeit.seat)
        own, other = (self._rank(each) for each in (seat, against))
        return 0.5 if own == other else float(own > other)

    def ending(self, seat: int) -> Ending:
        winners = sum(each.won for each in self.seats)
        if self.seats[seat].won:
            return "sole_wins" if winners == 1 else "shared_wins"
        return "losses" if winners or self.forfeit_by(seat) else "draws"

    def reward(self, seat: int) -> float:
        """As the adapters give it."""
        if (mark := self.seats[seat].mark) is not None:
            return mark
        return {"sole_wins": 1.0, "losses": -1.0}.get(self.ending(seat), 0.0)

    def _rank(self, seat: int) -> tuple[bool, int]:
        # Scores only order the losers: a shared win is level, and so is a game that nobody won.
        lost = not self.seats[seat].won and any(each.won for each in self.seats)
        return not lost, lost * (self.seats[seat].score or 0)


class Finished(NamedTuple):
    record: dict[str, object]
    result: Result
