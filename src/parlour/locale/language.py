"""Words messages in one language."""

import io
import re
from datetime import date
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import TypeVar, cast

from babel import Locale, dates, lists, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from markupsafe import Markup, escape
from msgspec import Struct
from msgspec.structs import asdict, replace

from parlour.core.messages import Message, Series, msg

T = TypeVar("T")

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067]")
_SAID = (Message, Series)
_TWO_SENTENCES = msg("{first} {second}", first="", second="")


class Language:
    def __init__(self, code: str, catalogue: Path | None) -> None:
        self.code = code
        # British, for lists without a comma before the "and".
        self._locale = Locale.parse(code if catalogue else "en-GB", sep="-")
        self._translations = _compiled(catalogue) if catalogue else NullTranslations()
        self._between = self._template(_TWO_SENTENCES).format(first="", second="")

    def word(self, said: T) -> T | str:
        """A message as this language says it. Anything else, such as a name, is left alone."""
        if not isinstance(said, _SAID):  # nearly all that a template prints
            return said
        if isinstance(said, Message):
            return self._fill(self._template(said), said)
        return self._join(said)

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

    def _template(self, message: Message) -> str:
        if message.templates:
            count = cast(int, message.values["count"])
            return self._translations.ngettext(message.template, message.templates, count)
        if message.context:
            return self._translations.pgettext(message.context, message.template)
        return self._translations.gettext(message.template)

    def _fill(self, template: str, message: Message) -> str:
        if not message.values:
            return template
        values = {name: self._value(value) for name, value in message.values.items()}
        # A template may put markup into a sentence, and then the rest of it has to be escaped.
        if Markup in map(type, values.values()):
            return escape(template).format(**values)
        return template.format_map(values)

    def _join(self, series: Series) -> str:
        items = [str(self._value(item)) for item in series.items]
        if series.style == "sentences":
            return self._between.join(items)
        return lists.format_list(items, "or" if series.style == "or" else "standard", self._locale)

    def _value(self, value: object) -> object:
        if type(value) is str:  # someone's own words, which must not turn the sentence round
            return f"\u2068{value}\u2069" if _RIGHT_TO_LEFT.search(value) else value
        if type(value) is int or type(value) is float:
            return _Number(value, self._locale)
        if type(value) is date:
            return dates.format_date(value, "long", self._locale)
        return self.word(value)


class _Number:
    """Takes Python's `,`, `.1f` and `.0%` formats, and gives the reader's own marks."""

    def __init__(self, value: float, locale: Locale) -> None:
        self._value, self._locale = value, locale

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self._value)
        marks = {
            ord(","): numbers.get_group_symbol(self._locale),
            ord("."): numbers.get_decimal_symbol(self._locale),
            ord("%"): numbers.format_percent(0, locale=self._locale).replace("0", ""),
        }
        return format(self._value, spec).translate(marks)


def _compiled(catalogue: Path) -> GNUTranslations:
    """In memory, so that a language is one file and nothing has to be built."""
    compiled = io.BytesIO()
    with catalogue.open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)
