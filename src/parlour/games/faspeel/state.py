"""Faspeel's options, and the whole truth of a game."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import force_setattr

from parlour.core import game
from parlour.games.faspeel.moves import Face, Square

Phase = Literal["setup", "turn", "rearrange", "over"]
Points = Annotated[int, Meta(ge=1, le=10)]


class Options(game.Options, frozen=True):
    mode: Literal["competitive", "cooperative"] = "competitive"
    first: game.OneOfTwo = 0
    target: Annotated[int, Meta(ge=1, le=100)] = 10
    match_points: Points = 1
    bumper_points: Points = 1
    bumped_points: Points = 3
    bump: Literal["near", "patient"] = "near"
    stalemate: game.Count | None = 100
    claims: bool = False
    showdown: Annotated[int, Meta(ge=2, le=1000)] | UnsetType | None = UNSET

    def __post_init__(self) -> None:
        if self.showdown is None:  # while it is off, it is left out of views and records
            force_setattr(self, "showdown", UNSET)


def quiet_limit(options: Options) -> int | None:
    """The most turns that can pass in a row without a bump."""
    stalemate, showdown = options.stalemate, options.showdown
    return min(stalemate, showdown) if stalemate and showdown else showdown or stalemate


def has_showdown(options: Options) -> bool:
    """Whether there is one that no stalemate forestalls."""
    return quiet_limit(options) != options.stalemate


class Coins(Struct, frozen=True, gc=False):
    """One player's four coins. `secret` is None to those who may not see it."""

    show: Face
    cover: Face
    side: Face
    secret: Face | None

    def covered(self) -> "Coins":
        return Coins(self.show, self.cover, self.side, None)


class State(game.State, frozen=True, kw_only=True):
    options: Options
    phase: Phase = "setup"
    squares: tuple[Square, ...] = ("nw", "se")
    coins: tuple[Coins | None, ...] = (None, None)
    scores: tuple[int, ...] = (0, 0)
    just_came_near: bool = False
    quiet_turns: int = 0  # in a row, without a bump
    flipped_first: bool = False  # in this showdown
    bumper: int = 0  # of the latest bump
    # The initial of every secret set, for the end. A string, since a long one is cheap to extend.
    secrets: tuple[str, ...] = ("", "")

    def coins_of(self, seat: int) -> Coins:
        coins = self.coins[seat]
        assert coins is not None, "play begins only when both have set up"
        return coins
