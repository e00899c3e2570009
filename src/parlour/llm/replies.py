"""Finds the JSON object in a model's reply. One that prose merely mentions is never taken."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from parlour.core.errors import InvalidInput
from parlour.core.reading import read, read_json

LONGEST_PROSE = 20_000  # characters that are searched for a code fence

_FENCED = re.compile(r"```(?:json)?\s*(\{.*?\})\s*```", re.DOTALL | re.IGNORECASE)


def find_object(reply: str, answer: str) -> dict[str, Any]:
    """The object that is the reply, or is fenced in it. `answer` names the field that counts."""
    with suppress(InvalidInput):
        return _object(reply)
    # The opening tag may have been in the server's template.
    text = reply.split("</think>", 1)[-1].strip()
    searchable = len(text) <= LONGEST_PROSE and not text.startswith("<think>")
    fenced = _FENCED.findall(text) if searchable else []
    if not fenced:
        return _object(text)
    found = _object(fenced[-1])
    if any(answer in other and other[answer] != found.get(answer) for other in _objects(text)):
        raise InvalidInput(f"Your reply gives more than one `{answer}`.")
    return found


def _object(text: str) -> dict[str, Any]:
    found: dict[str, Any] = read(read_json(text, "Your reply"), dict, "Your reply")
    return found


def _objects(text: str) -> Iterator[dict[str, Any]]:
    for opening in re.finditer(r'\{\s*"', text):
        with suppress(ValueError, RecursionError):
            yield json.JSONDecoder().raw_decode(text, opening.start())[0]
