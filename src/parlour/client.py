"""Seats any object with `choose(view)` at a live table. `Seat` is the public name here."""

import re
import time
import uuid
from collections.abc import Mapping
from functools import cache
from typing import Any, Self, TypeVar

import httpx
import msgspec
import tenacity
from msgspec import Struct

from parlour.core import records
from parlour.core.bots import Bot, Floor, Turn, ask
from parlour.core.data import to_json
from parlour.core.errors import IllegalMove, InvalidInput, ParlourError, shown
from parlour.core.events import Outcome
from parlour.core.game import Game, View
from parlour.core.moves import Move
from parlour.games import find
from parlour.outbound import address, connect, retry_after

__all__ = ["Seat"]

T = TypeVar("T")

_TIMEOUT = 40.0  # the server holds a poll for 25 seconds
_WORTH_RETRYING = (429, 500, 502, 503, 504)
_BACK_OFF = tenacity.wait_exponential(0.1, max=2)


# Each has only the fields that are used here, so a later server may add any.
class _Seated(Struct):
    token: str
    code: str = ""  # of a table that was just opened


class _Table(Struct):
    game: str
    version: int
    match: int
    decision: int | None
    view: dict[str, object] | None


class _Problem(Struct):
    detail: str
    code: str = ""


class Seat:
    """A place at a table. Every method blocks, and raises `ParlourError` if it is refused.

    `Seat(link, token)` returns to a seat that was taken earlier. `patience` is how many seconds
    `play` goes on trying a server that is down or busy.
    """

    def __init__(self, link: str, token: str, patience: float = 120) -> None:
        found = re.fullmatch(r"(.+)/t/([\w-]+)/?(?:[?#].*)?", link.strip())
        if not found:
            raise InvalidInput(f"{shown(link)} is not a table’s link, which ends in /t/CODE.")
        if not re.fullmatch("[!-~]*", token):
            raise InvalidInput("That is not a seat’s token.")
        self._server, self._path = _Server(found[1]), f"/api/tables/{found[2]}"
        self.link = f"{found[1]}/t/{found[2]}"
        self.token = token
        self.patience = patience
        self._finished = 0  # the number of the last match that `play` saw out

    @classmethod
    def join(cls, link: str, name: str) -> Self:
        """Takes a seat at the table whose page is at `link`."""
        seat = cls(link, "")
        seat.token = seat._post("/seats", {"name": name}, _Seated).token
        return seat

    @classmethod
    def host(
        cls, url: str, game: str, name: str, options: Mapping[str, object] | None = None
    ) -> Self:
        """Opens a table on the server at `url`. Others join at its `link`."""
        url, body = url.rstrip("/"), {"game": game, "name": name, "options": dict(options or {})}
        seated = _Server(url).request("/api/tables", _Seated, body)
        return cls(f"{url}/t/{seated.code}", seated.token)

    def add_bot(self, level: str) -> None:
        """As the host, seats one of the server's bots."""
        self._post("/seats", {"bot": level}, dict)

    def start(self) -> None:
        """As the host, starts the game, or a rematch."""
        self._post("/start", {}, dict)

    def record(self) -> dict[str, Any]:
        """The record of the latest game, once it is over."""
        return self._get("/record", dict)

    def play(self, bot: Bot) -> Outcome:
        """Waits for a game to start and plays it to its end. Call it again for a rematch.

        The bot is asked whenever its seat is awaited, and as a listener once a passage.
        Raises `ParlourError` if the host calls the game off.
        """
        table, match = self._get("", _Table), None
        while True:
            if match and (table.view is None or table.match > match.number):
                return self._outcome_of(match.number)
            if table.view and table.match > self._finished:
                game = find(table.game)
                view = game.read_view(table.view)
                if view.outcome:
                    self._finished = table.match
                    return view.outcome
                match = match or _Match(table.match, game)
                if (seat := match.floor.next(view, among=[view.seat])) is not None:
                    move = match.ask(bot, view).move
                    if move is None or self._send(move, view, table.decision):
                        match.floor.heard(seat)
            table = self._get(f"?after={table.version}", _Table)

    def _outcome_of(self, match: int) -> Outcome:
        self._finished = match
        record = self._get(f"/record?match={match}", dict)
        if outcome := records.load_from_server(record, find).state.outcome:
            return outcome
        raise ParlourError("The host has called the game off.")

    def _send(self, move: Move, view: View, decision: int | None) -> bool:
        """False if the move was legal when it was chosen, but the table has moved on."""
        # The id makes it safe to send again when a reply is lost.
        body = {"id": uuid.uuid4().hex, "move": to_json(move), "decision": decision}
        try:
            self._post("/moves", body, dict, self.patience)
        except IllegalMove:
            if view.legal_moves.objection(move):
                raise
            return False
        return True

    def _get(self, path: str, reply: type[T]) -> T:
        return self._server.request(self._path + path, reply, None, self.token, self.patience)

    def _post(self, path: str, body: object, reply: type[T], patience: float = 0) -> T:
        """Tried once by default, since a second try might take a second seat."""
        return self._server.request(self._path + path, reply, body, self.token, patience)


