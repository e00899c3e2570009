"""Seventy browsers behind one router have a lesson, with the rate limits on.

    python -m benchmarks.classroom [--pupils 70]

Each takes the guided game, hosts three games, steps through a replay, opens its review and does
the puzzle, all at the same moment. Any refusal stops the run. Then the same class comes from an
address each, which shows what sharing one costs.
"""

import argparse
import asyncio
import json
import re
import secrets
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import uvloop

from benchmarks import endless
from benchmarks.crowd import Http, Page, play
from benchmarks.figures import Figure, at_most
from tests.support.servers import Server

MOVES, STEPS, SECONDS_A_STEP = 8, 14, 2


class Pupil:
    def __init__(self, port, address):
        self.port, self._forwarded = port, {"X-Forwarded-For": address}
        cookie = f"parlour_guest={secrets.token_urlsafe()}"
        self._http = Http(port, f"Cookie: {cookie}\r\nX-Forwarded-For: {address}\r\n")

    async def table(self, *arguments):
        return await Page.table(*arguments, self._forwarded)

    async def open(self, path, method="GET", body=""):
        """Gives the path at which the browser ends up."""
        head, _ = await self._http.request(method, path, body)
        if moved := re.search(r"location: (\S+)", head):
            return await self.open(moved[1])
        self._http.close()
        return path

    async def take_the_lesson(self):
        await self.open("/guided/forsooth", "POST")

    async def play_three_games(self):
        for game in (endless.faspeel, endless.forsooth, endless.faspeel):
            table = await game(self, self.port)
            for _ in range(MOVES):
                await table.move()
            await play(table.company, 0, type="resign")
            for player in table.company:
                await player.leave()
        self._replay = await self.open(f"{table.company[0].path}/replay/1")

    async def step_through_a_replay(self):
        for step in range(STEPS):
            await asyncio.gather(
                self.open(f"{self._replay}?step={step}"), asyncio.sleep(SECONDS_A_STEP)
            )

    async def open_the_review(self):
        await self.open(f"{self._replay}/review")

    async def do_the_puzzle(self):
        await self.open("/puzzle/3-1")
        await self.open("/puzzle/3-1/answer", "POST", json.dumps({}))


PARTS = [
    Pupil.take_the_lesson,
    Pupil.play_three_games,
    Pupil.step_through_a_replay,
    Pupil.open_the_review,
    Pupil.do_the_puzzle,
]


async def hold_a_class(port, addresses):
    """The median seconds that a pupil takes over each part."""

    async def timed(work):
        began = time.monotonic()
        await work
        return time.monotonic() - began

    pupils = [Pupil(port, address) for address in addresses]
    return [median(await asyncio.gather(*(timed(part(p)) for p in pupils))) for part in PARTS]


def measure(addresses):
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "db"), "--trust-proxy", "127.0.0.1", pace=1, rate_limit=True) as server,
    ):
        return uvloop.run(hold_a_class(server.port, addresses))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--pupils", type=int, default=70)
    pupils = range(parser.parse_args().pupils)
    together = measure(["192.0.2.1" for _ in pupils])
    apart = measure([f"198.18.{n // 256}.{n % 256}" for n in pupils])
    figures = []
    for part, one, many in zip(PARTS, together, apart, strict=True):
        name = f"{part.__name__.replace('_', ' ')}: {one:.2f} s, against {many:.2f} s; ratio"
        figures.append(Figure(name, one / many, None, at_most(1.5)))
    print(*figures, sep="\n")
    sys.exit(not all(figure.met for figure in figures))


if __name__ == "__main__":
    main()
