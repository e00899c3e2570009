"""Puts puzzles to a model, and counts how many it solves."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from typing import Literal

from parlour.core.parts.table import Puzzle, Puzzles
from parlour.llm.caller import BadReply, Caller
from parlour.llm.calls import Message
from parlour.llm.model import Model
from parlour.llm.questions import Question
from parlour.llm.schemas import sketch, strict

Verdict = Literal["right", "wrong", "unreadable"]

_MANNERS = 'Reply with one JSON object and nothing else: {{"reasoning": "…", "answer": {}}}.'
_Z = 1.96


def verdicts(model: Model, puzzles: Puzzles, posed: Sequence[Puzzle]) -> Iterator[Verdict]:
    """One for each puzzle, in order, until an outage raises `Unavailable`."""
    schema = strict({"reasoning": {"type": "string"}, "answer": puzzles.ANSWER_SCHEMA})
    manners = f"{_MANNERS.format(sketch(puzzles.ANSWER_SCHEMA))}\n\n{model.settings.prompt}"
    hang_up = threading.Event()

    def judge(puzzle: Puzzle) -> Verdict:
        prompt = Message("system", manners.strip()), Message("user", puzzles.prompt(puzzle))
        question = Question(prompt, schema, lambda r: puzzles.is_right(puzzle, r.get("answer")))
        try:
            return "right" if Caller(model, hang_up).ask(question) else "wrong"
        except BadReply:
            return "unreadable"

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
