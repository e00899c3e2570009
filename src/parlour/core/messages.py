"""What is said to a player: whole sentences with named values, to be worded in their language.

A message reads as English wherever it is used as text, which is all that the terminal, a prompt
or a program needs. It also keeps its template and values, so that `parlour.locale` can word it
again for whoever is looking. Gluing a message to other text loses those, so never do.

The catalogues are extracted from the calls, so a template must be written out in its call.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Literal, Protocol

Values = Mapping[str, object]

_BOTH_FORMS = re.compile(r"{([\w ]*)\|([\w ]+)}")


class Message(str):
    __slots__ = ("code", "context", "template", "templates", "values")

    template: str
    templates: str
    """The plural, if there is one, which the value `count` chooses."""
    context: str
    code: str
    values: Values


class Joined(str):
    """Several things in a row, joined as the reader's language joins them."""

    __slots__ = ("items", "style")

    items: tuple[str, ...]
    style: Literal["and", "or", "sentences"]


class Day(float):
    """A Unix time, which a language words as its date."""


def msg(template: str, /, **values: object) -> Message:
    return _message(values, template)


def msg_in(context: str, template: str, /, **values: object) -> Message:
    """For English that another language would word in more than one way."""
    return _message(values, template, context=context)


def plural(template: str, count: int, /, **values: object) -> Message:
    """A word that changes with `count` is written in both its forms, as in `{coin|coins}`."""
    return _message({"count": count, **values}, *forms(template))


@cache
def forms(template: str) -> tuple[str, str]:
    """The singular and the plural, which is how a catalogue has them."""
    return _BOTH_FORMS.sub(r"\1", template), _BOTH_FORMS.sub(r"\2", template)


def refusal(code: str, template: str, /, **values: object) -> Message:
    """The message of an error. Programs rely on `code`, so it never changes."""
    return _message(values, template, code=code)


def counted(number: int, thing: str) -> str:
    """For text that is only ever English. What players read uses `plural`."""
    return f"{number} {thing}{'' if number == 1 else 's'}"


def listed(items: Iterable[str]) -> Joined:
    return _joined(tuple(items), "and")


def either(items: Iterable[str]) -> Joined:
    return _joined(tuple(items), "or")


def sentences(*items: str | None) -> Joined:
    """Whole sentences, one after another. Empty ones are left out."""
    return _joined(tuple(filter(None, items)), "sentences")


class _Company(Protocol):
    @property
    def players(self) -> tuple[str, ...]: ...


def named(view: _Company, seats: Iterable[int]) -> Joined:
    return listed(view.players[seat] for seat in seats)


def _message(
    values: Values, template: str, templates: str = "", context: str = "", code: str = ""
) -> Message:
    english = templates if templates and values["count"] != 1 else template
    message = Message(english.format_map(values) if values else english)
    message.template, message.templates, message.values = template, templates, values
    message.context, message.code = context, code
    return message


def _joined(items: tuple[str, ...], style: Literal["and", "or", "sentences"]) -> Joined:
    if style == "sentences" or len(items) < 2:
        joined = Joined(" ".join(items))
    else:
        joined = Joined(f"{', '.join(items[:-1])} {style} {items[-1]}")
    joined.items, joined.style = items, style
    return joined
