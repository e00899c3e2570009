"""A temporary https address for this server, from Cloudflare's `cloudflared`."""

import ctypes
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from parlour.core.errors import ParlourError

PATIENCE_SECONDS = 120  # where UDP is blocked, it tries for a while before it turns to TCP
_STOPPING_SECONDS = 1  # left to itself, it would wait half a minute for its connections
# An update would restart it elsewhere, and some versions would try nothing but UDP.
_FLAGS = ("--no-autoupdate", "--protocol", "auto", "--loglevel", "info")

# It prints the address in a box. Its other lines link to its terms, its manual and its own API.
_ADDRESS = re.compile(
    r"\|\s+(https://[a-z0-9.-]+(?::\d+)?)\s+\||(https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com)"
)


def find_cloudflared() -> str:
    if (program := shutil.which("cloudflared")) is None:
        raise ParlourError(
            "--share needs cloudflared, which is not installed. Get it from "
            "https://github.com/cloudflare/cloudflared/releases, or with brew or winget."
        )
    return program


class Tunnel:
    """Follows cloudflared's log. It is made only once there is a connection."""

    def __init__(self, log: IO[str]) -> None:
        self.url = self._last_error = ""
        self._last_line = "it printed nothing"
        self._answered, self._ended = threading.Event(), Future[str]()
        threading.Thread(target=self._follow, args=(log,), daemon=True).start()
        if not (self._answered.wait(PATIENCE_SECONDS) and self.url):
            cause = self._last_error or self._last_line
            raise ParlourError(f"cloudflared did not connect: {cause}")

    def on_end(self, tell: Callable[[str], None]) -> None:
        """Calls `tell` with the tunnel's last words, on any thread, once it has stopped."""
        self._ended.add_done_callback(lambda ended: tell(ended.result()))

    def _follow(self, log: IO[str]) -> None:
        offered = ""  # it is printed before there is any connection
        with log:
            for line in log:  # to the end, or it would stall on a full pipe
                self._last_line = line.strip()[:300] or self._last_line
                if " ERR " in line:
                    self._last_error = self._last_line
                elif not offered and (address := _ADDRESS.search(line)):
                    offered = address[1] or address[2]
                elif "Registered tunnel connection" in line:
                    self.url = offered
                    self._answered.set()
        self._answered.set()
        self._ended.set_result(self._last_line)


@contextmanager
def open_tunnel(program: str, local_url: str) -> Iterator[Tunnel]:
    with TemporaryDirectory() as folder:
        # The ingress rules in a configuration of the operator's would overrule --url.
        config = Path(folder, "config.yml")
        config.write_text("{}")
        process = _start([program, "tunnel", "--config", str(config), *_FLAGS, "--url", local_url])
        try:
            assert process.stdout
            yield Tunnel(process.stdout)
        finally:
            process.terminate()
            try:
                process.wait(_STOPPING_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _start(command: list[str]) -> "subprocess.Popen[str]":
    try:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            preexec_fn=_death_with_ours(),
        )
    except OSError as error:
        raise ParlourError(f"Cannot start {command[0]}: {error.strerror}.") from None


def _death_with_ours() -> Callable[[], object] | None:
    """Linux can end a child even when its parent is killed outright."""
    if sys.platform != "linux":
        return None
    prctl, set_parent_death_signal = ctypes.CDLL(None).prctl, 1
    return lambda: prctl(set_parent_death_signal, signal.SIGKILL)
