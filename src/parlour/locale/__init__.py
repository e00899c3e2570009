"""The languages that pages are read in: English, and one for each catalogue in this folder."""

import hashlib
import io
import re
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TypeVar, cast

from babel import Locale, dates, lists, negotiate_locale, numbers
from markupsafe import Markup, escape
from msgspec import Struct
from msgspec.structs import asdict, replace

from parlour.core.messages import Day, Joined, Message, msg

T = TypeVar("T")

COMPILED: dict[str, bytes] = {}
"""What is slow to compile, by name. A server keeps it on disk, for its next start."""

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067]")
_TWO_SENTENCES = msg("{first} {second}", first="", second="")

FOLDER = Path(__file__).parent
SOURCE = "en"


class Language:
    def __init__(self, code: str, catalogue: Path | None) -> None:
        self.code = code
        # British, for lists without a comma before the "and".
        self._locale = Locale.parse(code if catalogue else "en-GB", sep="-")
        self._translations = (
            GNUTranslations(io.BytesIO(compiled(catalogue))) if catalogue else NullTranslations()
        )
        self._number_marks = {
            ord(","): numbers.get_group_symbol(self._locale),
            ord("."): numbers.get_decimal_symbol(self._locale),
            ord("%"): numbers.format_percent(0, locale=self._locale).replace("0", ""),
        }
        self._template = cache(self._look_up)
        self._between = self.word(_TWO_SENTENCES)

    def word(self, said: T) -> T | str:
        """A message as this language says it. Anything else, such as a name, is left alone."""
        if isinstance(said, Message):
            return self._fill(said)
        return self._join(said) if isinstance(said, Joined) else said

    def number(self, value: float, spec: str) -> str:
        """Takes Python's formats, such as `,` and `.0%`, and gives the reader's own marks."""
        return format(value, spec).translate(self._number_marks)

    def reword(self, data: T) -> T:
        """A document or other data, with every message in it worded."""
        worded: object
        match data:
            case Struct():
                worded = replace(data, **self.reword(asdict(data)))
            case dict():
                worded = {name: self.reword(value) for name, value in data.items()}
            case list() | tuple():
                worded = tuple(map(self.reword, data))
            case _:
                worded = self.word(data)
        return cast(T, worded)

    def _look_up(self, template: str, context: str) -> str:
        if context:
            return self._translations.pgettext(context, template)
        return self._translations.gettext(template)

    def _fill(self, message: Message) -> str:
        if message.templates:
            count = cast(int, message.values["count"])
            template = self._translations.ngettext(message.template, message.templates, count)
        else:
            template = self._template(message.template, message.context)
        if not message.values:
            return template
        values = {name: self._value(value) for name, value in message.values.items()}
        # A template may put markup into a sentence, and then the rest of it has to be escaped.
        if Markup in map(type, values.values()):
            return escape(template).format(**values)
        return template.format_map(values)

    def _join(self, joined: Joined) -> str:
        items = [str(self._value(item)) for item in joined.items]
        if joined.style == "sentences" or len(items) == 1:
            return self._between.join(items)
        return lists.format_list(items, "or" if joined.style == "or" else "standard", self._locale)

    def _value(self, value: object) -> object:
        if type(value) is Message:
            return self._fill(value)
        if type(value) is str:  # someone's own words, which must not turn the sentence round
            return f"\u2068{value}\u2069" if _RIGHT_TO_LEFT.search(value) else value
        if type(value) is int or type(value) is float:
            return _Number(value, self)
        if type(value) is Day:
            value = date.fromtimestamp(value)
        if type(value) is date:
            return dates.format_date(value, "long", self._locale)
        return self.word(value)


class _Number(Struct):
    value: float
    language: Language

    def __format__(self, spec: str) -> str:
        return self.language.number(self.value, spec) if spec else str(self.value)


def compiled(catalogue: Path) -> bytes:
    """In memory, so that a language is one file. The pocket site is given the result as `.mo`."""
    source = catalogue.read_bytes()
    if catalogue.suffix == ".mo":
        return source
    digest = hashlib.sha256(source).digest()
    if not COMPILED.get(catalogue.name, b"").startswith(digest):
        from babel.messages import mofile, pofile

        mofile.write_mo(made := io.BytesIO(), pofile.read_po(io.BytesIO(source)))
        COMPILED[catalogue.name] = digest + made.getvalue()
    return COMPILED[catalogue.name].removeprefix(digest)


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
