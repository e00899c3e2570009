"""Baron Munchausen's bots."""

from random import Random

from msgspec.structs import replace

from parlour.core.bots import HouseBot
from parlour.core.moves import Move
from parlour.games.munchausen import events
from parlour.games.munchausen.bots import characters
from parlour.games.munchausen.bots.storyteller import Storyteller
from parlour.games.munchausen.text import deck
from parlour.games.munchausen.view import View

# Left to even chances, hardly a tale would outlive its second passage.
_WEIGHTS = {"narrate": 30, "finish": 15, "begin": 30, "hand": 30, "vote": 60, "interrupt": 15}
_WEIGHTS |= {"concede": 30, "raise": 20, "toast": 8, "apologise": 3}
_FILLERS = {
    "text": ("It was a Tuesday.", "There was a goose.", "The bridge was out.", "Then it rained."),
    "name": ("a passing dentist", "my aunt", "the wrong Gustav"),
    "subject": deck.BUILT_IN,
}


class Rambler(HouseBot[View]):
    """Plays any legal move, and fills it with whatever comes to mind."""

    def decide(self, view: View, dice: Random) -> Move:
        if view.phase == "introductions":
            return characters.roll(dice)
        kinds = list(dict.fromkeys(move.type for move in view.legal_moves))
        (kind,) = dice.choices(kinds, [_WEIGHTS.get(kind, 1) for kind in kinds])
        move = dice.choice(view.legal_moves.of(kind))
        blanks = [field for field in _FILLERS if getattr(move, field, None) == ""]
        return replace(move, **{field: dice.choice(_FILLERS[field]) for field in blanks})

    def interject(self, view: View, dice: Random) -> Move | None:
        # Only straight after a passage, so that listeners cannot keep one another going for ever.
        fresh = isinstance(view.log[-1], events.Narrated)
        return self.decide(view, dice) if fresh and dice.random() < 1 / len(view.players) else None


LEVELS: dict[str, type[HouseBot[View]]] = {"random": Rambler, "normal": Storyteller}
