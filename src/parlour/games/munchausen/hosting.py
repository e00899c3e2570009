"""How Baron Munchausen is hosted."""

from random import Random
from typing import ClassVar

from parlour.core import hosting
from parlour.core.events import Outcome
from parlour.core.hosting import OptionValues
from parlour.core.moves import Move
from parlour.games.munchausen import moves
from parlour.games.munchausen.state import Options, State
from parlour.games.munchausen.text.titles import BIRTHPLACES
from parlour.games.munchausen.view import View

WORDS_A_SECOND = {"written": 3.5, "spoken": 2.3}
HECKLING_INTERVAL = 40  # seconds
# These suit anyone, since nobody is asked their sex.
DEALT_TITLES = ("Cardinal", "Archbishop", "Bishop", "Marshal", "General", "Admiral", "Colonel")
_ENDLESS = (moves.Narrate, moves.Toast, moves.Interrupt, moves.Insult, moves.Challenge, moves.Hand)


class Hosting(hosting.Hosting[State, View, Options]):
    quick_options: ClassVar[OptionValues] = {"telling": "written", "first": 0, "tale_minutes": None}
    quick_phase = "introductions"

    def on_pages(self, chosen: OptionValues) -> OptionValues:
        return {"telling": "spoken", **chosen}

    def entrance(self, dice: Random, number: int) -> Move:
        titles = dice.sample(DEALT_TITLES, len(DEALT_TITLES))
        homes = dice.sample(BIRTHPLACES, len(BIRTHPLACES))
        title, home = titles[number % len(titles)], homes[number % len(homes)]
        return moves.Introduce(titles=(title,), birthplace=str(home))

    def formality(self, state: State) -> Move | None:
        return moves.Begin() if state.options.coins and state.phase == "invited" else None

    def next_opener(self, options: Options, outcome: Outcome) -> OptionValues:
        return {"first": min(outcome.winners, default=None)}

    def pause(self, view: View) -> float:
        if view.phase in ("introductions", "motion"):
            return 0.3
        words = len((getattr(view.log[-1], "text", None) or "").split())
        return 1.5 + min(words, 150) / WORDS_A_SECOND[view.options.telling]

    def lull(self, view: View, move: Move) -> float:
        aloud = view.options.telling == "spoken" and view.tale and not view.tale.passages
        return HECKLING_INTERVAL if aloud and isinstance(move, moves.Interrupt) else 0

    def clock(self, state: State) -> hosting.Clock | None:
        """It never ends a tale, but lets the listeners hand it to the house."""
        if state.tale is None or state.phase in ("prompting", "invited"):
            return None
        teller, minutes = state.tale.teller, state.options.tale_minutes
        is_paused = state.phase in ("motion", "challenged", "duel")  # a wager is part of the tale
        return hosting.Clock(teller, minutes and minutes * 60, is_paused, state.company(teller)[1:])

    def is_aloud(self, options: Options) -> bool:
        return options.telling == "spoken"

    def speaker(self, state: State) -> int | None:
        return state.present_tale.teller if state.phase == "telling" else None

    def as_move(self, words: str) -> Move:
        return moves.Narrate(words)

    def closes(self, move: Move) -> bool:
        return not isinstance(move, _ENDLESS)

    def holds_secrets(self, state: State) -> bool:
        return state.duel is not None

    def curtain(self, state: State) -> str | None:
        if state.duel:
            return f"duel-{len(state.retired)}-{state.duel.rounds}"
        whispering = state.phase in ("prompting", "invited") and not state.options.coins
        if whispering and state.present_tale.prompter is not None:
            return f"{state.phase}-{len(state.told)}"
        return None
