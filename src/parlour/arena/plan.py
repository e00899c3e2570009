"""Who plays whom, in which seats and with which dice."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import comb
from random import Random
from string import ascii_uppercase
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from parlour.arena import bot_process
from parlour.core.bots import HOUSE_LEVEL, levels
from parlour.core.errors import InvalidInput
from parlour.core.game import Game, Options
from parlour.core.messages import either
from parlour.core.parts.laboratory import Measure
from parlour.core.reading import shown
from parlour.core.referee import Referee, wrong_player_count
from parlour.core.writing import encode
from parlour.llm import Model


class Entrant(Struct, frozen=True):
    name: str
    kind: Literal["house", "class", "model"]
    source: str
    """A level, a `module:Class` or the name of a model."""
    version: str = ""
    """Changes with a class's file or a model's settings, so that old games are not mixed in."""


class Fixture(Struct, frozen=True):
    """One game to be played. `players` has an entrant's index for each seat."""

    deal: int
    number: int
    players: tuple[int, ...]

    @property
    def name(self) -> str:
        return f"{self.deal:04}-{self.number:03}"


class Plan(Struct, frozen=True):
    game: Game
    options: Options
    entrants: tuple[Entrant, ...]
    seats: int
    deals: int
    seed: int
    seconds: float
    """How long a user's class may take over a move."""

    def __len__(self) -> int:
        return self.deals * comb(len(self.entrants), self.seats) * self.seats

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(each.source for each in self.entrants if each.kind == "model"))

    @property
    def measures(self) -> Mapping[str, Measure]:
        return self.game.parts.scoring().measures(self.options)

    @property
    def together(self) -> bool:
        """Whether the players are partners."""
        return mark(self.rehearsal()) is not None

    def rehearsal(self) -> Referee:
        """A game about to begin, with any dice."""
        referee = self.referee()
        referee.settle(Random(0))
        return referee

    def referee(self) -> Referee:
        return _referee(self.game, self.seats, self.options)

    def fixtures(self) -> Iterator[Fixture]:
        """In each deal, every table that can be made plays once in every rotation."""
        for deal in range(1, self.deals + 1):
            # Rotation keeps neighbours together, so each deal has its own order round the table.
            order = list(range(len(self.entrants)))
            Random(self.seed_for(deal, "order")).shuffle(order)
            tables = combinations(order, self.seats)
            rotations = (table[at:] + table[:at] for table in tables for at in range(self.seats))
            for number, players in enumerate(rotations, 1):
                yield Fixture(deal, number, players)

    def seed_for(self, deal: int, purpose: object) -> int:
        """The same in every game of a deal, whoever plays it. It fits NumPy's 32 bits."""
        return Random(f"{self.seed}/{deal}/{purpose}").getrandbits(32)

    def terms(self) -> dict[str, object]:
        """What must stay the same for one run to carry on from another."""
        return {
            "game": self.game.name,
            "options": self.options,
            "players": self.entrants,
            "seats": self.seats,
            "seed": self.seed,
            "seconds": self.seconds,
        }


def draw_up(
    game: Game,
    players: Sequence[str],
    models: Mapping[str, Model],
    *,
    options: object = None,
    seats: int | None = None,
    deals: int,
    seed: int,
    seconds: float,
) -> Plan:
    """With no players, the game's levels play. House bots take any seats left over."""
    sources = list(players or levels(game))
    if seats is None:
        seats = min(max(len(sources), game.seats[0]), game.seats[-1])
    if seats not in game.seats:
        raise InvalidInput(wrong_player_count(game, seats))
    sources += [HOUSE_LEVEL] * (seats - len(sources))
    entrants = []
    for source, times in Counter(sources).items():
        first = _entrant(source, game, models)
        entrants += [first, *(replace(first, name=f"{source} #{n}") for n in range(2, times + 1))]
    settled = _referee(game, seats, options).options
    return Plan(game, settled, tuple(entrants), seats, deals, seed, seconds)


def mark(referee: Referee) -> float | None:
    """What the players have earned together, as the adapters reward it. None for rivals."""
    encoding = referee.game.parts.encoding()
    return encoding.mark(referee.view(None)) if encoding else None


def digest(value: object) -> str:
    return hashlib.sha256(encode(value)).hexdigest()[:12]


def _referee(game: Game, seats: int, options: object) -> Referee:
    """The names are neutral, so that nobody plays to another's reputation."""
    return Referee(game, [f"Player {letter}" for letter in ascii_uppercase[:seats]], options)


def _entrant(source: str, game: Game, models: Mapping[str, Model]) -> Entrant:
    if source in levels(game):
        return Entrant(source, "house", source)
    if source in models:
        settings = models[source].settings
        traits = settings.model, settings.prompt, settings.temperature, settings.history
        # Settings that came later count only when they are used, so that older runs carry on.
        later = filter(None, [settings.max_completion_tokens, dict(sorted(settings.extra.items()))])
        return Entrant(source, "model", source, digest([*traits, settings.max_tokens, *later]))
    if ":" in source:
        return Entrant(source, "class", source, bot_process.version(source))
    choices = either([*levels(game), *models, "your own module:Class"])
    raise InvalidInput(f"There is no player called {shown(source)}; choose {choices}.")
