"""The only way out to the terminal, so that nobody's text can drive it."""

import io
import os
import sys

from parlour.core.data import harmless


def prepare_streams() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe its old code page, which would lose most names.
            is_settled = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if is_settled else "utf-8", errors="replace")


def say(text: str = "") -> None:
    print(harmless(text), flush=True)


def complain(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)
