"""Many games of Forsooth at once, on arrays.

What may be said, and what it shows, is looked up in tables that the rules fill in. Only the order
of play is written again here. A region is its place in `SETUPS`, and a question its action.
"""

from collections.abc import Container, Iterator
from typing import Any, TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from parlour.core.moves import Move
from parlour.games.forsooth import moves, rules
from parlour.games.forsooth.analysis import knowledge
from parlour.games.forsooth.analysis.encoding import PHASES, of_question, of_region
from parlour.games.forsooth.analysis.knowledge import LIVES, PLACED, if_answered
from parlour.games.forsooth.moves import GUESSES, INHABITANTS, QUESTIONS, SETUPS
from parlour.games.forsooth.state import Options

Array = NDArray[Any]
T = TypeVar("T")

_ACTIONS = moves.EVERY_MOVE[:-1]  # all but resigning
_ASKS, _GUESSES, _ANSWERS, _DISCLOSES = (
    _ACTIONS.index(first)
    for first in (QUESTIONS[0], GUESSES[0], moves.Answer(False), moves.Disclose("king"))
)
_SETUP, _TURN, _ANSWER, _DISCLOSE = range(4)  # places in PHASES
_NONE = -1  # no region or no question, which is the last row of a table
_EVERYONE = 2 ** len(INHABITANTS) - 1
# After the menus of a set-up and a turn come one for each set of answers, then of disclosures.
_ANSWER_MENUS, _DISCLOSE_MENUS = 2, 6
_TURNS_AT, _CENTS_AT = 8, 42  # the places in an observation that are not flags


def _menus() -> Iterator[Container[Move]]:
    start = rules.start(2, Options())
    yield rules.legal_moves(start, 0)
    yield rules.legal_moves(replace(start, phase="turn"), 0)
    for answers in _subsets((False, True)):
        yield [*map(moves.Answer, answers)]
    for disclosed in _subsets(INHABITANTS):
        yield rules.legal_moves(replace(start, phase="disclose", disclosed=(disclosed,)), 0)


def _subsets(items: tuple[T, ...]) -> Iterator[frozenset[T]]:
    """In the order of the numbers whose bits pick them out."""
    for number in range(2 ** len(items)):
        yield frozenset(items[at] for at in knowledge.bits(number))


def _heading(own: int, phase: str) -> list[int]:
    return [own == 0, own == 1, *(each == phase for each in PHASES), True, 0]


