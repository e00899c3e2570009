"""The switch by which any page is read in another language."""

from functools import cache
from typing import NamedTuple

from babel import Locale
from starlette.requests import HTTPConnection

from parlour import locale
from parlour.web.site import site_of


class Choice(NamedTuple):
    code: str
    name: str
    url: str


def switch_at(caller: HTTPConnection) -> list[Choice]:
    # What answered a form cannot be asked for again by a link.
    path = f"{site_of(caller).addresses.base}/" if caller.scope.get("method") == "POST" else ""
    return [
        Choice(code, _own_name(code), f"{path}?{caller.url.include_query_params(lang=code).query}")
        for code in locale.codes()
    ]


@cache
def _own_name(code: str) -> str:
    name = Locale.parse(code, sep="-").get_display_name() or code
    return name[0].upper() + name[1:]
