"""Seats any object with `choose(view)` at a live table. `Seat` is the public name here."""

import re
import time
import uuid
from collections.abc import Hashable, Mapping
from typing import Any, Self

import httpx

from parlour import load
from parlour.core.bots import Bot
from parlour.core.errors import IllegalMove, InvalidInput, ParlourError
from parlour.core.events import Outcome
from parlour.core.game import Game, View
from parlour.core.reading import shown
from parlour.core.writing import to_json
from parlour.games import find
from parlour.outbound import address, connect, retry_after

__all__ = ["Seat"]

_TIMEOUT = 40.0  # the server holds a poll for 25 seconds
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0
_PASSING = (429, 500, 502, 503, 504)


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
        self._heard: Hashable = None  # the last opening that the bot was offered

    @classmethod
    def join(cls, link: str, name: str) -> Self:
        """Takes a seat at the table whose page is at `link`."""
        seat = cls(link, "")
        seat.token = seat._post("/seats", {"name": name})["token"]
        return seat

    @classmethod
    def host(cls, url: str, game: str, name: str, options: Mapping[str, Any] | None = None) -> Self:
        """Opens a table on the server at `url`. Others join at its `link`."""
        url, body = url.rstrip("/"), {"game": game, "name": name, "options": dict(options or {})}
        table = _Server(url).request("POST", "/api/tables", body)
        return cls(f"{url}/t/{table['code']}", table["token"])

    def add_bot(self, level: str) -> None:
        """As the host, seats one of the server's bots."""
        self._post("/seats", {"bot": level})

    def start(self) -> None:
        """As the host, starts the game, or a rematch."""
        self._post("/start", {})

    def record(self) -> dict[str, Any]:
        """The record of the latest game, once it is over."""
        return self._get("/record")

    def play(self, bot: Bot) -> Outcome:
        """Waits for a game to start and plays it to its end. Call it again for a rematch.

        The bot is asked whenever its seat is awaited, and as a listener once a passage.
        Raises `ParlourError` if the host calls the game off.
        """
        table, playing = self._get(""), 0
        while True:
            if playing and (table["status"] == "lobby" or table["match"] > playing):
                return self._outcome_of(playing)
            if table["status"] != "lobby" and table["match"] > self._finished:
                playing, game = table["match"], find(table["game"])
                view = game.read_view(table["view"])
                if view.outcome:
                    self._finished = table["match"]
                    return view.outcome
                self._act(bot, game, view, table)
            table = self._get(f"?after={table['version']}")

    def _outcome_of(self, match: int) -> Outcome:
        self._finished = match
        if outcome := load(self._get(f"/record?match={match}")).outcome:
            return outcome
        raise ParlourError("The host has called the game off.")

    def _act(self, bot: Bot, game: Game, view: View, table: dict[str, Any]) -> None:
        awaited = view.seat in view.waiting_on
        opening = game.opening(view)
        moment = opening and (table["match"], opening.moment)
        if not awaited and (not opening or view.seat not in opening.seats or moment == self._heard):
            return
        choice = bot.choose(view)
        if choice is None and awaited:
            raise IllegalMove("The bot gave no move, but its seat is awaited.")
        if choice is not None:
            move = game.read_move(choice)
            # The id makes it safe to send again when a reply is lost.
            body = {"id": uuid.uuid4().hex, "move": to_json(move), "decision": table["decision"]}
            try:
                self._server.request("POST", f"{self._path}/moves", body, self.token, self.patience)
            except IllegalMove:
                if view.legal_moves.objection(move):
                    raise
                return  # it was legal when chosen, so the table has moved on
        self._heard = moment or self._heard

    def _get(self, path: str) -> dict[str, Any]:
        return self._server.request("GET", self._path + path, None, self.token, self.patience)

    def _post(self, path: str, body: object) -> dict[str, Any]:
        """Tried once, since a second try might take a second seat."""
        return self._server.request("POST", self._path + path, body, self.token)


class _Server:
    def __init__(self, url: str) -> None:
        if not (checked := address(url)):
            raise InvalidInput(f"{shown(url)} is not an address like http://127.0.0.1:1785.")
        self._url, self._client = url, connect(checked, _TIMEOUT)

    def request(
        self, method: str, path: str, body: object, token: str = "", patience: float = 0
    ) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        pause, deadline = _FIRST_PAUSE, None
        while True:
            try:
                response = self._client.request(
                    method, self._url + path, json=body, headers=headers
                )
            except httpx.HTTPError as error:
                trouble = ParlourError(f"Cannot reach {self._url}: {str(error) or 'no answer'}.")
                wait = pause
            else:
                if response.status_code not in _PASSING:
                    return self._read(response)
                trouble, wait = self._refusal(response), max(pause, retry_after(response))
            deadline = deadline or time.monotonic() + patience
            if time.monotonic() + wait > deadline:
                raise trouble
            time.sleep(wait)
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _read(self, response: httpx.Response) -> dict[str, Any]:
        if response.is_success and (reply := _json_object(response)):
            return reply
        raise self._refusal(response)

    def _refusal(self, response: httpx.Response) -> ParlourError:
        status = response.status_code
        strange = f"{self._url} answered with HTTP {status}, and not as a Parlour server does."
        kind = {409: IllegalMove, 422: InvalidInput}.get(status, ParlourError)
        return kind(_json_object(response).get("detail", strange))


def _json_object(response: httpx.Response) -> dict[str, Any]:
    try:
        data = response.json()
    except ValueError:
        return {}
    return data if isinstance(data, dict) else {}
