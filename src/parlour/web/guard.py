"""The door that every request comes through: checks on the way in, headers on the way out."""

import logging
from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.core.errors import ParlourError
from parlour.core.writing import encode
from parlour.tables.errors import Forbidden
from parlour.web.pages.viewer import language_of
from parlour.web.problems import HEADERS, Problem, problem, problem_of
from parlour.web.site import Site

logger = logging.getLogger(__name__)

LONGEST_PATH = 2_000

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    b"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_ALWAYS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_NOT_HERE = {404: "There is nothing at this address.", 405: "That method does not apply here."}


class Guard:
    def __init__(
        self, app: ASGIApp, site: Site, error_page: Callable[[Request, Problem], Response]
    ) -> None:
        self._app, self._site, self._error_page = app, site, error_page

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope["app"] = self._site
        # A proxy may or may not have taken the sub-path off.
        base, path = self._site.addresses.base, scope["path"]
        if base and f"{path}/".startswith(f"{base}/"):
            scope["path"] = path.removeprefix(base) or "/"
        if scope["type"] == "http":
            await self._serve(scope, receive, send)
            return
        try:
            self._check(scope)
        except Forbidden:
            await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    def _check(self, scope: Scope) -> None:
        headers, addresses = Headers(scope=scope), self._site.addresses
        host, origin = headers.get("host", ""), headers.get("origin")
        if not addresses.accepts_host(host):
            raise Forbidden("This parlour does not answer to that name. Set it with --public-url.")
        reads_only = scope.get("method") in ("GET", "HEAD")
        if origin is not None and not reads_only and not addresses.accepts_origin(origin, host):
            raise Forbidden("That request came from another site.")

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [*message["headers"], *_ALWAYS]
                if not any(name == b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
                message["headers"] = headers
            await send(message)

        extra: dict[str, str] = {}
        try:
            self._check(scope)
            if len(scope["path"]) > LONGEST_PATH:  # the router would choke on a number that long
                raise HTTPException(404)
            await self._app(scope, receive, send_guarded)
            return
        except ClientDisconnect:
            return
        except ParlourError as error:
            refusal = problem_of(error)
        except HTTPException as error:
            refusal = problem(error.status_code, _NOT_HERE.get(error.status_code, error.detail))
            extra.update(error.headers or {})
        except Exception:
            logger.exception("A request failed.")  # not its path, which may hold a private link
            refusal = problem(500, "Something went wrong in the parlour. The game is safe.")
        response = self._refusal(Request(scope), refusal)
        response.headers.update({**extra, **HEADERS.get(refusal.status, {})})
        await response(scope, receive, send_guarded)

    def _refusal(self, request: Request, refusal: Problem) -> Response:
        if not request.scope["path"].startswith("/api/"):
            if "text/html" in request.headers.get("accept", ""):
                return self._error_page(request, refusal)
            refusal = language_of(request).reword(refusal)
        return Response(encode(refusal), refusal.status, media_type="application/problem+json")
