"""The only way out to the terminal, so that nobody's text can drive it."""

import re
import sys

# Control characters other than a line break, and those that reorder the text around them.
_UNSAFE = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: str) -> str:
    return _UNSAFE.sub("\ufffd", text.replace("\r\n", "\n").replace("\t", " "))


def say(text: str = "") -> None:
    print(safe(text), flush=True)


def complain(text: str) -> None:
    print(safe(text), file=sys.stderr, flush=True)
