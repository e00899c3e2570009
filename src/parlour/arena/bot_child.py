"""The process in which a user's class plays: a line of JSON in, and a line out."""

import hashlib
import importlib
import inspect
import os
import pkgutil
import random
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import Annotated, BinaryIO

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from parlour.arena.results import Fault
from parlour.core.data import encode
from parlour.core.errors import InvalidInput
from parlour.core.events import Event, Log

LONGEST_DETAIL = 2_000


class Reply(Struct):
    move: object = None
    belief: Annotated[float, Meta(ge=0, le=1)] | None = None
    say: str = ""
    fault: Fault | None = None
    detail: str = ""
    """Of the fault; or, once the class is loaded, a digest of its file."""


class Child:
    """A request is the name of one of these methods, and then its arguments."""

    def load(self, source: str, path: list[str]) -> Reply:
        sys.path[:] = path
        _seed_globals(0)
        self._class = pkgutil.resolve_name(source)
        if not inspect.isclass(self._class) or not hasattr(self._class, "choose"):
            raise TypeError("it must be a class with a method choose(view).")
        with open(inspect.getfile(self._class), "rb") as file:
            return Reply(detail=hashlib.sha256(file.read()).hexdigest()[:12])

    def begin(self, package: str, seed: int) -> Reply:
        self._game = importlib.import_module(package).GAME
        self._log: list[Event] = []
        _seed_globals(seed)
        takes_seed = "seed" in inspect.signature(self._class).parameters
        self._bot = self._class(seed=seed) if takes_seed else self._class()
        return Reply()

    def ask(self, news: dict[str, object], talk: bool) -> Reply:
        """`news` is a view whose log holds only what is new."""
        view = self._game.read_view(news)
        self._log += view.log
        view = replace(view, log=Log(self._log))
        move, belief = self._bot.choose(view), None
        if hasattr(self._bot, "belief") and self._game.parts.scoring().doubt(view):
            belief = self._bot.belief(view)
        if belief is not None and not 0 <= (belief := float(belief)) <= 1:
            return Reply(fault="illegal", detail=f"Its belief was {belief}, not from 0 to 1.")
        say = self._bot.say(view) if talk and hasattr(self._bot, "say") else None
        return Reply(move, belief, str(say or ""))


def _seed_globals(seed: int) -> None:
    """This process is the class's alone, so the global generators can be seeded."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)


def _reply(child: Child, line: bytes) -> bytes:
    method, *arguments = msgspec.json.decode(line)
    try:
        reply = getattr(child, method)(*arguments)
    except BaseException as error:  # sys.exit is a crash like any other
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
        lines = [*traceback.format_list(frames[-5:]), *traceback.format_exception_only(error)]
        return _fault("crashed", "".join(line[:LONGEST_DETAIL] for line in lines).strip())
    try:
        return encode(reply)
    except (InvalidInput, TypeError, ValueError, OverflowError, RecursionError) as error:
        return _fault("illegal", f"That is not a move. {error}")


def _fault(fault: Fault, detail: str) -> bytes:
    return encode(Reply(fault=fault, detail=detail.encode(errors="replace").decode()))


def _listen(pipe: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    for line in pipe:
        requests.put(line)
    os._exit(0)  # the arena has ended, so this must too, even if the class is in a loop


def main() -> None:
    # The pipes move aside, so that the class's own print and input cannot touch them.
    from_arena, to_arena = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = sys.stderr  # which can print any character
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(from_arena, requests), daemon=True).start()
    child = Child()
    while True:
        to_arena.write(_reply(child, requests.get()) + b"\n")
        to_arena.flush()


if __name__ == "__main__":
    main()
