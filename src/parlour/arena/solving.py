"""Puts puzzles to a model, and keeps what it said."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import Literal

from msgspec import Struct

from parlour.arena import files
from parlour.arena.plan import version_of
from parlour.core.parts import Puzzle, Puzzles
from parlour.llm import Model
from parlour.llm.caller import BadReply, Caller
from parlour.llm.calls import Call, ChatMessage
from parlour.llm.questions import Question
from parlour.llm.schemas import sketch, strict

Verdict = Literal["right", "wrong", "unreadable"]

_FORM_OF_REPLY = 'Reply with one JSON object and nothing else: {{"reasoning": "…", "answer": {}}}.'


class Attempt(Struct, frozen=True):
    """A line of `replies.jsonl`."""

    number: int
    grade: int
    verdict: Verdict | None
    """None if an outage came first."""
    calls: list[Call]


def verdicts(
    model: Model, puzzles: Puzzles, posed: Iterable[Puzzle], out: Path, terms: Mapping[str, object]
) -> Iterator[tuple[int, Verdict]]:
    """Each puzzle's grade and verdict, in order, until an outage raises `Unavailable`."""
    schema = strict({"reasoning": {"type": "string"}, "answer": puzzles.ANSWER_SCHEMA})
    settings, form = model.settings, _FORM_OF_REPLY.format(sketch(puzzles.ANSWER_SCHEMA))
    system = "\n\n".join(filter(None, [settings.instructions, form, settings.prompt]))
    terms = {"players": {model.name: version_of(settings)}, **terms}
    stop, writing = threading.Event(), threading.Lock()

    def judge(number: int, puzzle: Puzzle) -> tuple[int, Verdict]:
        if verdict := judged.get(number):
            return puzzle.grade, verdict
        prompt = ChatMessage("system", system), ChatMessage("user", puzzles.prompt(puzzle))
        question = Question(prompt, schema, lambda r, _: puzzles.is_right(puzzle, r.get("answer")))
        caller = Caller(model, stop)
        try:
            verdict = "right" if caller.ask(question) else "wrong"
        except BadReply:
            verdict = "unreadable"
        finally:
            if caller.calls:
                with writing:
                    attempt = Attempt(number, puzzle.grade, verdict, caller.calls)
                    files.append(out / files.REPLIES, attempt, durably=True)
        return puzzle.grade, verdict

    with files.alone_in(out), ThreadPoolExecutor(settings.concurrency) as pool:
        earlier = files.recover(out / files.REPLIES, Attempt)
        judged = {each.number: each.verdict for each in earlier if each.verdict}
        if judged or any(out.glob("games/*")):
            files.require_same(out, files.read_terms(out), terms)
        files.write_terms(out, terms)
        model.calls = sum(len(each.calls) for each in earlier)
        try:
            yield from pool.map(judge, count(1), posed)
        finally:
            stop.set()
