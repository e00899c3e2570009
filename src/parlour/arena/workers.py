"""Where games are played: on this machine's cores, or on a Dask cluster."""

import importlib
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ProcessPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from parlour.arena import bot_process
from parlour.core.errors import InvalidInput, ParlourError, needs_extra

MOST_PROCESSES = 61 if os.name == "nt" else 1024  # Windows can wait on no more


class Workers(NamedTuple):
    executor: Executor
    size: int


def start_workers(count: int | None, address: str | None) -> AbstractContextManager[Workers]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = count or cores or 1
    return cluster(address, count) if address else processes(count)


@contextmanager
def processes(count: int) -> Iterator[Workers]:
    count = min(count, MOST_PROCESSES)
    spawn = multiprocessing.get_context("spawn")
    lifeline, held = spawn.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, spawn, initializer=_end_with_arena, initargs=(lifeline,))
    with lifeline, pool, held:  # closing `held` ends the workers, so the pool waits for no game
        yield Workers(pool, count)


def _end_with_arena(lifeline: Connection) -> None:
    """Ends this worker when the arena closes the pipe or dies, and not at Ctrl-C."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def cluster(address: str, count: int) -> Iterator[Workers]:
    """The cluster whose scheduler is at `address`. `local` starts one, with `count` workers."""
    with needs_extra("cluster"):
        dask = importlib.import_module("distributed")  # by name, since it is only partly typed

    with ExitStack() as stack:
        scheduler = address
        if address == "local":
            local = dask.LocalCluster(
                n_workers=count,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                silence_logs=logging.ERROR,
            )
            scheduler = stack.enter_context(local).scheduler_address
        try:
            dask.comm.get_address_host_port(scheduler)  # a client hangs on a malformed address
            client = stack.enter_context(dask.Client(scheduler, set_as_default=False))
        except (OSError, ValueError) as error:
            raise InvalidInput(f"Cannot reach a Dask scheduler at {address}: {error}") from None
        threads = sum(client.nthreads().values())
        try:
            yield Workers(client.get_executor(pure=False), max(threads, count))
        except (dask.KilledWorker, dask.comm.CommClosedError, CancelledError):
            raise ParlourError("The cluster failed. Run the same command to carry on.") from None
        finally:
            if client.status == "running":
                with suppress(OSError):
                    client.run(bot_process.end_all, on_error="ignore")
