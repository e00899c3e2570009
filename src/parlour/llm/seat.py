"""A model in a seat among people, who are not kept waiting: if it fails, a house bot moves."""

from parlour.core.bots import RemoteBot, Turn, house_bot
from parlour.core.game import Game, View
from parlour.llm.caller import BadReply, Caller, Unavailable
from parlour.llm.calls import Call
from parlour.llm.model import Model
from parlour.llm.player import Player


class ModelBot(RemoteBot):
    """Chooses for one seat, one choice at a time. It never raises for the model's fault."""

    def __init__(
        self, model: Model, game: Game, seed: int | None = None, language: str = "English"
    ) -> None:
        """`seed` is for the house bot. `language` is the English name of the table's."""
        self.fell_back = False
        """Whether the house bot made the latest choice."""
        self._caller = Caller(model)
        self._player = Player(self._caller, game, language)
        self._house = house_bot(game, seed=seed)

    @property
    def calls(self) -> list[Call]:
        """The requests of the latest choice that needed any, oldest first."""
        return self._caller.calls

    def take_turn(self, view: View) -> Turn:
        self.fell_back = False
        try:
            if not (veil := self._player.briefing.veil(view)):
                return Turn(self._player.answer(view).move)
            move = self._player.answer(veil.view, position=veil.position, once=True).move
        except (BadReply, Unavailable):
            self.fell_back = True
            return Turn(self._house.choose(view), fell_back=True)
        return Turn(move if move in view.legal_moves else self._player.offered(view)[0])
