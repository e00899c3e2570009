"""The only way out to the terminal, so that nobody's text can drive it."""

import io
import os
import re
import sys

# Control characters other than a line break, and those that reorder the text around them.
_UNSAFE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def prepare_streams() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a file or a pipe its old code page, which would lose most names.
            is_settled = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if is_settled else "utf-8", errors="replace")


def safe(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n").replace("\t", " "))


def say(text: str = "") -> None:
    print(safe(text), flush=True)


def complain(text: str) -> None:
    print(safe(text), file=sys.stderr, flush=True)
