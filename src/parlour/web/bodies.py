"""Reads requests and writes replies."""

import asyncio
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.core.reading import read, read_json
from parlour.core.writing import encode
from parlour.pages.calls import LARGEST_BODY
from parlour.tables.errors import too_large
from parlour.web.site import address_of, site_of

SLOWEST_BODY_SECONDS = 60
MOST_VALUES = 12_000
SMALL_BODY = 2**10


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


def as_json(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")
