"""Puts puzzles to a model, and counts how many it solves."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from typing import Any, Literal

from parlour.core.parts import Puzzles
from parlour.llm.caller import BadReply, Caller
from parlour.llm.calls import Message
from parlour.llm.model import Model
from parlour.llm.schemas import sketch

Verdict = Literal["right", "wrong", "unreadable"]

_MANNERS = 'Reply with one JSON object and nothing else: {{"reasoning": "…", "answer": {}}}.'
_Z = 1.96


def verdicts(model: Model, puzzles: Puzzles, posed: Sequence[Any]) -> Iterator[Verdict]:
    """One for each puzzle, in order, until an outage raises `Unavailable`."""
    schema = {
        "type": "object",
        "properties": {"reasoning": {"type": "string"}, "answer": puzzles.ANSWER_SCHEMA},
        "required": ["reasoning", "answer"],
        "additionalProperties": False,
    }
    manners = f"{_MANNERS.format(sketch(puzzles.ANSWER_SCHEMA))}\n\n{model.settings.prompt}"
    hang_up = threading.Event()

    def judge(puzzle: Any) -> Verdict:
        prompt = Message("system", manners.strip()), Message("user", puzzles.prompt(puzzle))
        caller = Caller(model, patient=True, hang_up=hang_up)
        try:
            right = caller.ask(prompt, schema, lambda r: puzzles.is_right(puzzle, r.get("answer")))
        except BadReply:
            return "unreadable"
        return "right" if right else "wrong"

    with ThreadPoolExecutor(model.settings.concurrency) as pool:
        try:
            yield from pool.map(judge, posed)
        finally:
            hang_up.set()


def interval(right: int, asked: int) -> tuple[float, float]:
    """Wilson's, at 95%, which holds at nought and at full marks too."""
    middle = right + _Z**2 / 2
    spread = _Z * sqrt(right * (asked - right) / asked + _Z**2 / 4)
    return max(0, middle - spread) / (asked + _Z**2), (middle + spread) / (asked + _Z**2)
