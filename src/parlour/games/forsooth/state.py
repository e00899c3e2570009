"""Forsooth's options, and the whole truth of a game."""

from typing import Literal

from parlour.core import game
from parlour.games.forsooth.moves import Inhabitant, Question, Setup

Phase = Literal["setup", "turn", "answer", "disclose", "over"]


class Options(game.Options, frozen=True):
    first: game.OneOfTwo = 0
    turn_limit: game.Count | None = 200


class State(game.State, frozen=True, kw_only=True):
    options: Options
    phase: Phase = "setup"
    regions: tuple[Setup | None, ...] = (None, None)
    disclosed: tuple[frozenset[Inhabitant], ...] = (frozenset(), frozenset())
    turns: int = 0  # those that are complete
    question: Question | None = None
    lies: tuple[int, ...] = ()

    def region(self, seat: int) -> Setup:
        region = self.regions[seat]
        assert region is not None, "play begins only when both have set up"
        return region
