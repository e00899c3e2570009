"""Every move that a player chose, beside the truth and what a model said of it."""

import json
from collections.abc import Iterator

from parlour.arena import keeping
from parlour.arena.folder import Folder
from parlour.arena.journal import Choice
from parlour.arena.results import Result
from parlour.core.writing import to_json


def rows(folder: Folder, result: Result) -> Iterator[dict[str, object]]:
    scoring, states = folder.plan.game.parts.scoring(), []
    for referee in folder.steps(result.game):
        states.append(referee.state)
    journal = keeping.recover(folder.journal(result.game), Choice)
    choices = {choice.move_number: choice for choice in journal if choice.move}
    stand_in = "house" if result.house_played else "random"
    for number, (seat, move) in enumerate(referee.entries, 1):
        if seat is not None:
            yield {
                "game": result.record,
                "move_number": number,
                "seat": seat,
                "player": result.seats[seat].player,
                "move": json.dumps(to_json(move), ensure_ascii=False),
                "chosen_by": stand_in if number in result.fallbacks else "player",
                **scoring.truth(states[number - 1], seat, move),
                "belief": result.beliefs.get(number),
                **_said(choices.get(number)),
            }


def _said(choice: Choice | None) -> dict[str, object]:
    call = choice.calls[-1] if choice and choice.calls else None
    return {
        "reasoning": choice and choice.reasoning,
        "thoughts": call and call.reasoning,
        "reply": call and call.reply,
        "failure": call and call.failure,
    }
