"""Who plays whom, in which seats and with which dice."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, cycle, islice
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from parlour.arena import bot_process
from parlour.core.bots import HOUSE_LEVEL, levels, no_such_bot
from parlour.core.data import encode
from parlour.core.errors import InvalidInput
from parlour.core.game import Game, Options
from parlour.core.parts import Measure
from parlour.core.referee import Referee, wrong_player_count
from parlour.llm import Model
from parlour.llm.prompts import neutral_referee
from parlour.llm.settings import Settings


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
    opponents: int = 0
    """How many of the last entrants are the only ones that the others meet."""
    talk: bool = False

    def __len__(self) -> int:
        return self.deals * sum(1 for _ in self._tables(1)) * self.seats

    @property
    def compared(self) -> list[str]:
        """The players who meet the same fixed opponents."""
        return [each.name for each in self.entrants[: -self.opponents]] if self.opponents else []

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(each.source for each in self.entrants if each.kind == "model"))

    @property
    def measures(self) -> Mapping[str, Measure]:
        return self.game.parts.scoring().measures(self.options)

    @property
    def together(self) -> bool:
        """Whether the players are partners."""
        return self.referee().mark() is not None

    def referee(self) -> Referee:
        return neutral_referee(self.game, self.seats, self.options)

    def fixtures(self) -> Iterator[Fixture]:
        """In each deal, every table that can be made plays once in every rotation."""
        for deal in range(1, self.deals + 1):
            tables = self._tables(deal)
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
            **({"against": self.opponents} if self.opponents else {}),
            **({"talk": True} if self.talk else {}),
        }

    def _tables(self, deal: int) -> Iterable[tuple[int, ...]]:
        # Rotation keeps neighbours together, so each deal has its own order round the table.
        players = range(len(self.compared))
        order = list(range(len(players), len(self.entrants)))
        Random(self.seed_for(deal, "order")).shuffle(order)
        if not players:
            return combinations(order, self.seats)
        return ((one, *rest) for one in players for rest in combinations(order, self.seats - 1))


def draw_up(
    game: Game,
    players: Sequence[str],
    models: Mapping[str, Model],
    *,
    against: Sequence[str] = (),
    talk: bool = False,
    options: object = None,
    seats: int | None = None,
    deals: int,
    seed: int,
    seconds: float,
) -> Plan:
    """With no players, the game's levels play. Opponents or the house take seats left over."""
    sources = list(players or levels(game))
    if seats is None:
        wanted = 1 + len(against) if against else len(sources)
        seats = min(max(wanted, game.seats[0]), game.seats[-1])
    if seats not in game.seats:
        raise InvalidInput(wrong_player_count(game, seats))
    opponents = list(islice(cycle(against), max(len(against), seats - 1)))
    sources += opponents or [HOUSE_LEVEL] * (seats - len(sources))
    known = {source: _entrant(source, game, models) for source in dict.fromkeys(sources)}
    if not against:  # namesakes stand together
        sources.sort(key=[*known].index)
    entrants = []
    for at, source in enumerate(sources):
        nth = sources[: at + 1].count(source)
        entrants.append(replace(known[source], name=f"{source} #{nth}" if nth > 1 else source))
    settled = neutral_referee(game, seats, options).options
    return Plan(game, settled, tuple(entrants), seats, deals, seed, seconds, len(opponents), talk)


def digest(value: object) -> str:
    return hashlib.sha256(encode(value)).hexdigest()[:12]


def version_of(settings: Settings) -> str:
    traits = settings.model, settings.prompt, settings.temperature, settings.history
    # These count only when they are set, or every run that is kept would have new players.
    framing = [settings.instructions, settings.ask_belief, settings.limit_reasoning]
    reframed = None if framing == [None, True, True] else framing
    later = settings.max_completion_tokens, dict(sorted(settings.extra.items())), reframed
    return digest([*traits, settings.max_tokens, *filter(None, later)])


def _entrant(source: str, game: Game, models: Mapping[str, Model]) -> Entrant:
    if source in levels(game):
        return Entrant(source, "house", source)
    if source in models:
        return Entrant(source, "model", source, version_of(models[source].settings))
    if ":" in source:
        return Entrant(source, "class", source, bot_process.version(source))
    raise no_such_bot(source, [*levels(game), *models, "your own module:Class"])
