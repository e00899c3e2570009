"""Finds the text in a file that someone saved, with no word of how."""

import json
import re
import unicodedata
from collections.abc import Iterator

from parlour.core.errors import InvalidInput

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, a word processor’s document or an archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff]")
# What the wrong code page makes of prose: a symbol in a word, or a run of accented letters.
_GARBLED = re.compile(r"\w[¡-¬®-³µ¶¸¹»-¿‚„†‡ˆ‰‹›˜™ƒ∞-≥─-▓]+[^\W\d]|[À-ž]{4}|\b[ÒÔ][A-Za-z]{2}")


def decode(content: bytes) -> str:
    for signature, kind in _NOT_TEXT.items():
        if content.startswith(signature):
            raise InvalidInput(f"That is {kind}, not a list; save it as plain text or CSV.")
    encoding = json.detect_encoding(content)  # by byte order mark, or by where the NULs fall
    try:
        text = content.decode(encoding)
    except UnicodeError:
        if encoding != "utf-8":
            raise InvalidInput("That file is damaged, or is not text; save it as UTF-8.") from None
        text = _from_code_page(content)
    text = text.rstrip("\0\x1a")  # old editors' marks for the end of a file
    if control := _CONTROLS.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise InvalidInput(
            f"Line {line} holds a control character (U+{ord(control[0]):04X}), which is not text; "
            "save the list as plain text or CSV."
        )
    return unicodedata.normalize("NFC", text)


def _from_code_page(content: bytes) -> str:
    for encoding in _likely_encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeError:
            continue
        if not _garbled(text):
            return text
    raise InvalidInput("That file is not text in any encoding that is clear; save it as UTF-8.")


def _likely_encodings(content: bytes) -> Iterator[str]:
    # Detection is poor on a few accents in English, so the Western code pages are tried first.
    yield "cp1252"
    if sum(byte > 127 for byte in content) < len(content) / 20:
        yield from ("mac_roman", "cp850")
    from charset_normalizer import from_bytes

    yield from (guess.encoding for guess in from_bytes(content))


def _garbled(text: str) -> bool:
    late_capitals = (
        before.islower() and letter.isupper()
        for before, letter in re.findall(r"(\w)(?=([^\0-\x7f]))", text)
    )
    return bool(_GARBLED.search(text)) or any(late_capitals)
