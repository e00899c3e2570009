"""Users' classes, each in a process of its own.

There a class can reach no secret, and whatever it does, it can be ended without harm to the run.
A process stays for later games, since its imports may be slow. `bot_child` is the other end.
"""

import os
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

import msgspec
from msgspec.structs import replace

from parlour.arena.bot_child import Reply
from parlour.arena.results import Forfeited
from parlour.core.bots import RemoteBot, Turn
from parlour.core.data import encode
from parlour.core.errors import InvalidInput
from parlour.core.events import Log
from parlour.core.game import Game, View
from parlour.llm.prompts import may_talk
from parlour.llm.schemas import LONGEST_SAY

LONGEST_REPLY = 2**20  # bytes
LONGEST_IMPORT = 120  # seconds

_idle: dict[tuple[str, str], list["BotProcess"]] = defaultdict(list)


class BotProcess(RemoteBot):
    def __init__(self, source: str) -> None:
        self.child = subprocess.Popen(
            # With -P, a user's random.py cannot stand in for the one that Parlour needs.
            [sys.executable, "-P", "-m", "parlour.arena.bot_child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONHASHSEED": "0"},  # so that sets keep one order
            # Out of Ctrl-C's reach, which would look like a crash.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._seconds: float = LONGEST_IMPORT
        # Only a thread can wait on a pipe with a time limit on every system.
        threading.Thread(target=self._relay, daemon=True).start()
        try:
            self.version = self._request("load", source, [os.getcwd(), *sys.path]).detail
        except Forfeited as failure:
            cause = failure.detail.splitlines()[-1]
            raise InvalidInput(f"Cannot load {source}. {cause}") from None

    def begin(self, game: Game, seed: int, seconds: float, talk: bool) -> None:
        self._game, self._seconds, self._talk, self._told = game, seconds, talk, 0
        self._request("begin", game.package, seed)

    def take_turn(self, view: View) -> Turn:
        """Raises `Forfeited`, or `InvalidInput` for what is not a move."""
        news = replace(view, log=Log(view.log, self._told))
        self._told = len(view.log)
        reply = self._request("ask", news, self._talk and may_talk(self._game, view))
        if len(reply.say) > LONGEST_SAY:
            raise Forfeited("talked", f"It said more than {LONGEST_SAY} characters with a move.")
        move = None if reply.move is None else self._game.read_move(reply.move)
        return Turn(move, belief=reply.belief, say=reply.say.strip())

    def end(self) -> None:
        self._requests.put(b"")
        self.child.kill()
        self.child.wait()

    def _request(self, *request: object) -> Reply:
        self._requests.put(encode(request) + b"\n")
        try:
            return self._reply()
        except BaseException:
            self.end()
            raise

    def _reply(self) -> Reply:
        try:
            line = self._replies.get(timeout=self._seconds)
            if len(line) == LONGEST_REPLY:
                raise Forfeited("talked", "Its move was more than a megabyte long.")
            reply = msgspec.json.decode(line, type=Reply)
        except Empty:
            raise Forfeited("hung", f"It took more than {self._seconds:g} s.") from None
        except (ValueError, RecursionError, msgspec.MsgspecError):
            raise Forfeited("crashed", "Its process ended without a reply.") from None
        if reply.fault:
            raise Forfeited(reply.fault, reply.detail)
        return reply

    def _relay(self) -> None:
        to_child, from_child = self.child.stdin, self.child.stdout
        assert to_child
        assert from_child
        with suppress(OSError), to_child, from_child:
            while request := self._requests.get():
                to_child.write(request)
                to_child.flush()
                self._replies.put(from_child.readline(LONGEST_REPLY))
        self._replies.put(b"")


def version(source: str) -> str:
    """A digest of the class's file. Raises `InvalidInput` if the class cannot be loaded."""
    process = BotProcess(source)
    process.end()
    return process.version


@contextmanager
def borrow(source: str, version: str) -> Iterator[BotProcess]:
    try:
        process = _idle[source, version].pop()
    except IndexError:
        process = BotProcess(source)
    if process.version != version:
        process.end()
        raise InvalidInput(f"The file of {source} is not the one that this run began with.")
    try:
        yield process
    finally:
        if process.child.returncode is None:
            _idle[source, version].append(process)


def end_all() -> None:
    while _idle:
        for process in _idle.popitem()[1]:
            process.end()
