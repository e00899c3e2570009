"""Runs `parlour` in a fork of a process that has its imports done, which are most of a start."""

import multiprocessing
import os
import sys
from multiprocessing.connection import Connection

from parlour.cli import main

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    [
        *("alembic.command", "alembic.config", "parlour.cli", "parlour.storage.sqlite"),
        *("parlour.web.server", "parlour.games.munchausen.page", "psycopg", "pydantic.main"),
    ]
)


class Fork:
    """As much of a `Popen` as a server needs, short of a test of how it starts or ends."""

    def __init__(self, arguments, stderr):
        heard, said = os.pipe()
        # A `Connection` is how a file is handed to another process.
        with Connection(said) as out, Connection(os.dup(stderr.fileno())) as errors:
            given = arguments, dict(os.environ), out, errors
            self._process = _forks.Process(target=_run, args=given, daemon=True)
            self._process.start()
        self.pid, self.kill, self.returncode = self._process.pid, self._process.kill, None
        self.stdout = os.fdopen(heard, encoding="utf-8")

    def communicate(self):
        self._process.join()
        self.returncode = self._process.exitcode
        self.stdout.close()


def _run(arguments, environment, out, errors):
    os.dup2(out.fileno(), 1)
    os.dup2(errors.fileno(), 2)
    sys.stdout, sys.stderr = os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["parlour", *arguments]
    main()
