"""Reads requests and writes replies."""

import asyncio
from typing import TypeVar

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.core.reading import read, read_json
from parlour.core.writing import encode
from parlour.pages.calls import LARGEST_BODY
from parlour.tables.errors import too_large
from parlour.web.site import address_of, site_of

T = TypeVar("T")

SLOWEST_BODY_SECONDS = 60
MOST_VALUES = 12_000
SMALL_BODY = 2**10


async def body_of(request: Request, largest: int = LARGEST_BODY, is_counted: bool = True) -> bytes:
    if int(request.headers.get("content-length", 0)) > largest:
        raise too_large(largest)
    body = bytearray()
    try:
        async with asyncio.timeout(SLOWEST_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > largest:
                    raise too_large(largest)
                if is_counted and len(body) > SMALL_BODY:
                    _count(request, len(chunk))
    except TimeoutError:
        raise InvalidInput(refusal("too_slow", "The request took too long to arrive.")) from None
    return bytes(body)


async def json_of(request: Request, shape: type[T]) -> T:
    body: T = read(data_in(await body_of(request) or b"{}", "The request"), shape, "The request")
    return body


def data_in_message(socket: HTTPConnection, message: bytes | str) -> object:
    text = message.encode() if isinstance(message, str) else message
    if len(text) > LARGEST_BODY:
        raise too_large(LARGEST_BODY)
    if len(text) > SMALL_BODY:
        _count(socket, len(text))
    return data_in(text, "The message")


def data_in(text: bytes, what: str) -> object:
    """The JSON in a body or message, unless it would be slow to check."""
    values = [read_json(text, what)]
    for value in values:
        if isinstance(value, list | dict):
            values += value.values() if isinstance(value, dict) else value
            if len(values) > MOST_VALUES:
                raise InvalidInput(f"{what} holds more than {MOST_VALUES:,} values.")
    return values[0]


def as_json(request: Request, value: object) -> Response:
    reply = encode(value)
    site_of(request).throttle.weigh(address_of(request), reply)
    return Response(reply, media_type="application/json")


def _count(caller: HTTPConnection, size: int) -> None:
    site_of(caller).throttle.writing.spend(address_of(caller), size / 2**20)
