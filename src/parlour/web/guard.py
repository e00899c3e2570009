"""The door that every request comes through: checks on the way in, headers on the way out."""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.core.data import encode
from parlour.core.messages import refusal
from parlour.pages.home import error_page
from parlour.tables.checks import Forbidden, TooMany
from parlour.web.calls import WebCall, is_api, problem_for
from parlour.web.site import Site
from parlour.web.throttle import MOST_FROM_AN_ADDRESS, address_of

LONGEST_PATH = 2_000

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
    b"font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    b"manifest-src 'self'; frame-ancestors 'none'"
)
_ALWAYS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_FOR_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "5"},
    503: {"Retry-After": "2"},
}
_WRONG_HOST = refusal(
    "wrong_host", "This parlour does not answer to that name. Set it with --public-url."
)
_WRONG_ORIGIN = refusal("wrong_origin", "That request came from another site.")


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        site = scope["app"] = self._site
        # A proxy may or may not have taken the sub-path off.
        base, path = site.addresses.base, scope["path"]
        if base and f"{path}/".startswith(f"{base}/"):
            scope["path"] = path.removeprefix(base) or "/"
        address = address_of(HTTPConnection(scope))
        serve = self._serve if scope["type"] == "http" else self._converse
        try:
            # Counted before they are paced, or those that wait could pile up without end.
            with site.throttle.counting(address, MOST_FROM_AN_ADDRESS):
                await site.paced(address, scope["path"], serve(scope, receive, send))
        except TooMany as error:
            await _refusal(scope, error, may_draw=False)(scope, receive, send)

    async def _converse(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self._require_welcome(scope)
        except Forbidden:
            await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [*message["headers"], *_ALWAYS]
                if not any(name == b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
                message["headers"] = headers
            await send(message)

        try:
            self._require_welcome(scope)
            if len(scope["path"]) > LONGEST_PATH:  # the router would choke on a number that long
                raise HTTPException(404)
            await self._app(scope, receive, send_guarded)
        except ClientDisconnect:
            pass
        except Exception as error:
            await _refusal(scope, error)(scope, receive, send_guarded)

    def _require_welcome(self, scope: Scope) -> None:
        headers, addresses = Headers(scope=scope), self._site.addresses
        host, origin = headers.get("host", ""), headers.get("origin")
        if not addresses.accepts_host(host):
            raise Forbidden(_WRONG_HOST)
        reads_only = scope.get("method") in ("GET", "HEAD")
        if origin is not None and not reads_only and not addresses.accepts_origin(origin, host):
            raise Forbidden(_WRONG_ORIGIN)


def _refusal(scope: Scope, error: Exception, may_draw: bool = True) -> Response:
    call = WebCall(HTTPConnection(scope))
    problem = problem_for(call, error)
    if may_draw and not is_api(call) and "text/html" in call.caller.headers.get("accept", ""):
        response = call.respond(error_page(call, problem.status, problem.detail))
    else:
        response = Response(encode(problem), problem.status, media_type="application/problem+json")
    own = error.headers if isinstance(error, HTTPException) else None
    response.headers.update(own or _FOR_STATUS.get(problem.status, {}))
    return response
