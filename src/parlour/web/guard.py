"""The door that every request comes through: checks on the way in, headers on the way out."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.core.errors import ParlourError
from parlour.core.messages import msg, refusal
from parlour.core.writing import encode
from parlour.pages.calls import NOTHING_HERE
from parlour.pages.home import error_page
from parlour.tables.errors import Forbidden, TooMany
from parlour.web.calls import WebCall
from parlour.web.problems import HEADERS, Problem, is_api, problem, problem_for
from parlour.web.site import Site
from parlour.web.throttle import MOST_FROM_AN_ADDRESS, address_of

logger = logging.getLogger(__name__)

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
_NOT_HERE = {404: NOTHING_HERE, 405: msg("That method does not apply here.")}
_FAULT = msg("Something went wrong in the parlour. The game is safe.")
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
            refused = problem_for(WebCall(HTTPConnection(scope)), error)
            await _as_problem(refused)(scope, receive, send)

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
            await _answer_to(WebCall(HTTPConnection(scope)), error)(scope, receive, send_guarded)

    def _require_welcome(self, scope: Scope) -> None:
        headers, addresses = Headers(scope=scope), self._site.addresses
        host, origin = headers.get("host", ""), headers.get("origin")
        if not addresses.accepts_host(host):
            raise Forbidden(_WRONG_HOST)
        reads_only = scope.get("method") in ("GET", "HEAD")
        if origin is not None and not reads_only and not addresses.accepts_origin(origin, host):
            raise Forbidden(_WRONG_ORIGIN)


def _answer_to(call: WebCall, error: Exception) -> Response:
    headers: Mapping[str, str] = {}
    match error:
        case ParlourError():
            refused = problem_for(call, error)
        case HTTPException(status_code=status):
            detail, headers = _NOT_HERE.get(status, error.detail), error.headers or {}
            refused = problem(call, status, detail, HTTPStatus(status).name.lower())
        case _:
            logger.exception("A request failed.")  # not its path, which may hold a private link
            refused = problem(call, 500, _FAULT, "internal_server_error")
    if is_api(call) or "text/html" not in call.caller.headers.get("accept", ""):
        response = _as_problem(refused)
    else:
        response = call.respond(error_page(call, refused.status, refused.detail))
    response.headers.update({**headers, **HEADERS.get(refused.status, {})})
    return response


def _as_problem(refused: Problem) -> Response:
    headers = HEADERS.get(refused.status)
    return Response(encode(refused), refused.status, headers, "application/problem+json")
