"""Whoever sits at a table."""

from dataclasses import dataclass, field

from parlour.core.moves import Move
from parlour.tables.events import Knocked
from parlour.tables.keys import device_of


@dataclass(slots=True, eq=False)
class Person:
    id: int
    name: str
    key: str | None = None
    bot: str | None = None  # a level or a model's name
    seed: int = 0  # of their bot, or of the one that stands in for them
    last_acted: float = 0.0
    keyed_at: int = 0  # the version at which they got their key; a link is good for one only
    latchkey: str = ""  # its digest
    notepad: int = 0  # turns to a fresh one when the host lets them back in
    played: dict[str | int, int] = field(default_factory=dict)  # move id → version
    deadline: float | None = None  # of a countdown against them
    warned_at: int = 0  # the version at which that began
    stood_in: bool = False
    knock: Knocked | None = None
    entrances: dict[str, Move] = field(default_factory=dict)  # their own, by game

    @property
    def device(self) -> str:
        """The key of the browser or token that acts for them. A bot has none."""
        return device_of(self.key or "")

    def shares_device_with(self, other: "Person") -> bool:
        return bool(self.key and self.device == other.device)

    @property
    def is_automatic(self) -> bool:
        return self.bot is not None or self.stood_in
