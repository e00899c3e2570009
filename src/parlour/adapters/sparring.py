"""What the environments share without NumPy: a learner's game against a bot, and its rewards."""

from random import Random

from parlour.core.bots import Bot, ask, house_bot
from parlour.core.data import checked_seat
from parlour.core.errors import InvalidInput, shown
from parlour.core.game import Game
from parlour.core.parts import Encoding
from parlour.core.referee import Referee


class Sparring:
    """One game. Seats that may move in either order are asked lowest first."""

    def __init__(
        self, referee: Referee, opponent: str | Bot, seat: int | None, dice: Random
    ) -> None:
        """The learner takes `seat`, or one that is drawn."""
        self.referee, self.dice = referee, dice
        self.seat = dice.randrange(2) if seat is None else checked_seat(seat, 2)
        if isinstance(opponent, str):
            opponent = house_bot(referee.game, opponent, dice.getrandbits(128))
        if isinstance(opponent, type) or not hasattr(opponent, "choose"):
            raise InvalidInput(f"An opponent is a level or a built bot, not {shown(opponent)}.")
        self._bot = opponent

    def let_opponent_move(self) -> None:
        referee, other = self.referee, 1 - self.seat
        while referee.state.waiting_on[:1] == (other,):
            move = ask(self._bot, referee.game, referee.view(other)).move
            assert move, "`ask` lets no awaited seat pass"
            referee.play(other, move, self.dice)


def require_encoding(game: Game) -> Encoding:
    if not (encoding := game.parts.encoding()):
        raise InvalidInput(f"{game.title} has no adapter: its moves are not numbered.")
    return encoding


def rewards(referee: Referee) -> list[float]:
    """Nothing until the end. Then 1 and -1 if one seat won alone, or else a pair's mark."""
    if not (outcome := referee.state.outcome):
        return [0.0, 0.0]
    if (mark := referee.mark()) is not None:
        return [mark, mark]
    lead = (0 in outcome.winners) - (1 in outcome.winners)
    return [float(lead), float(-lead)]


def ending(referee: Referee) -> tuple[bool, bool]:
    """Whether the game is terminated, and whether it is truncated by its limit on turns."""
    outcome = referee.state.outcome
    cut_short = outcome is not None and outcome.reason == require_encoding(referee.game).LIMIT
    return outcome is not None and not cut_short, cut_short
