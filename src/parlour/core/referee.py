"""The one keeper of a game's state: it checks moves and gives out views."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Annotated, Self

from msgspec import Meta

from parlour.core.data import read
from parlour.core.errors import IllegalMove, InvalidInput
from parlour.core.events import Event, Log, Secret
from parlour.core.game import Game, Options, State, View
from parlour.core.messages import Message, refusal
from parlour.core.moves import Entry, Menu, Move

_Names = tuple[Annotated[str, Meta(max_length=200)], ...]
_NO_MOVES: Menu[Move] = Menu()


class Referee:
    def __init__(self, game: Game, players: object, options: object = None) -> None:
        self.game = game
        self.players: tuple[str, ...] = read(players, _Names, "The list of players")
        if not all(name.strip() for name in self.players):
            raise InvalidInput.because("name_blank", "Every player needs a name.")
        if len(self.players) not in game.seats:
            raise InvalidInput(wrong_player_count(game, len(self.players)))
        self.options: Options = game.read_options(options)
        self.state: State = game.start(len(self.players), self.options)
        self.entries: list[Entry] = []
        self._history: list[Event | Secret] = list(self.state.news)
        # A view holds only its own seat's list, so no secret can be reached through it.
        self._seen: dict[int | None, list[Event]] = {}

    @property
    def log_length(self) -> int:
        return len(self._history)

    def enter(self, seat: int | None, move: Move) -> None:
        """Plays one well-formed move, or raises `IllegalMove` and changes nothing."""
        self.state = state = self._after(self.state, seat, move)
        self.entries.append((seat, move))
        self._history += state.news

    def play(self, seat: int, move: Move, dice: Random) -> None:
        """Plays a seat's move, and then any that it leaves to chance."""
        self.enter(seat, move)
        self.settle(dice)

    def settle(self, dice: Random) -> None:
        while _is_chance(self.state):
            self.enter(None, dice.choice(self.game.chance))

    def foresee(self, seat: int, move: Move, dice: Random) -> list[Entry]:
        """What `play` would enter, for a table that must store a move before it happens."""
        entries: list[Entry] = [(seat, move)]
        state = self._after(self.state, seat, move)
        while _is_chance(state):
            entries.append((None, dice.choice(self.game.chance)))
            state = self._after(state, *entries[-1])
        return entries

    def legal_moves(self, seat: int | None) -> Menu[Move]:
        if seat is None or self.state.outcome:
            return _NO_MOVES
        return self.game.legal_moves(self.state, seat)

    def view(self, seat: int | None, log_from: int = 0) -> View:
        state = self.state
        view: View = self.game.view_type(
            game=self.game.name,
            seat=seat,
            players=self.players,
            waiting_on=state.waiting_on,
            outcome=state.outcome,
            legal_moves=self.legal_moves(seat),
            log=Log(self._seen_by(seat), log_from),
            log_from=log_from,
            **self.game.see(state, seat),
        )
        return view

    def mark(self) -> float | None:
        """What partners have earned so far, from 0 to 1. None for rivals."""
        mark = self.game.parts.hosting().mark(self.options, self.view(None))
        return None if mark is None else mark.share

    def full_log(self, start: int = 0) -> list[Event]:
        """The events with every secret shown, for those who hold the game's record."""
        return [e.private if isinstance(e, Secret) else e for e in self._history[start:]]

    def __deepcopy__(self, memo: object) -> Self:
        # A search copies a game at every node, and all that these lists hold is frozen.
        twin = copy(self)
        twin.entries, twin._history = self.entries.copy(), self._history.copy()
        twin._seen = {seat: seen.copy() for seat, seen in self._seen.items()}
        return twin

    def _after(self, state: State, seat: int | None, move: Move) -> State:
        if state.outcome:
            raise IllegalMove.because("game_over", "The game is over.")
        if seat is None and (state.waiting_on or move not in self.game.chance):
            raise IllegalMove.because(
                "not_chance", "That move needs a seat: it is not one for chance to make now."
            )
        if seat is not None and not state.waiting_on:
            raise IllegalMove.because("chance_moves", "It is chance's move.")
        after: State = self.game.apply(state, seat, move)
        return after

    def _seen_by(self, seat: int | None) -> Sequence[Event]:
        seen = self._seen.setdefault(seat, [])
        for event in self._history[len(seen) :]:
            if isinstance(event, Secret):
                event = event.private if seat in event.seats else event.public
            seen.append(event)
        return seen


def wrong_player_count(game: Game, count: int) -> Message:
    values = {"game": game.title, "fewest": game.seats[0], "most": game.seats[-1], "count": count}
    if len(game.seats) == 1:
        return refusal("wrong_player_count", "{game} is for {most} players, not {count}.", **values)
    return refusal(
        "wrong_player_count", "{game} is for {fewest} to {most} players, not {count}.", **values
    )


def _is_chance(state: State) -> bool:
    return not state.waiting_on and not state.outcome
