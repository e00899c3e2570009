"""How Forsooth is hosted."""

from parlour.core.customs import TakingTurns
from parlour.games.forsooth.view import View


class _Customs(TakingTurns):
    def pause(self, view: View) -> float:
        # Longer before a question, so that the bot's last answer can sink in.
        return 2.2 if view.phase == "turn" else 1.0


CUSTOMS = _Customs()
