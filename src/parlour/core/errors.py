"""What Parlour raises. A message is always fit to show to a player."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from parlour.core.messages import refusal


class ParlourError(Exception):
    """Something was refused, and nothing changed."""

    general_code = "refused"

    @classmethod
    def because(cls, code: str, template: str, /, **values: object) -> Self:
        return cls(refusal(code, template, **values))

    @property
    def code(self) -> str:
        """The cause, for programs: a word such as `not_your_turn`, which no release changes."""
        return getattr(self.message, "code", None) or self.general_code

    @property
    def message(self) -> str:
        """As it was raised, so that it can still be worded in another language."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class IllegalMove(ParlourError):
    """A well-formed move that the rules forbid now."""

    general_code = "illegal_move"


class InvalidInput(ParlourError):
    """A move, option, name or record that is malformed."""

    general_code = "invalid_input"


class MissingExtra(ParlourError, ImportError):
    """An optional part of Parlour is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wraps the imports that only `extra` provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs the `{extra}` extra ({error.name} is missing): "
            f'run pip install ".[{extra}]" in the Parlour folder.'
        ) from None


def shown(value: object) -> str:
    """Someone's value, short and safe enough to quote in a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python declines to print an integer of thousands of digits
        return "a huge number"
