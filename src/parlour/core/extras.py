"""What to say when an optional part of Parlour is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from parlour.core.errors import ParlourError


class MissingExtra(ParlourError, ImportError):
    pass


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
