"""Faspeel's house bots."""

from random import Random
from typing import Any

from parlour.core.bots import HouseBot, RandomBot
from parlour.core.moves import Move
from parlour.games.faspeel.view import View


class Chaser(HouseBot[View]):
    """Bumps when it can, and otherwise comes near."""

    def decide(self, view: View, dice: Random) -> Move:
        menu = view.legal_moves
        steps = () if view.near else menu.of("move")
        return dice.choice(menu.of("setup") or menu.of("bump") or steps or menu.of("change"))


LEVELS: dict[str, type[HouseBot[Any]]] = {
    "random": RandomBot,
    "easy": Chaser,
    "normal": Chaser,
    "hard": Chaser,
}
