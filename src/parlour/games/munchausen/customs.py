"""How Baron Munchausen is hosted."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from parlour.core.customs import Customs, OptionValues
from parlour.core.events import Outcome
from parlour.core.moves import Move
from parlour.games.munchausen import deck, moves
from parlour.games.munchausen.state import Options, State
from parlour.games.munchausen.view import View

WORDS_A_SECOND = {"written": 3.5, "spoken": 2.3}
_ENDLESS = (moves.Narrate, moves.Toast, moves.Interrupt, moves.Insult, moves.Challenge, moves.Hand)


class _Customs(Customs):
    quick_options: ClassVar[OptionValues] = {"first": 0, "tale_minutes": None}
    quick_phase = "introductions"

    def next_opener(self, options: Options, outcome: Outcome) -> OptionValues:
        return {"first": min(outcome.winners, default=None)}

    def pause(self, view: View) -> float:
        if view.phase in ("introductions", "motion"):
            return 0.3
        words = len((getattr(view.log[-1], "text", None) or "").split())
        return 1.5 + min(words, 150) / WORDS_A_SECOND[view.options.telling]

    def closes(self, move: Move) -> bool:
        return not isinstance(move, _ENDLESS)

    def on_clock(self, state: State) -> int | None:
        under_way = state.tale and state.phase not in ("prompting", "invited")
        return state.present_tale.teller if under_way else None

    def time_allowed(self, options: Options) -> float | None:
        return options.tale_minutes and options.tale_minutes * 60

    def is_listening(self, state: State, seat: int) -> bool:
        return seat not in state.retired

    def may_readmit(self, state: State) -> bool:
        return state.duel is None

    def deck(self) -> Sequence[str]:
        return deck.BUILT_IN

    def read_deck(self, content: bytes) -> list[str]:
        return deck.read(content)

    def is_card(self, text: str) -> bool:
        return len(text) <= moves.LONGEST_SUBJECT

    def card_in(self, move: Move) -> str | None:
        return move.subject if isinstance(move, moves.Propose | moves.Remind) else None

    def with_card(self, move: Move, card: str) -> Move:
        return replace(move, subject=card)


CUSTOMS = _Customs()
