"""The languages that pages are read in: English, and one for each catalogue in this folder."""

from functools import cache
from pathlib import Path

from babel import Locale, negotiate_locale

from parlour.locale.language import Language

FOLDER = Path(__file__).parent
SOURCE = "en"


@cache
def codes() -> tuple[str, ...]:
    return SOURCE, *sorted(path.stem for path in FOLDER.glob("*.[pm]o"))


@cache
def language(code: str = SOURCE) -> Language:
    return Language(code, next(FOLDER.glob(f"{code}.[pm]o"), None))


@cache
def names() -> dict[str, str]:
    """Each language, by its code, as it calls itself."""
    known = {code: Locale.parse(code, sep="-").display_name or code for code in codes()}
    return {code: name[0].upper() + name[1:] for code, name in known.items()}


def english_name(code: str) -> str:
    return Locale.parse(code, sep="-").english_name or code


def best(wanted: list[str]) -> Language:
    """The first that we have of the languages that someone wants, such as `fr-CA`."""
    return language(negotiate_locale(wanted, codes(), sep="-", aliases={}) or SOURCE)
