"""The switch by which any page is read in another language."""

from typing import NamedTuple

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
        Choice(code, name, f"{path}?{caller.url.include_query_params(lang=code).query}")
        for code, name in locale.names().items()
    ]
