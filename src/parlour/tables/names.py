"""Names in any script, such that no two at a table can be mistaken for each other."""

import re
import unicodedata
from collections.abc import Iterable

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.tables.checks import NotNow
from parlour.tables.limits import LONGEST_NAME

_TOO_GRAND = refusal(
    "name_too_long", "That is a grand name, but {most} characters must do.", most=LONGEST_NAME
)

# Controls, and the marks that would reorder the text round a name.
_UNRULY = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Letters, symbols and marks that Unicode says are drawn as nothing.
_UNSEEN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)
# Cyrillic and Greek letters that are drawn as Latin ones.
_TWINS = str.maketrans(
    "АВЕКМНОРСТХІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXIJSaeopcyxijsABEZHIKMNOPTYXo"
)
_STROKES_AND_RINGS = str.maketrans("I1|Ӏӏ0", "lllllO")


def read_name(typed: str) -> str:
    # Checked first too, since normalising a long run of accents takes quadratic time.
    if len(typed) > 10 * LONGEST_NAME:
        raise InvalidInput(_TOO_GRAND)
    name = " ".join(_UNRULY.sub(" ", unicodedata.normalize("NFC", typed)).split())
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in _visible(name)):
        raise InvalidInput.because("name_blank", "Please give a name that the others can see.")
    if len(name) > LONGEST_NAME:
        raise InvalidInput(_TOO_GRAND)
    return name


def require_free_name(name: str, taken: Iterable[str]) -> None:
    if twin := next((other for other in taken if look_alike(other, name)), None):
        raise NotNow.because(
            "name_taken",
            "{name} is already at this table. Could you go by another name?",
            name=twin,
        )


def look_alike(one: str, other: str) -> bool:
    return any(ours == theirs for ours, theirs in zip(_forms(one), _forms(other), strict=True))


def _forms(name: str) -> tuple[str, ...]:
    """By its letters, and by their shapes. A capital I is both a small i and like a small l."""
    seen = _visible(name)
    latin = seen.translate(_TWINS)
    return seen.casefold(), latin.casefold(), latin.translate(_STROKES_AND_RINGS).casefold()


def _visible(name: str) -> str:
    parts = _UNSEEN.sub("", unicodedata.normalize("NFKD", name))
    drawn = "".join(c for c in parts if unicodedata.category(c) not in ("Cf", "Zs"))
    return unicodedata.normalize("NFC", drawn)