class _Match:
    """The match that a seat is playing."""

    def __init__(self, number: int, game: Game) -> None:
        self.number, self.game, self.floor = number, game, Floor(game)
        self._hosting = game.parts.hosting()
        self._steady = 0.0  # how long a turn takes when its timing could tell a secret

    def ask(self, bot: Bot, view: View) -> Turn:
        began = time.monotonic()
        turn = ask(bot, self.game, view)
        if self._hosting.timing_tells(view):
            thought = time.monotonic() - began
            self._steady = self._steady or self._hosting.pause(view)
            while self._steady < thought:
                self._steady *= 2
            time.sleep(self._steady - thought)
        return turn


class _Server:
    def __init__(self, url: str) -> None:
        if not (checked := address(url)):
            raise InvalidInput(f"{shown(url)} is not an address like http://127.0.0.1:1785.")
        self._url, self._client = url, connect(checked, _TIMEOUT)

    def request(
        self, path: str, reply: type[T], body: object, token: str = "", patience: float = 0
    ) -> T:
        method = "GET" if body is None else "POST"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            response = _retrying(patience)(
                self._client.request, method, self._url + path, json=body, headers=headers
            )
            if response.is_success:
                return msgspec.json.decode(response.content, type=reply)
            problem = msgspec.json.decode(response.content, type=_Problem)
        except httpx.HTTPError as error:
            raise ParlourError(f"Cannot reach {self._url}: {str(error) or 'no answer'}.") from None
        except (msgspec.DecodeError, UnicodeError):
            strange = f"answered with HTTP {response.status_code}, and not as a Parlour server does"
            problem = _Problem(f"{self._url} {strange}.")
        kind = {409: IllegalMove, 422: InvalidInput}.get(response.status_code, ParlourError)
        refusal = kind(problem.detail)
        refusal.general_code = problem.code or kind.general_code
        raise refusal


def _retrying(patience: float) -> tenacity.Retrying:
    """Tries a server that is down or busy, and in the end gives the last response or error."""
    # Counted from the first failure, since a poll may have been held for long before it.
    deadline = cache(lambda: time.monotonic() + patience)

    def wait(tried: tenacity.RetryCallState) -> float:
        assert tried.outcome
        asked = 0 if tried.outcome.failed else retry_after(tried.outcome.result())
        return max(_BACK_OFF(tried), asked)

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(httpx.HTTPError)
        | tenacity.retry_if_result(lambda response: response.status_code in _WORTH_RETRYING),
        wait=wait,
        stop=lambda tried: time.monotonic() + tried.upcoming_sleep > deadline(),
        retry_error_callback=lambda tried: tried.outcome and tried.outcome.result(),
    )
