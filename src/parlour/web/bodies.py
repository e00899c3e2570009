"""Reads requests and writes replies."""

import asyncio
from typing import Any
from urllib.parse import parse_qsl

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.core.reading import read, read_json
from parlour.core.writing import encode
from parlour.tables.errors import TooLarge
from parlour.web.site import address_of, site_of

LARGEST_BODY = 256 * 2**10
LARGEST_RECORD = 4 * 2**20
SLOWEST_BODY_SECONDS = 60
MOST_VALUES = 12_000
LARGEST_FORM = 16 * 2**10
SMALL_BODY = 2**10


def too_large(largest: int) -> TooLarge:
    return TooLarge(
        refusal("too_large", "That is too large: the limit is {most:,} KB.", most=largest >> 10)
    )


async def body_of(request: Request, largest: int = LARGEST_BODY) -> bytes:
    if int(request.headers.get("content-length", 0)) > largest:
        raise too_large(largest)
    body = bytearray()
    try:
        async with asyncio.timeout(SLOWEST_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > largest:
                    raise too_large(largest)
    except TimeoutError:
        raise InvalidInput(refusal("too_slow", "The request took too long to arrive.")) from None
    return bytes(body)


async def json_of(request: Request, shape: Any, largest: int = LARGEST_BODY) -> Any:
    data = data_in(request, await body_of(request, largest) or b"{}", "The request")
    return read(data, shape, "The request")


def data_in(caller: HTTPConnection, text: bytes | str, what: str) -> Any:
    """The JSON in a body or message. A large one may be stored, and is slow to check."""
    size = len(text.encode() if isinstance(text, str) else text)
    if size <= SMALL_BODY:
        return read_json(text, what)
    site_of(caller).throttle.writing.spend(address_of(caller), size / 2**20)
    values = [read_json(text, what)]
    for value in values:
        if isinstance(value, list | dict):
            values += value.values() if isinstance(value, dict) else value
            if len(values) > MOST_VALUES:
                raise InvalidInput(f"{what} holds more than {MOST_VALUES:,} values.")
    return values[0]


async def form_of(request: Request, shape: Any) -> Any:
    text = (await body_of(request, LARGEST_FORM)).decode(errors="replace")
    fields = parse_qsl(text, keep_blank_values=True)
    return read(dict(fields), shape, "The form")


def number_in(caller: HTTPConnection, name: str) -> int | None:
    """A whole number in the query string."""
    text = caller.query_params.get(name)
    if text is None:
        return None
    if not (text.isascii() and text.removeprefix("-").isdecimal() and len(text) < 30):
        raise InvalidInput(f"`{name}` must be a whole number.")
    return int(text)


def as_json(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")
