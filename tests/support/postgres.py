"""A private PostgreSQL on loopback, which a test may stop and start again."""

import itertools
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.servers import eventually, free_port

# What is under test is our use of the database, not its own disk writes.
SETTINGS = ("listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off")

_OUR_LOCKS = """
    SELECT pid FROM pg_locks JOIN pg_database ON database = oid
    WHERE locktype = 'advisory' AND datname = current_database()
"""
LISTENERS = f"{_OUR_LOCKS} AND mode = 'ShareLock'"
CLAIMS = f"{_OUR_LOCKS} AND mode = 'ExclusiveLock'"


def programs():
    """The folder that holds `initdb` and `postgres`, or None."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    initdb = newest or shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


class Postgres:
    def __init__(self):
        self._psycopg = pytest.importorskip("psycopg", reason="The `postgres` extra is missing.")
        self._programs = programs()
        if not self._programs:
            pytest.skip("PostgreSQL is missing: install it, or put its initdb on PATH.")
        self._password, self._numbers = secrets.token_hex(), itertools.count()
        self._process = None

    def __enter__(self):
        # Not under pytest's own folder, which only its owner may enter.
        self._folder = Path(tempfile.mkdtemp(prefix="parlour-postgres-"))
        self._as_owner = {"cwd": self._folder}
        (self._folder / "password").write_text(self._password)
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            self._as_owner |= {"user": "nobody", "extra_groups": []}
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "nobody")
        command = [self._programs / "initdb", "-D", "data", "-U", "parlour", "-A", "password"]
        command += ["--pwfile=password", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self._as_owner)
        self.port = free_port()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        if self._process:
            return
        command = [self._programs / "postgres", "-D", "data", "-p", str(self.port)]
        command += [f"--{setting}" for setting in SETTINGS]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as_owner)
        eventually(self._answers, seconds=60)

    def stop(self):
        """Cuts every connection, without waiting for any."""
        if self._process:
            self._process.send_signal(signal.SIGINT)
            self._process.wait()
            self._process = None

    def database(self, clauses=""):
        """The URL of a new, empty database."""
        name = f"parlour{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} {clauses}")
        return self.url(name)

    def url(self, name="postgres"):
        return f"postgresql://parlour:{self._password}@127.0.0.1:{self.port}/{name}"

    def connect(self, url=None):
        return self._psycopg.connect(url or self.url(), autocommit=True)

    def run(self, statement, url=None):
        with self.connect(url) as db:
            cursor = db.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _answers(self):
        assert self._process.poll() is None, (self._folder / "log").read_text()
        try:
            return self.run("SELECT 1")
        except self._psycopg.OperationalError:
            return False
