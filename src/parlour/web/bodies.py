"""Reads requests and writes replies."""

import asyncio
from typing import Any
from urllib.parse import parse_qsl

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from parlour.core.errors import InvalidInput
from parlour.core.reading import read, read_json
from parlour.core.writing import encode
from parlour.tables.errors import TooLarge

LARGEST_BODY = 256 * 2**10
LARGEST_RECORD = 4 * 2**20
SLOWEST_BODY_SECONDS = 60


def too_large(largest: int) -> TooLarge:
    return TooLarge(f"That is too large: the limit is {largest >> 10:,} KB.")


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
        raise InvalidInput("The request took too long to arrive.") from None
    return bytes(body)


async def json_of(request: Request, shape: Any, largest: int = LARGEST_BODY) -> Any:
    data = read_json(await body_of(request, largest) or b"{}", "The request")
    return read(data, shape, "The request")


async def form_of(request: Request, shape: Any) -> Any:
    fields = parse_qsl((await body_of(request)).decode(errors="replace"), keep_blank_values=True)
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
