"""Every decision of a game, beside the truth and what a model was asked and said."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from parlour.arena import files
from parlour.arena.folder import Folder
from parlour.arena.journal import Choice
from parlour.arena.results import Result
from parlour.core.data import to_json
from parlour.core.events import Event, Log
from parlour.core.game import View
from parlour.core.moves import Move
from parlour.llm.prompts import Aside, Conditions, Prompter, forced
from parlour.llm.settings import Framing


class Decision(NamedTuple):
    number: int
    seat: int
    view: View
    move: Move | None
    """None for a model's pass."""
    chosen_by: str
    truth: Mapping[str, object]
    choice: Choice | None


def _decisions(folder: Folder, result: Result) -> Iterator[Decision]:
    *_, finished = folder.steps(result.game)
    referee, events, game = folder.plan.referee(), finished.full_log(), folder.plan.game
    journal = files.recover(folder.journal(result.game), Choice)
    choices = {(each.move_number, each.seat): each for each in journal if each.view}
    stand_in = "house" if result.house_played else "random"
    for number, (mover, move) in enumerate(finished.entries, 1):
        for seat in range(len(result.seats)):
            if seat != mover and (choice := choices.get((number, seat))) and not choice.move:
                yield Decision(number, seat, referee.view(seat), None, "player", {}, choice)
        if mover is not None:
            view, later = referee.view(mover), Log[Event](events, referee.log_length + 1)
            chooser = stand_in if number in result.fallbacks else "player"
            truth = game.parts.scoring().truth(referee.state, mover, move, later)
            chooser = "forced" if forced(game, view) else chooser
            yield Decision(number, mover, view, move, chooser, truth, choices.get((number, mover)))
        referee.enter(mover, move)


def rows(folder: Folder, result: Result) -> Iterator[dict[str, object]]:
    for each in filter(lambda each: each.move, _decisions(folder, result)):
        call = each.choice.calls[-1] if each.choice and each.choice.calls else None
        yield {
            **_heading(result, each),
            "move": json.dumps(to_json(each.move), ensure_ascii=False),
            "chosen_by": each.chosen_by,
            **each.truth,
            "belief": result.beliefs.get(each.number),
            "reasoning": each.choice and each.choice.reasoning,
            "thoughts": call and call.reasoning,
            "reply": call and call.reply,
            "failure": call and call.failure,
            "say": result.said.get(each.number),
        }


def transcript(folder: Folder, result: Result) -> Iterator[object]:
    """A model's last prompt and reply; for anyone else, what a model's would have been."""
    plan, decided = folder.plan, list(_decisions(folder, result))
    said = (each for each in decided if each.move and each.number in result.said)
    asides = {len(each.view.log): Aside(each.seat, result.said[each.number]) for each in said}
    conditions = Conditions(plan.talk, asides)
    prompters = [Prompter(plan.game, Framing(), conditions) for _ in result.seats]
    for each in decided:
        if each.choice and each.choice.calls:
            prompt, reply = each.choice.calls[-1].prompt, each.choice.calls[-1].reply
        elif each.chosen_by == "player":
            prompt = prompters[each.seat].question(each.view).prompt
            stated = ("belief", result.beliefs), ("say", result.said)
            fields = {name: by[each.number] for name, by in stated if each.number in by}
            reply = json.dumps({**fields, "move": to_json(each.move)}, ensure_ascii=False)
        else:
            continue
        yield {
            **_heading(result, each),
            "chosen_by": each.chosen_by,
            "messages": prompt,
            "reply": reply,
            "truth": each.truth,
            "reward": result.reward(each.seat),
        }


def _heading(result: Result, decision: Decision) -> dict[str, object]:
    return {
        "game": result.record,
        "move_number": decision.number,
        "seat": decision.seat,
        "player": result.seats[decision.seat].player,
    }
