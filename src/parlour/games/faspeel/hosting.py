"""How Faspeel is hosted."""

from collections.abc import Mapping
from typing import ClassVar

from parlour.core.events import Outcome
from parlour.core.hosting import Mark, OptionValues, TakingTurns, Variant
from parlour.core.messages import msg
from parlour.games.faspeel.state import Options
from parlour.games.faspeel.text.wording import result
from parlour.games.faspeel.view import View


class Hosting(TakingTurns[View]):
    quick_options: ClassVar[OptionValues] = {"first": 0, "target": 5}
    variants: ClassVar[Mapping[str, Variant]] = {
        "rivals": Variant(msg("Rivals"), {"mode": "competitive"}),
        "partners": Variant(msg("Partners"), {"mode": "cooperative"}),
    }

    def on_pages(self, chosen: OptionValues) -> OptionValues:
        if chosen.get("mode") == "cooperative":  # partners have no reason to stall
            return {name: value for name, value in chosen.items() if name != "showdown"}
        return {"showdown": 20, **chosen}

    def pause(self, view: View) -> float:
        # After a bump the reveal and the tosses have to play out.
        return 3.0 if view.phase == "rearrange" else 0.9

    def mark(self, options: Options, scored: Outcome | View) -> Mark | None:
        return Mark(result(scored.scores, options)) if options.mode == "cooperative" else None
