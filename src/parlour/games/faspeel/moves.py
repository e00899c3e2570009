"""Faspeel's board, coins and moves."""

from itertools import product
from typing import Literal, get_args

from parlour.core.moves import Move, Resign

Square = Literal["nw", "ne", "sw", "se"]
Face = Literal["heads", "tails"]

SQUARES: tuple[Square, ...] = get_args(Square)
FACES: tuple[Face, ...] = get_args(Face)
DIAGONAL: dict[Square, Square] = {"nw": "se", "ne": "sw", "sw": "ne", "se": "nw"}
TURNED: dict[Face, Face] = {"heads": "tails", "tails": "heads"}


class Setup(Move, frozen=True, tag="setup"):
    """Lay out your four coins."""

    show: Face
    cover: Face
    side: Face
    secret: Face


class Step(Move, frozen=True, tag="move"):
    """Move your coin to an empty square beside it."""

    to: Square


class Flip(Move, frozen=True, tag="flip"):
    """Turn over your coin on the board."""


class Change(Move, frozen=True, tag="change"):
    """Set your message and your secret. Any of them may stay as it was."""

    cover: Face
    side: Face
    secret: Face


class Bump(Move, frozen=True, tag="bump"):
    """Match your show against the secret of the coin beside you."""


class Toss(Move, frozen=True, tag="toss"):
    """Chance's move after a mismatch."""

    bumper: Face
    bumped: Face


AnyMove = Setup | Step | Flip | Change | Bump | Resign | Toss

SETUPS = tuple(Setup(*faces) for faces in product(FACES, repeat=4))
CHANGES = tuple(Change(*faces) for faces in product(FACES, repeat=3))
TOSSES = tuple(Toss(*faces) for faces in product(FACES, repeat=2))
# Research adapters number the moves in this order, so it is fixed.
EVERY_MOVE = (*SETUPS, *map(Step, SQUARES), Flip(), *CHANGES, Bump(), Resign())
