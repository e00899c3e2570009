"""A browser without the browser: a cookie, and the requests that a table's page makes."""

import hmac
import html
import itertools
import json
import re
from urllib.parse import urlencode, urlsplit

import httpx

from parlour.web.calls import SECRET
from tests.support.servers import Seat
from tests.web.scripts import dial


class Guest:
    _ids = itertools.count()

    def __init__(self, server, code=None):
        self.server, self.code = server, code
        self.http = httpx.Client(
            base_url=server.url,
            timeout=40,
            trust_env=False,
            verify=False,  # plain HTTP, and loading certificates is slow
            limits=httpx.Limits(max_keepalive_connections=0),  # so there is nothing to close
        )
        self.http.get("/new/faspeel").raise_for_status()

    def open(self, path, **form):
        """Submits a form that leads to a table."""
        response = self.http.post(path, data=form)
        assert response.status_code == 303, response.text
        self.code = response.headers["location"].removeprefix("/t/")
        return self

    def stranger(self):
        return Guest(self.server, self.code)

    def page(self, path=""):
        return self.http.get(f"/t/{self.code}{path}").raise_for_status().text

    def state(self, path=""):
        return json.loads(html.unescape(re.search('data-state="(.*?)"', self.page(path))[1]))

    def poll(self, at, path="", **params):
        params["at"] = json.dumps(at)
        return self.http.get(f"/t/{self.code}{path}/poll", params=params)

    def socket(self, at, path=""):
        query = urlencode({"at": json.dumps(at)})
        url = f"ws://127.0.0.1:{self.server.port}/t/{self.code}{path}/socket?{query}"
        cookie = "; ".join(map("=".join, self.http.cookies.items()))
        return dial(url, additional_headers={"Cookie": cookie})

    def ask(self, type, **fields):
        return self.http.post(f"/t/{self.code}/do", json={"type": type, **fields})

    def do(self, type, **fields):
        response = self.ask(type, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def step(self, step):
        return self.do("step", step=step)

    @property
    def seat(self):
        """The same seat, through the API."""
        token = hmac.digest(self.http.cookies[SECRET].encode(), self.code.encode(), "sha256").hex()
        return Seat(self.server, self.code, token)

    def start(self):
        """As a program does, which leaves every opening move to be played."""
        self.seat.post("/start").raise_for_status()

    def send(self, move):
        decision = self.state()["decision"] or 0
        return self.ask("play", id=next(self._ids), move=move, decision=decision)

    def play(self, type, **fields):
        response = self.send({"type": type, **fields})
        assert response.status_code == 200, response.text

    def seat_link(self):
        return urlsplit(
            re.search('value="(http.*?)"', self.do("about", step="link", person=self.id)["html"])[1]
        ).path

    @property
    def watcher(self):
        return Seat(self.server, self.code)

    def table(self):
        """What anyone may see through the API."""
        return self.watcher.look()

    def names(self):
        return [seat["name"] for seat in self.table()["seats"]]


def party(server, game, names=("Ada", "Bo"), start=True, **options):
    """A `Guest` for each name, seated. Each has the `id` by which the pages know them."""
    host = Guest(server).open(f"/new/{game}", name=names[0])
    host.id, guests = 1, [host]
    for name in names[1:]:
        guests.append(guest := host.stranger())
        guest.id = guest.do("join", name=name)["version"]
    if options:
        host.do("arrange", options=options)
    if start:
        host.start()
    return guests
