"""How Forsooth is hosted."""

from parlour.core.hosting import TakingTurns
from parlour.games.forsooth.view import View


class Hosting(TakingTurns[View]):
    longest_review = 600  # a turn takes 10 ms to judge, and few games reach thirty

    def pause(self, view: View) -> float:
        # Longer before a question, so that the bot's last answer can sink in.
        return 2.2 if view.phase == "turn" else 1.0

    def timing_tells(self, view: View) -> bool:
        return view.phase == "answer"  # only the king has to think
