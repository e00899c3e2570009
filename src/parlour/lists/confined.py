"""Does a piece of reading in a process of its own, with limits on its time and memory.

A file's size does not bound its cost. A small workbook can put two cells very far apart; Calamine
then asks for all those between, and aborts the process when it cannot have them.
A few lines of Markdown can stand for a million empty cells. Neither may happen in the server.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import TypeVar, cast

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal

T = TypeVar("T")

MOST_MEMORY = 256 * 2**20
MOST_CPU_SECONDS = 3
LONGEST_SECONDS = 12


def confined(work: Callable[..., T], *arguments: object) -> T:
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            input=pickle.dumps((work, arguments)),
            capture_output=True,
            timeout=LONGEST_SECONDS,
            check=True,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        raise InvalidInput(
            refusal(
                "list_too_costly",
                "That file takes too much time or memory to read. "
                "Copy the subjects into a new one.",
            )
        ) from error
    result = pickle.loads(child.stdout)
    if isinstance(result, InvalidInput):
        raise result
    return cast(T, result)


def serve() -> None:
    work, arguments = pickle.load(sys.stdin.buffer)
    if sys.platform == "linux":  # elsewhere there is only the time-out
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        result = work(*arguments)
    except InvalidInput as refused:
        result = refused
    pickle.dump(result, sys.stdout.buffer)
