"""The habits of the requests that Parlour sends: to a model's endpoint, or to another's table."""

import time
from email.utils import parsedate_to_datetime
from functools import cache

import httpx

LONGEST_REST = 3_600.0

_certificates = cache(httpx.create_ssl_context)  # slow to load


def address(text: str) -> httpx.URL | None:
    """`text` as a web address, or None if it is not one."""
    try:
        url = httpx.URL(text)
        url.host.encode("idna")  # as the resolver will
    except (httpx.InvalidURL, UnicodeError, TypeError):
        return None
    sound = url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 2**16
    return url if sound else None


def connect(url: httpx.URL, timeout: float) -> httpx.Client:
    """A client that follows no redirect, and holds nothing open that would need closing."""
    return httpx.Client(
        timeout=timeout,
        verify=_certificates(),
        # A connection left idle between moves may be closed just as it is used again.
        limits=httpx.Limits(max_keepalive_connections=0),
        # A proxy would take "this machine" to mean itself.
        trust_env=url.host not in ("localhost", "127.0.0.1", "::1"),
    )


def retry_after(response: httpx.Response) -> float:
    """The seconds that a server asks for, whether as a number or as a date."""
    header = response.headers.get("Retry-After", "0")
    try:
        seconds = float(header)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(header).timestamp() - time.time()
        except (ValueError, OverflowError):
            seconds = 0
    return min(seconds, LONGEST_REST) if seconds > 0 else 0
