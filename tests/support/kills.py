"""Kills a busy server again and again, and counts the moves that it lost or played twice.

At each table a teller sends numbered passages as fast as they are acknowledged, and a listener
notes what is broadcast. A passage is always legal, so one that was played twice would show.
"""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

from websockets.exceptions import WebSocketException

from tests.support.servers import Server, eventually
from tests.support.tales import line_to, open_tale, passage, passages

LONGEST_TALE = 500
FAULTS = ("lost", "played twice", "never sent", "answered differently")


class Tale:
    """What the two clients at one table know, against which the server is checked."""

    def __init__(self, server, tally):
        self.teller, self.listener = open_tale(server)
        self.tally = tally
        self.versions = []  # of each passage that was acknowledged
        self.sent = self.heard = 0

    def tell(self):
        with suppress(WebSocketException, OSError), line_to(self.teller) as line:
            while True:
                number = len(self.versions)
                self.sent = number + 1
                self.versions.append(line.send(number, passage(str(number)))["version"])

    def listen(self):
        with suppress(WebSocketException, OSError), line_to(self.listener) as line:
            while line.read():
                self.heard = len(line.passages)

    def audit(self):
        """Compares the log with what was promised, and gives its length."""
        told = Counter(map(int, passages(self.teller.look())))
        promised = range(max(len(self.versions), self.heard))
        self.tally["lost"] += sum(number not in told for number in promised)
        self.tally["played twice"] += told.total() - len(told)
        self.tally["never sent"] += sum(number >= self.sent for number in told)
        return len(told)

    def recover(self):
        """Does as a client would after a crash, and also repeats a move that was acknowledged."""
        self.tally["committed but unanswered"] += self.audit() - len(self.versions)
        for number in range(max(len(self.versions) - 1, 0), self.sent):
            reply = self.teller.send(passage(str(number)), id=number).raise_for_status().json()
            if number < len(self.versions):
                self.tally["answered differently"] += reply["version"] != self.versions[number]
            else:
                self.versions.append(reply["version"])
            self.tally["retried"] += 1


def run(db, kills, tables=12, seed=1, program=None):
    """Gives a tally in which each of `FAULTS` should be 0."""
    dice, tally, told = Random(seed), Counter(dict.fromkeys(FAULTS, 0)), []
    with Server(db, program=program) as server:
        tales = [Tale(server, tally) for _ in range(tables)]
        for kill in range(kills):
            _kill_under_load(server, tales, after=dice.uniform(0, 0.4))
            tally["kills under load"] += 1
            if kill % 10 == 9:
                server.launch()
                time.sleep(dice.uniform(0.3, 1))
                server.kill()
                tally["kills while starting"] += 1
            server.start()
            for place, tale in enumerate(tales):
                tale.recover()
                if len(tale.versions) > LONGEST_TALE:
                    told.append(tale)
                    tales[place] = Tale(server, tally)
            if any(tally[fault] for fault in FAULTS):
                return tally
        for tale in told + tales:
            tale.audit()
            tally["acknowledged"] += len(tale.versions)
    return tally


def _kill_under_load(server, tales, after):
    before = [len(tale.versions) for tale in tales]
    with ThreadPoolExecutor(2 * len(tales)) as clients:
        work = [clients.submit(part) for tale in tales for part in (tale.tell, tale.listen)]
        try:
            eventually(lambda: all(len(t.versions) > n for t, n in zip(tales, before, strict=True)))
            time.sleep(after)
        finally:
            server.kill()
    for done in work:
        done.result()
