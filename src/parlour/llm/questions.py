"""What is put to a model, and how the JSON object is found in its reply."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from parlour.core.data import read, read_json
from parlour.core.errors import IllegalMove, InvalidInput, ParlourError
from parlour.llm.calls import ChatMessage, Failure, Prompt
from parlour.llm.schemas import Schema

T = TypeVar("T")
Found = dict[str, object]

LONGEST_ECHO = 2_000
LONGEST_PROSE = 20_000  # characters that are searched for a code fence

_FENCED = re.compile(r"```(?:json)?\s*(\{.*?\})\s*```", re.DOTALL | re.IGNORECASE)


class Question(NamedTuple, Generic[T]):
    prompt: Prompt
    schema: Schema
    """Its last property is the answer."""
    reader: Callable[[Found, bool], T]
    """It is told `is_retry`, and may then pass over what is not worth losing the answer for."""
    is_retry: bool = False

    def read(self, reply: str) -> T:
        """Raises `ParlourError`, in words for the model."""
        return self.reader(find_object(reply, [*self.schema["properties"]][-1]), self.is_retry)

    def again(self, reply: str, error: ParlourError) -> "Question[T]":
        echo = ChatMessage("assistant", reply[:LONGEST_ECHO] or "(nothing)")
        complaint = ChatMessage("user", f"{error} Reply again, with the JSON object alone.")
        return self._replace(prompt=(*self.prompt, echo, complaint), is_retry=True)

    def lengthened(self) -> "Question[T]":
        """The same, in a few more tokens."""
        *earlier, last = self.prompt
        longer = ChatMessage(last.role, f"{last.content}\n\nReply with the JSON object alone.")
        return self._replace(prompt=(*earlier, longer))


def failure_of(error: ParlourError) -> Failure:
    return "illegal" if isinstance(error, IllegalMove) else "malformed"


def find_object(reply: str, answer: str) -> Found:
    """The object that is the reply, or is fenced in it; never one that prose merely mentions."""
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


def _object(text: str) -> Found:
    return read(read_json(text, "Your reply"), Found, "Your reply")


def _objects(text: str) -> Iterator[Found]:
    for brace in re.finditer(r'\{\s*"', text):
        with suppress(ValueError, RecursionError):
            yield json.JSONDecoder().raw_decode(text, brace.start())[0]
