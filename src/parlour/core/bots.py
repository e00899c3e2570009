"""What a bot is, the footing that the house's own share, and whose turn it is among them."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from parlour.core.data import checked_seed
from parlour.core.errors import IllegalMove, InvalidInput, shown
from parlour.core.game import Game, State, View
from parlour.core.messages import either
from parlour.core.moves import Move, Resign
from parlour.core.parts import Chooser, Level

HOUSE_LEVEL = "normal"
BOT_NAMES = (
    "Barnaby", "Cordelia", "Erasmus", "Philippa", "Jasper", "Lavinia", "Horatio", "Sophronia",
    "Ambrose", "Georgiana", "Percival", "Theodora", "Leopold", "Arabella", "Ignatius", "Wilhelmina",
    "Fitzroy", "Dorothea", "Casimir", "Henrietta",
)  # fmt: skip

ViewT = TypeVar("ViewT", bound=View)


class Bot(Protocol):
    def choose(self, view: Any) -> Any:
        """A move, or None when this seat is not awaited and has nothing to add."""


class Turn(NamedTuple):
    """What came of asking a bot."""

    move: Move | None
    """None passes."""
    fell_back: bool = False
    """Whether the bot failed, and the house chose in its place."""
    belief: float | None = None
    reasoning: str = ""
    say: str = ""
    """A line of table talk, which is no part of the move."""


class RemoteBot(ABC):
    """A bot that thinks somewhere else, as a language model does, and so may be slow or fail."""

    @abstractmethod
    def take_turn(self, view: View) -> Turn: ...

    def choose(self, view: View) -> Move | None:
        return self.take_turn(view).move


def ask(bot: Bot, game: Game, view: View) -> Turn:
    """A bot's turn. Raises `ParlourError` for a malformed move, or a pass by an awaited seat."""
    turn = bot.take_turn(view) if isinstance(bot, RemoteBot) else Turn(bot.choose(view))
    if turn.move is not None:
        return turn._replace(move=game.read_move(turn.move))
    if view.seat in view.waiting_on:
        raise IllegalMove("The bot gave no move, but its seat is awaited.")
    return turn


class HouseBot(ABC, Generic[ViewT]):
    """A bot whose choice depends only on its seed, its seat and the views it has been given.

    Within a game it depends on the latest view alone, so a restarted server chooses the same.
    """

    used_earlier: Sequence[str] = ()
    """What `used` gave at the company's earlier tables, the latest last."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = secrets.randbits(128) if seed is None else seed
        self._games = 0
        self._last: ViewT | None = None

    def choose(self, view: ViewT) -> Move | None:
        if self._last is not None and not _continues(view, self._last):
            self._games += 1
            self.remember(self._last)
        self._last = view
        if view.seat in view.waiting_on:
            return self.decide(view, self.dice(view, len(view.log)))
        if view.legal_moves:
            return self.interject(view, self.dice(view, len(view.log)))
        return None

    def dice(self, view: ViewT, purpose: object) -> Random:
        """Dice that roll the same whenever they are taken up for `purpose` in this game."""
        return Random(f"{self._seed}/{self._games}/{view.seat}/{purpose}")

    @abstractmethod
    def decide(self, view: ViewT, dice: Random) -> Move:
        """The move that this seat is awaited for."""

    def interject(self, view: ViewT, dice: Random) -> Move | None:
        """A move that nobody is waiting for."""
        return None

    @staticmethod
    def used(view: ViewT) -> list[str]:
        """Names for what the house said in this game that is better not said again soon."""
        return []

    def remember(self, view: ViewT) -> None:
        """Called with the last view of each earlier game, as the next one begins."""


class RandomBot(HouseBot[View]):
    """Picks evenly among the legal moves, in a game without free text."""

    def decide(self, view: View, dice: Random) -> Move:
        while isinstance(move := dice.choice(view.legal_moves), Resign):
            pass
        return move


def levels(game: Game) -> Mapping[str, Level]:
    """A game's own bots, weakest first."""
    bots = game.parts.bots()
    return bots.LEVELS if bots else {"random": RandomBot, HOUSE_LEVEL: RandomBot}


def no_such_bot(level: object, choices: Iterable[str]) -> InvalidInput:
    said = {"level": shown(level), "levels": either(choices)}
    return InvalidInput.because(
        "no_such_bot", "There is no {level} bot here; choose {levels}.", **said
    )


def house_bot(game: Game, level: str = HOUSE_LEVEL, seed: int | None = None) -> Chooser:
    known = levels(game)
    if not isinstance(level, str) or level not in known:
        raise no_such_bot(level, known)
    return known[level](checked_seed(seed))


def _continues(view: View, last: View) -> bool:
    if last.outcome:
        return view == last
    seen = len(last.log)
    return len(view.log) >= seen and view.log[seen - 1 : seen] == last.log[seen - 1 : seen]


class Floor:
    """Offers an open floor to every listener once, before the awaited seats go on.

    Munchausen's listeners are never awaited, so without this a bot could never interrupt.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._moment: Hashable = None
        self._offered: set[int] = set()
        self._open = False

    def next(self, state: State | View, among: Container[int | None] | None = None) -> int | None:
        """The seat to ask, of those `among`. It may pass only if it is not awaited."""
        seats = list(state.waiting_on)
        open_floor = self._game.open_floor(state)
        self._open = open_floor is not None
        if open_floor:
            if open_floor.moment != self._moment:
                self._moment, self._offered = open_floor.moment, set()
            seats[:0] = [seat for seat in open_floor.seats if seat not in self._offered]
        return next((seat for seat in seats if among is None or seat in among), None)

    def heard(self, seat: int) -> None:
        """Notes that the seat which `next` named has moved or passed."""
        if self._open:  # answering a motion or a challenge is not having the floor
            self._offered.add(seat)

    def skip_to(self, state: State, mover: int, among: Container[int | None]) -> None:
        """Notes that `mover` is about to move, so the listeners who were due first have passed."""
        last = (mover, *state.waiting_on)
        while (listener := self.next(state, among)) is not None and listener not in last:
            self.heard(listener)
        self.heard(mover)
