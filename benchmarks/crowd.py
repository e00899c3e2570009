"""Players by the thousand, as programs on the API or as the pages of browsers.

They must cost less than the server that they load, so they speak bare HTTP and parse little.
"""

import asyncio
import html
import itertools
import json
import re
import secrets
from urllib.parse import quote

from websockets.asyncio.client import connect


class Http:
    """One connection, kept alive."""

    def __init__(self, port, headers=""):
        self._port, self._headers, self._reader, self._writer = port, headers, None, None

    async def request(self, method, path, body=""):
        """Gives the reply's head and body."""
        if self._reader is None:
            self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{self._headers}"
        self._writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode()
        reply = await self._reader.readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        assert head[9] in "23", reply
        return head, reply.decode()

    async def post(self, path, **body):
        return json.loads((await self.request("POST", path, json.dumps(body)))[1])

    def close(self):
        if self._writer:
            self._writer.close()
        self._reader = self._writer = None


class Player:
    """Reads everything that its socket is sent, and keeps the latest version and decision."""

    _ids = itertools.count()

    def __init__(self, port):
        self.port, self.version, self.decision = port, 0, None
        self._news, self._refusal = asyncio.Event(), None

    async def play(self, move):
        message = {"id": next(self._ids), "move": move, "decision": self.decision}
        await self._socket.send(json.dumps(message))

    async def hear_of(self, version):
        while self.version < version:
            self._news.clear()
            await self._news.wait()
            assert self._refusal is None, self._refusal

    async def leave(self):
        await self._socket.close()
        await self._listening

    async def _follow(self, path, headers=None):
        url = f"ws://127.0.0.1:{self.port}{path}"
        self._socket = await connect(
            url, additional_headers=headers, compression=None, ping_interval=None, proxy=None
        )
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self):
        async for text in self._socket:
            message = json.loads(text)
            self._refusal = self._refusal or message.get("error")
            self._note(message)
            self._news.set()


class Program(Player):
    @classmethod
    async def table(cls, port, game, seats, options):
        http = Http(port)
        host = await http.post("/api/tables", game=game, name="Host", options=options)
        path, tokens = f"/api/tables/{host['code']}", [host["token"]]
        for seat in range(1, seats):
            tokens.append((await http.post(f"{path}/seats", name=f"Guest {seat}"))["token"])
        http.close()
        http = Http(port, f"Authorization: Bearer {host['token']}\r\n")
        version = (await http.post(f"{path}/start"))["version"]
        http.close()
        players = [cls(port) for _ in tokens]
        for player, token in zip(players, tokens, strict=True):
            await player._follow(f"{path}/live")
            await player._socket.send(json.dumps({"token": token}))
            await player.hear_of(version)
        return players

    def _note(self, message):
        if table := message.get("table"):
            self.version = table["version"]


class Page(Player):
    def __init__(self, port, headers):
        super().__init__(port)
        self._headers = {"Cookie": f"parlour_guest={secrets.token_urlsafe()}", **headers}
        self._http = Http(port, "".join(f"{k}: {v}\r\n" for k, v in self._headers.items()))

    @classmethod
    async def table(cls, port, game, seats, options, headers=None):
        host, *guests = players = [cls(port, headers or {}) for _ in range(seats)]
        head, _ = await host._http.request("POST", f"/new/{game}", "name=Host")
        path = host.path = re.search(r"location: (\S+)", head)[1]
        for seat, guest in enumerate(guests, 1):
            await guest._http.post(f"{path}/do", type="join", name=f"Guest {seat}")
        await host._http.post(f"{path}/do", type="arrange", options=options)
        await host._http.post(f"{path}/do", type="step", step="start")
        for player in players:
            _, page = await player._http.request("GET", path)
            state = json.loads(html.unescape(re.search(r'data-state="(.*?)"', page)[1]))
            player._http.close()
            player._note(state)
            at = quote(json.dumps(state["at"]))
            await player._follow(f"{path}/socket?at={at}", player._headers)
        return players

    def _note(self, message):
        if "at" in message:
            self.version, self.decision = message["at"]["version"], message["decision"]


async def play(company, seat, **move):
    """Plays a move, and returns when everyone at the table has been told of it."""
    version = company[seat].version + 1
    await company[seat].play(move)
    for player in company:
        await player.hear_of(version)
