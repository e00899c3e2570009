"""The coin games as text, for training language models: the arena's prompts, a step at a time."""

from copy import deepcopy
from random import Random
from typing import Any

from parlour.adapters.sparring import Sparring, ending, require_encoding, rewards
from parlour.core.bots import HOUSE_LEVEL, Bot, Turn
from parlour.core.data import checked_seed, read, to_json
from parlour.core.errors import IllegalMove, InvalidInput, ParlourError, shown
from parlour.core.moves import Resign
from parlour.core.referee import Referee
from parlour.games import find
from parlour.llm.prompts import Aside, Conditions, Prompter, forced, neutral_referee
from parlour.llm.questions import Question, failure_of
from parlour.llm.settings import Framing

__all__ = ["env"]

Messages = list[dict[str, str]]
Info = dict[str, Any]
Opponent = str | Bot | None


def env(
    game: str,
    opponent: Opponent = HOUSE_LEVEL,
    *,
    seat: int | None = None,
    instructions: str | None = None,
    talk: bool = False,
    ask_belief: bool = True,
    limit_reasoning: bool = True,
    **options: object,
) -> "Environment":
    """With no `opponent`, the caller plays both seats. Raises `InvalidInput`."""
    given = {"ask_belief": ask_belief, "limit_reasoning": limit_reasoning}
    framing = read({"instructions": instructions, **given}, Framing, "The environment")
    talk = read(talk, bool, "`talk`")
    require_encoding(rules := find(game))
    return Environment(neutral_referee(rules, 2, options), opponent, seat, framing, talk)


class Environment:
    def __init__(
        self, start: Referee, opponent: Opponent, seat: int | None, framing: Framing, talk: bool
    ) -> None:
        self._start, self._game, self._framing, self._talk = start, start.game, framing, talk
        self._opponent, self._seat, self._dice = opponent, seat, Random()
        self._question: Question[Turn] | None = None
        self._deal()  # so that a wrong opponent or seat is refused at once

    def reset(self, seed: int | None = None, options: object = None) -> tuple[Messages, Info]:
        """Starts a game. `options` is ignored: the house rules are those given to `env`."""
        if seed is not None:
            self._dice = Random(checked_seed(seed))
        self._deal()
        self._go_on()
        return self._look()

    def step(self, reply: str) -> tuple[Messages, float, bool, bool, Info]:
        """Plays a model's reply, and all that follows before the caller's next decision."""
        if self._question is None:
            raise IllegalMove("There is no game in play; reset starts one.")
        if not isinstance(reply, str):
            raise InvalidInput(f"A reply is a model's text, not {shown(reply)}.")
        referee, seat, failure = self._referee, self._referee.state.waiting_on[0], None
        try:
            turn = self._question.read(reply)
        except ParlourError as error:
            turn, failure = Turn(Resign() if self._question.is_retry else None), failure_of(error)
            self._question = self._question.again(reply, error)
        truth = {}
        if turn.move:
            state, at = referee.state, referee.log_length
            self._asides[at] = Aside(seat, turn.say)
            referee.play(seat, turn.move, self._dice)
            self._go_on()
            scoring = self._game.parts.scoring()
            truth = dict(scoring.truth(state, seat, turn.move, referee.full_log(at + 1)))
        messages, info = self._look()
        info |= {"move": to_json(turn.move), "truth": truth, "belief": turn.belief}
        return messages, info["rewards"][seat], *ending(referee), info | {"failure": failure}

    def _deal(self) -> None:
        self._referee = deepcopy(self._start)
        self._sparring = None
        if self._opponent is not None:
            self._sparring = Sparring(self._referee, self._opponent, self._seat, self._dice)
        self._asides: dict[int, Aside] = {}
        conditions = Conditions(self._talk, self._asides)
        self._prompters = [Prompter(self._game, self._framing, conditions) for _ in range(2)]

    def _go_on(self) -> None:
        """To the caller's next decision. As in the arena, a forced answer is played unasked."""
        referee, self._question = self._referee, None
        while not self._question:
            if self._sparring:
                self._sparring.let_opponent_move()
            if referee.state.outcome:
                return
            view = referee.view(seat := referee.state.waiting_on[0])
            if only := forced(self._game, view):
                referee.play(seat, only, self._dice)
            else:
                self._question = self._prompters[seat].question(view)

    def _look(self) -> tuple[Messages, Info]:
        awaited = next(iter(self._referee.state.waiting_on), None)
        seat = self._sparring.seat if self._sparring else awaited
        prompt, schema = self._question[:2] if self._question else ((), None)
        messages = [{"role": each.role, "content": each.content} for each in prompt]
        return messages, {"seat": seat, "rewards": rewards(self._referee), "schema": schema}