def _packed(known: knowledge.Knowledge) -> Array:
    return np.frombuffer(known.to_bytes(len(SETUPS) // 8 + 1, "little"), np.uint8)


def _bits(packed: Array, count: int) -> Array:
    return np.unpackbits(packed, axis=-1, count=count, bitorder="little")


# The regions that are still possible, a bit for each: by question and answer, by wrong guess, and
# by region and whoever is disclosed.
_IF_ANSWERED = np.array(
    [[_packed(if_answered(q, yes)) for yes in (False, True)] for q in QUESTIONS]
)
_IF_WRONG = ~np.array([_packed(PLACED[guess.coins]) for guess in GUESSES])
_IF_DISCLOSED = np.array(
    [[_packed(LIVES[who, region.homes.of(who)]) for who in INHABITANTS] for region in SETUPS]
)

_MASKS = np.array([[move in menu for move in _ACTIONS] for menu in _menus()])
_MAY_SAY = _bits(_IF_ANSWERED, len(SETUPS))
_ANSWER_MENU = _ANSWER_MENUS + _MAY_SAY[:, 0] + 2 * _MAY_SAY[:, 1]  # by question and region
_RIGHT_GUESS = np.array([GUESSES.index(moves.Guess(region.coins)) for region in SETUPS])

# Parts of an observation.
_HEADING = np.array([[_heading(own, phase) for phase in PHASES] for own in (0, 1)], np.uint8)
_REGION = np.array([of_region(region) for region in (*SETUPS, None)], np.uint8)
_QUESTION = np.array([of_question(asked) for asked in (*QUESTIONS, None)], np.uint8)
_CENTS = np.array([of_question(asked)[-1] for asked in (*QUESTIONS, None)])


class Games:
    """Whatever belongs to one seat has a row for each: twice the game's number, plus the seat."""

    def __init__(self, options: Options, size: int) -> None:
        self._options, self.masks = options, _MASKS
        self._mover = 2 * np.arange(size)
        self._phase = np.full(size, _SETUP)
        self._turns = np.zeros(size, np.intp)
        self._question = np.full(size, _NONE)
        self._regions = np.full(2 * size, _NONE)
        self._disclosed = np.zeros(2 * size, np.uint8)  # a bit for each inhabitant
        self._known = np.tile(_packed(knowledge.ANYTHING), (2 * size, 1))  # of the other region

    def look(self) -> tuple[Array, Array, Array]:
        own = self._mover
        answers = _ANSWER_MENU[self._question, self._regions[own]]
        disclosures = _DISCLOSE_MENUS + self._disclosed[own]
        menus = np.choose(self._phase, [_SETUP, _TURN, answers, disclosures])
        return own & 1, self._observations(own), menus

    def _observations(self, own: Array) -> Array:
        blocks = [
            _HEADING[own & 1, self._phase],
            _REGION.take(self._regions[own], axis=0),
            _QUESTION.take(self._question, axis=0),
        ]
        for seat in (own, own ^ 1):
            blocks.append(_bits(self._disclosed[seat, None], len(INHABITANTS)))
            blocks.append(_bits(self._known.take(seat, axis=0), len(SETUPS)))
        # Writing the floats is most of a step's cost, so they are written in one pass.
        numbers = np.concatenate(blocks, axis=1).astype(np.float32)
        numbers[:, _TURNS_AT] = self._turns / (self._options.turn_limit or np.inf)
        numbers[:, _CENTS_AT] = _CENTS[self._question]
        return numbers

    def play(self, actions: Array, dice: np.random.Generator) -> tuple[Array, Array]:
        kinds = np.searchsorted([_ASKS, _GUESSES, _ANSWERS, _DISCLOSES], actions, side="right")
        rewards = np.zeros(len(self._regions), np.float32)
        setting, asking, guessing, answering, disclosing = (
            np.flatnonzero(kinds == kind) for kind in range(5)
        )
        self._set_up(setting, actions[setting])
        self._ask(asking, actions[asking] - _ASKS)
        self._answer(answering, actions[answering] - _ANSWERS)
        self._disclose(disclosing, actions[disclosing] - _DISCLOSES)
        winners = self._guess(guessing, actions[guessing] - _GUESSES)

        rewards[winners], rewards[winners ^ 1] = 1, -1
        done = self._turns == (self._options.turn_limit or -1)
        done[winners // 2] = True
        self._restart(np.flatnonzero(done))
        return rewards.reshape(-1, 2), done

    def _set_up(self, rows: Array, regions: Array) -> None:
        self._regions[self._mover[rows]] = regions
        ready = rows[self._mover[rows] & 1 == 1]
        self._mover[rows] ^= 1
        self._mover[ready] += self._options.first
        self._phase[ready] = _TURN

    def _ask(self, rows: Array, questions: Array) -> None:
        self._question[rows], self._phase[rows] = questions, _ANSWER
        self._mover[rows] ^= 1

    def _answer(self, rows: Array, yes: Array) -> None:
        self._known[self._mover[rows] ^ 1] &= _IF_ANSWERED[self._question[rows], yes]
        self._question[rows], self._phase[rows] = _NONE, _TURN
        self._turns[rows] += 1

    def _guess(self, rows: Array, guesses: Array) -> Array:
        """Gives the seats that guessed right."""
        guessers = self._mover[rows]
        self._known[guessers] &= _IF_WRONG[guesses]
        self._phase[rows] = _DISCLOSE
        self._pass_turn(rows[self._disclosed[guessers] == _EVERYONE])
        winners: Array = guessers[_RIGHT_GUESS[self._regions[guessers ^ 1]] == guesses]
        return winners

    def _disclose(self, rows: Array, who: Array) -> None:
        owners = self._mover[rows]
        self._disclosed[owners] |= (1 << who).astype(np.uint8)
        self._known[owners ^ 1] &= _IF_DISCLOSED[self._regions[owners], who]
        self._pass_turn(rows)

    def _pass_turn(self, rows: Array) -> None:
        self._phase[rows] = _TURN
        self._mover[rows] ^= 1
        self._turns[rows] += 1

    def _restart(self, rows: Array) -> None:
        self._mover[rows], self._phase[rows], self._turns[rows] = 2 * rows, _SETUP, 0
        for seats in (2 * rows, 2 * rows + 1):
            self._regions[seats], self._disclosed[seats] = _NONE, 0
            self._known[seats] = _packed(knowledge.ANYTHING)
