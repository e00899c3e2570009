"""What the server spends: CPU a move, delay under load, memory, and the time to start.

    python -m benchmarks.cost [move crowd long churn pause start] [--db postgresql://…]

Each figure is taken on a fresh server, which shares the machine with its clients.
"""

import argparse
import asyncio
import gc
import re
import resource
import sys
import time
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
import uvloop

from benchmarks.crowd import Page, Program
from benchmarks.endless import faspeel, forsooth, munchausen
from benchmarks.figures import Figure, at_most, under
from tests.support.servers import Server

KINDS = {"programs": Program, "pages": Page}
SECONDS_A_MOVE = 2
PAUSE_SECONDS = 600
# A server that logs how long each collection of its garbage stops it.
TIMED = """
import gc, sys, time
from parlour.cli import main

def note(phase, _, began=[0]):
    if phase == "stop" and not gc.isenabled():
        print("paused", time.perf_counter() - began[0], file=sys.stderr, flush=True)
    began[0] = time.perf_counter()

gc.callbacks.append(note)
main()
"""


@contextmanager
def fresh_server(db):
    with TemporaryDirectory() as folder, Server(db or Path(folder, "parlour.db")) as server:
        yield server.port, psutil.Process(server.process.pid)


async def cpu_a_move(process, tables, moves):
    """Milliseconds, with every table moving as fast as it is answered."""

    async def run(table):
        for _ in range(moves):
            await table.move()

    before = sum(process.cpu_times()[:2])
    await asyncio.gather(*map(run, tables))
    return 1000 * (sum(process.cpu_times()[:2]) - before) / (len(tables) * moves)


async def clear(tables):
    await asyncio.gather(*(player.leave() for table in tables for player in table.company))


async def move(db):
    for game, (name, kind) in product((faspeel, forsooth), KINDS.items()):
        with fresh_server(db) as (port, process):
            tables = [await game(kind, port) for _ in range(200)]
            await cpu_a_move(process, tables, 10)
            spent = median([await cpu_a_move(process, tables, 30) for _ in range(3)])
            target = at_most(1) if kind is Page else None
            yield Figure(f"ms of CPU a {game.__name__} move between {name}", spent, None, target)
            await clear(tables)


async def crowd(db):
    for name, kind in KINDS.items():
        for count in (200, 2_000):
            with fresh_server(db) as (port, process):
                await clear([await faspeel(kind, port)])  # so that its code is loaded
                empty = process.memory_info().rss
                tables = [await faspeel(kind, port) for _ in range(count)]
                delays = await _delays(tables, moves=30)
                weight = (process.memory_info().rss - empty) / count / 1000
                name_of = f"{count:,} tables of {name}, {{}}".format
                cuts = quantiles(delays, n=100)
                yield Figure(name_of("median ms"), cuts[49], style=".1f")
                yield Figure(name_of("p99 ms"), cuts[98], target=under(100), style=".1f")
                if not db:  # on a used database, the server wakes the earlier tables too
                    yield Figure(name_of("KB a table"), weight, target=at_most(150), style=".0f")
                await clear(tables)


async def _delays(tables, moves):
    """Each is counted from when the move was due, so that falling behind cannot hide."""
    dice, delays = Random(1), []
    gc.disable()  # or the clients' own collections would be charged to the server
    began = time.monotonic() + 1

    async def run(table, offset):
        for number in range(moves):
            due = began + offset + number * SECONDS_A_MOVE
            await asyncio.sleep(due - time.monotonic())
            await table.move()
            delays.append(1000 * (time.monotonic() - due))

    await asyncio.gather(*(run(table, dice.uniform(0, SECONDS_A_MOVE)) for table in tables))
    gc.enable()
    return delays


async def long(db):
    for name, kind in KINDS.items():
        with fresh_server(db) as (port, process):
            tables = [await munchausen(kind, port) for _ in range(3)]
            await cpu_a_move(process, tables, 150 - 22)  # the opening took 22
            early = await cpu_a_move(process, tables, 100)
            await cpu_a_move(process, tables, 1_700)
            late = await cpu_a_move(process, tables, 100)
            yield Figure(f"CPU of the 200th move among 20 {name}, ms", early)
            yield Figure("the 2,000th, as a multiple of that", late / early, target=at_most(2))
            await clear(tables)


async def churn(db):
    """Twenty tables a second are opened, played at and walked away from."""
    with fresh_server(db) as (port, process):
        began, sizes = time.monotonic(), {}
        for number in range(1, 10_001):
            await asyncio.sleep(began + number / 20 - time.monotonic())
            table = await faspeel(Program, port)
            for _ in range(10):
                await table.move()
            await clear([table])
            if number % 1_000 == 0:
                sizes[number] = process.memory_info().rss / 1e6
                yield Figure(f"MB after {number:,} tables", sizes[number], style=".0f")
        yield Figure("growth in the second half", sizes[10_000] / sizes[5_000] - 1, style=".1%")


async def pause(db):
    """Two thousand tables of pages play on, and in each second two are left and two opened."""

    async def play_at(place, due):
        while (due := due + 2 * SECONDS_A_MOVE) < end:
            await asyncio.sleep(due - time.monotonic())
            await tables[place].move()
            if dice.random() < 4 * SECONDS_A_MOVE / len(tables):
                await clear([tables[place]])
                tables[place] = await faspeel(Page, server.port)

    with (
        TemporaryDirectory() as folder,
        Server(db or Path(folder, "parlour.db"), program=("-c", TIMED)) as server,
    ):
        tables, dice = [await faspeel(Page, server.port) for _ in range(2_000)], Random(1)
        began = time.monotonic()
        end = began + PAUSE_SECONDS + 10
        starts = [began - dice.uniform(0, 2 * SECONDS_A_MOVE) for _ in tables]
        await asyncio.gather(*map(play_at, range(len(tables)), starts))
        longest = max(map(float, re.findall(r"paused (\S+)", server.log())))
        yield Figure("longest pause for garbage, ms", 1000 * longest, None, under(100), ".1f")
        size = psutil.Process(server.process.pid).memory_info().rss
        yield Figure("MB at the end", size / 1e6, style=".0f")
        await clear(tables)


async def start(db):
    def first_page(location):
        began = time.monotonic()
        with Server(location) as server:
            server.http.get("/").raise_for_status()
            return time.monotonic() - began

    with TemporaryDirectory() as folder:
        files = [db or Path(folder, f"{run}.db") for run in range(7)]
        for age in ("a new", "an existing"):
            seconds = median(map(first_page, files))
            yield Figure(
                f"seconds to the first page, on {age} database", seconds, None, at_most(1.5)
            )


MEASURES = {measure.__name__: measure for measure in (move, crowd, long, churn, pause, start)}


async def report(names, db):
    met = True
    for name in names:
        async for figure in MEASURES[name](db):
            print(figure, flush=True)
            met &= figure.met
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; else all")
    parser.add_argument("--db", help="a PostgreSQL URL; by default, a temporary SQLite file")
    arguments = parser.parse_args()
    if unknown := set(arguments.measures) - set(MEASURES):
        parser.error(f"there is no measure called {unknown.pop()}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    sys.exit(not uvloop.run(report(arguments.measures or MEASURES, arguments.db)))


if __name__ == "__main__":
    main()
