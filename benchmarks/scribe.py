"""The scribe's accuracy and speed, and what it costs another table. Run `scripts/speech` first."""

import re
import statistics
import tempfile
import threading
import time
from pathlib import Path

import numpy

from tests.support import speech
from tests.support.servers import Server
from tests.web.guests import party
from tests.web.scripts import HEADS, begin_tale

PAUSE = 0.7  # that a page waits for before it sends what it has heard


def words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower())


def mistakes(said: list[str], heard: list[str]) -> int:
    """The fewest words to change, add or drop."""
    row = list(range(len(heard) + 1))
    for count, word in enumerate(said, 1):
        above, row = row, [count]
        for at, other in enumerate(heard):
            row.append(min(above[at] + (word != other), above[at + 1] + 1, row[at] + 1))
    return row[-1]


def with_noise(sound: bytes, decibels_below: float) -> bytes:
    voice = numpy.frombuffer(sound, "<i2").astype(float)
    level = voice.std() / 10 ** (decibels_below / 20)
    noisy = voice + numpy.random.default_rng(1).normal(0, level, len(voice))
    return noisy.clip(-(2**15), 2**15 - 1).astype("<i2").tobytes()


def dictate(server: Server, sounds: list[bytes]) -> str:
    names = ["Ada", "Bo", "Cy"]
    ada, *_ = begin_tale(party(server, "munchausen", names, telling="spoken"))
    ada.do("microphone", on=True)
    delays = []
    for sound in sounds:
        began = time.perf_counter()
        ada.http.post(f"/t/{ada.code}/scribe?seat=1", content=sound).raise_for_status()
        delays.append(PAUSE + time.perf_counter() - began)
    log = ada.table()["view"]["log"]
    heard = words(" ".join(event["text"] for event in log if event["type"] == "narrated"))
    said = words(" ".join(speech.SAID))
    return (
        f"{mistakes(said, heard) / len(said):.1%} of {len(said)} words wrong; from a pause to its "
        f"caption, median {statistics.median(delays):.1f} s and at most {max(delays):.1f} s"
    )


def play_beside(server: Server, until: threading.Event, delays: list[float]) -> None:
    seats = server.table("faspeel", stalemate=None)
    for seat in seats:
        seat.play(**HEADS)
    while not until.wait(0.05):
        began = time.perf_counter()
        seats[len(delays) % 2].play("flip")
        delays.append(time.perf_counter() - began)


def main() -> None:
    sounds = [speech.samples(number) for number in range(len(speech.SAID))]
    flags = "--scribe", "--scribe-model", str(speech.MODEL)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "db"), *flags) as server:
        done, delays = threading.Event(), []
        neighbour = threading.Thread(target=play_beside, args=(server, done, delays))
        neighbour.start()
        try:
            print("Clear:", dictate(server, sounds))
            print("Noise 10 dB below:", dictate(server, [with_noise(s, 10) for s in sounds]))
        finally:
            done.set()
            neighbour.join()
    slow = statistics.quantiles(delays, n=100)[-1]
    print(f"Another table meanwhile: 99th percentile {slow * 1000:.0f} ms, of {len(delays)} moves")


if __name__ == "__main__":
    main()
