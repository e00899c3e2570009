"""A real `parlour serve` process, and a plain client for its API."""

import itertools
import os
import re
import socket
import subprocess
import sys
import tempfile
import time

import httpx

AFRESH = ("-m", "parlour")


class Server:
    """Binds to loopback, and can be killed and started again on the same port and database."""

    may_fault = False
    fork = None
    """A quicker way to start one that names no `program`. Benchmarks go without."""

    def __init__(
        self,
        db,
        *flags,
        pace=0,
        rate_limit=False,
        program=None,
        port=0,
        python=sys.executable,
    ):
        self.db, self.port, self.process = db, port, None
        self._python, self._program = python, program
        self._arguments = ["serve", "--no-browser", "--db", str(db), "--bot-pace", str(pace)]
        self._arguments += flags if rate_limit else [*flags, "--no-rate-limit"]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the server)
        # Plain HTTP, and loading certificates is slow.
        self.http = httpx.Client(timeout=40, trust_env=False, verify=False)

    def start(self):
        return self.launch().wait_until_open()

    def launch(self):
        arguments = [*map(str, self._arguments), "--port", str(self.port)]
        if self.fork and not self._program and self._python == sys.executable:
            self.process = self.fork(arguments, self._log)
        else:
            command = [self._python, *(self._program or AFRESH), *arguments]
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=self._log, encoding="utf-8"
            )
        return self

    def wait_until_open(self):
        opened = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert opened, self.log()
        self.port, self.url = int(opened[1]), opened[0]
        self.http.base_url = self.url
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.kill()
        self.start()

    def log(self):
        # Without seeking, which would move the place at which the server writes.
        return os.pread(self._log.fileno(), 2**24, 0).decode()

    def __enter__(self):
        return self.wait_until_open() if self.process else self.start()

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()
        self.http.close()
        log = self.log()
        self._log.close()
        assert self.may_fault or "Traceback" not in log, log

    def table(self, game, names=("Ada", "Bo"), bots=(), start=True, **options):
        """Gives a `Seat` for each name."""
        body = {"game": game, "name": names[0], "options": options}
        opened = self.http.post("/api/tables", json=body).raise_for_status().json()
        seats = [Seat(self, opened["code"], opened["token"])]
        seats += [seats[0].watcher().join(name) for name in names[1:]]
        for level in bots:
            seats[0].post("/seats", bot=level).raise_for_status()
        if start:
            seats[0].post("/start").raise_for_status()
        return seats


class Seat:
    _ids = itertools.count()

    def __init__(self, server, code, token=None):
        self.server, self.code, self.token = server, code, token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.path = f"/api/tables/{code}"

    @property
    def socket_url(self):
        return f"ws://127.0.0.1:{self.server.port}{self.path}/live"

    def watcher(self):
        return Seat(self.server, self.code)

    def on(self, server):
        return Seat(server, self.code, self.token)

    def join(self, name):
        token = self.post("/seats", name=name).raise_for_status().json()["token"]
        return Seat(self.server, self.code, token)

    def get(self, path="", **params):
        return self.server.http.get(self.path + path, params=params, headers=self.headers)

    def post(self, path, **body):
        return self.server.http.post(self.path + path, json=body, headers=self.headers)

    def look(self, **params):
        return self.get(**params).raise_for_status().json()

    def send(self, move, **more):
        return self.post("/moves", **{"id": f"m{next(self._ids)}", "move": move, **more})

    def play(self, type, **fields):
        return self.send({"type": type, **fields}).raise_for_status().json()["version"]

    def wait_for_turn(self):
        """The table, once this seat is awaited or the game is over."""
        table = self.look()
        while table["status"] == "playing" and table["you"] not in table["waiting_on"]:
            table = self.look(after=table["version"])
        return table


def eventually(check, seconds=20):
    """Gives the first true result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def server_at(host, db, *flags, **settings):
    """A server whose public address is a made-up name for loopback."""
    port = free_port()
    server = Server(db, "--public-url", f"http://{host}:{port}", *flags, port=port, **settings)
    server.public_url = f"http://{host}:{port}"
    return server
