"""Feeds mangled input to all that Parlour parses itself.

    python -m benchmarks.fuzz [records lists sockets pages replies] [--seconds 600] [--seed 1]

Each input must give a result or a refusal, within a second of CPU, or four for a list. Whatever
does not is printed, and the exit status is 1. Sockets and pages go to a server on loopback.
"""

import argparse
import json
import re
import sys
import traceback
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import quote_from_bytes

import httpx
import psutil
from websockets.exceptions import ConnectionClosed

import parlour
from parlour import documents, lists
from parlour.core import records
from parlour.core.records import decode_record
from parlour.documents import as_text
from parlour.games import CATALOGUE, find
from parlour.lists.files import decoded
from parlour.llm.questions import find_object
from parlour.web.app import ROUTES
from tests.support.servers import Server
from tests.web.guests import party
from tests.web.scripts import COMPANY, live
from tests.web.test_rough_input import GAME_INTENTS, LOBBY_INTENTS, ROUGH

SLOWEST_SECONDS = 1
SLOWEST_LIST_SECONDS = 4  # it is read by a process of its own, which is stopped after three
FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"

WORDS = [
    *ROUGH, *"{}[]\",:;|\t\n\r\\#>*_`<&%0 -", "```", "```json\n", "<think>", "</think>", "- ",
    "1. ", "](", "<!--", "&#x", "\u0301\u0316", "\u202e", "\ufeff", "\u2028", "İ", "ß", "🎩",
    "٣", '{"',
]  # fmt: skip
LISTS = [
    "How you rode a cannonball\nWhy the moon owes you money\n",
    "# Tales\n\n- How *you* [flew](http://a.example)\n  1. &amp; fell\n\n> Why\n",
    "| a | b |\n|-|-|\n|c|d|",
    'subject,notes\n"How you, alone, ""won""",easy\nWhy the sea is salt,hard\n',
    "prompt;poids\nComment vous avez dîné à Paris;2\n",
    '["How you swam the Alps", "Why not"]',
]
REPLIES = ['{"move": %s}', '<think>{"move": 1}</think>\n```json\n{"why": "a", "move": %s}\n```']
FIELDS = ["after", "as", "at", "before", "code", "column", "encoding", "lang", "match", "step"]


def mangled(dice, content):
    """Cuts, repeats and splices bytes, or puts other values into JSON that stays well formed."""
    if dice.random() < 0.6:
        with suppress(ValueError):
            return _with_other_values(dice, json.loads(content))
    content = bytearray(content)
    for _ in range(dice.choice((1, 1, 2, 5))):
        start = dice.randint(0, len(content))
        end = start + dice.choice((0, 1, 4, 40))
        piece = dice.choice(
            (dice.choice(WORDS).encode(), dice.randbytes(2), content[start:end], b"")
        )
        content[start:end] = piece * dice.choice((1, 1, 1, 1, 2, 50, 20_000))
        del content[lists.LARGEST :]
    return bytes(content)


def _with_other_values(dice, data):
    holders = [[data]]
    for holder in holders:
        values = holder.values() if isinstance(holder, dict) else holder
        holders += [value for value in values if value and isinstance(value, dict | list)]
    places = [(h, at) for h in holders for at in (h if isinstance(h, dict) else range(len(h)))]
    (holder, at), (donor, source) = dice.choice(places), dice.choice(places)
    text = dice.choice(WORDS) * dice.choice((1, 30, 200))
    others = (dice.choice(ROUGH), json.dumps(donor[source]), json.dumps(text), dice.randint(-1, 21))
    holder[at] = "HERE"
    return json.dumps(holders[0][0]).replace('"HERE"', str(dice.choice(others))).encode()


def played(dice, game):
    """The record of a game that bots have played for a while."""
    match = parlour.new(game, COMPANY[: CATALOGUE[game].seats[0]], seed=dice.getrandbits(32))
    bot = parlour.bot(game, "random", seed=dice.getrandbits(32))
    for _ in range(dice.randint(5, 40)):
        if match.waiting_on:
            match.play(match.waiting_on[0], bot.choose(match.view(match.waiting_on[0])))
    return match.record()


def some_moves(dice, game):
    return [line["move"] for _ in range(5) for line in played(dice, game)["moves"]]


def fuzz_records(dice, _):
    def read(content):
        referee = records.load(decode_record(content), find)
        review = referee.game.parts.review().review(referee.state, referee.view(None))
        dice.choice((documents.html, documents.markdown, as_text.text))(review)

    while True:
        record = json.dumps(played(dice, dice.choice(list(CATALOGUE))))
        for _ in range(50):
            yield read, mangled(dice, record.encode(dice.choice(["utf-8"] * 9 + ["utf-16"])))


def fuzz_lists(dice, _):
    def read(content):
        lists.read(content, 500, dice.choice((None, "1", "notes")))

    def read_text(content):
        """The same, without the cost of a process each time, or the protection of one."""
        lists.read(decoded(content), 500)

    books = [path.read_bytes() for path in sorted((FIXTURES / "lists").iterdir())]
    texts = [t.encode(code, "replace") for t in LISTS for code in ("utf-8", "utf-16", "cp1252")]
    while True:
        yield read, mangled(dice, dice.choice(books))
        for _ in range(50):
            content = mangled(dice, dice.choice(texts))
            yield read_text if len(content) < 5_000 else read, content


def fuzz_replies(dice, _):
    def read(content):
        game.read_move(find_object(content.decode(errors="replace"), "move").get("move"))

    while True:
        game = dice.choice(list(CATALOGUE.values()))
        for move in some_moves(dice, game.name) * 10:
            yield read, mangled(dice, (dice.choice(REPLIES) % json.dumps(move)).encode())


def fuzz_sockets(dice, server):
    def send(content):
        line = dice.choice(lines)
        with suppress(ConnectionClosed):  # a message can be too large to be answered
            line.socket.send(content if dice.random() < 0.2 else content.decode(errors="replace"))
            reply = line.hear("id")
            assert "version" in reply or reply["error"]["status"] < 500, reply

    while True:
        game = dice.choice(list(CATALOGUE))
        names = COMPANY[: CATALOGUE[game].seats[0]]
        (guest, *_), seats = party(server, game, names), server.table(game, names)
        with ExitStack() as stack:
            lines = [stack.enter_context(live(seat)) for seat in seats]
            lines.append(stack.enter_context(guest.socket(guest.state()["at"])))
            for id, move in enumerate(some_moves(dice, game) * 3):
                message = json.dumps({"id": id, "move": move, "decision": None}).encode()
                yield send, mangled(dice, message) if dice.random() < 0.8 else message


def fuzz_pages(dice, server):
    def send(request):
        method, path, body, headers = request
        with suppress(httpx.InvalidURL, httpx.TransportError):  # too large to send, or to be heard
            reply = dice.choice(guests).http.request(method, path, content=body, headers=headers)
            assert reply.status_code < 500, reply.text[:200]

    def in_url(text):
        rough = dice.random() < 0.2
        return quote_from_bytes(
            mangled(dice, text.encode())[:6_000] if rough else text.encode(), ""
        )

    routes = [route for route in ROUTES if hasattr(route, "methods")]
    while True:
        game = dice.choice(list(CATALOGUE))
        guests = party(server, game, COMPANY[: CATALOGUE[game].seats[0]], start=dice.random() < 0.6)
        record, code = played(dice, game), guests[0].code
        key = server.http.post("/r", json=record).json()["url"].removeprefix("/r/")
        puzzle = server.http.get("/puzzle/new/1").headers["location"].rpartition("/")[2]
        usual = {"code": code, "game": game, "key": key, "form": "md", "name": puzzle, "lang": "en"}
        usual["at"] = json.dumps(guests[0].state()["at"])
        bodies = [*LOBBY_INTENTS, *GAME_INTENTS, {"type": "seatguest", "name": "Zed"}]
        bodies += [{"type": "arrange", "language": "en", "call": "https://call.example/a"}]
        for _ in range(300):
            route = dice.choice(routes)
            path, method = route.path, dice.choice(sorted(route.methods - {"DELETE"}))
            body = dice.choice((b"name=Ada&level=easy&name=Bo", json.dumps(record).encode()))
            if dice.random() < 0.4:
                path, method, body = (
                    "/t/{code}/do",
                    "POST",
                    json.dumps(dice.choice(bodies)).encode(),
                )
            parts = re.split(r"{(\w+).*?}", path)
            parts[1::2] = [in_url(usual.get(name, "1")) for name in parts[1::2]]
            query = [f"{name}={in_url(usual.get(name, '1'))}" for name in dice.sample(FIELDS, 2)]
            if "after" in "".join(query):  # it would wait, as it should
                query = []
            header = dice.choice(("Accept", "Accept-Language", "Accept-Encoding", "If-None-Match"))
            headers = {
                header: re.sub(rb"[\0- \x7f]", b"", mangled(dice, b"text/html,fr;q=1"))[:999]
            }
            body = mangled(dice, body) if method == "POST" else None
            yield send, (method, f"{''.join(parts)}?{'&'.join(query)}", body, headers)


FUZZERS = {
    each.__name__.removeprefix("fuzz_"): each
    for each in (fuzz_records, fuzz_lists, fuzz_sockets, fuzz_pages, fuzz_replies)
}


@contextmanager
def fresh_server():
    with TemporaryDirectory() as folder, Server(Path(folder, "parlour.db")) as server:
        yield server


def run(name, seconds, seed):
    """Gives the number of faults."""
    with fresh_server() as server:
        processes, faults, tried = (psutil.Process(), psutil.Process(server.process.pid)), set(), 0

        def cpu():
            return sum(sum(process.cpu_times()[:4]) for process in processes)

        slowest = SLOWEST_LIST_SECONDS if name == "lists" else SLOWEST_SECONDS
        end, cases = cpu() + seconds, FUZZERS[name](Random(seed), server)
        for attempt, case in cases:
            if (began := cpu()) > end:
                break
            tried, fault = tried + 1, None
            try:
                with suppress(parlour.ParlourError):
                    attempt(case)
            except Exception:
                fault = traceback.format_exc(-2)
            if not fault and cpu() - began > slowest:
                fault = f"It took {cpu() - began:.1f} s."
            if fault and fault not in faults:
                faults.add(fault)
                print(f"{name}, input {tried}: {case!r:.600}\n{fault}", flush=True)
        cases.close()
        if "Traceback" in server.log():
            server.may_fault = True
            faults.add("log")
            print(server.log())
    print(f"{name}: {tried:,} inputs, {len(faults)} faults", flush=True)
    return len(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("fuzzers", nargs="*", help=f"any of {', '.join(FUZZERS)}; else all")
    parser.add_argument("--seconds", type=float, default=600, help="of CPU, for each")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if unknown := set(given.fuzzers) - set(FUZZERS):
        parser.error(f"there is no fuzzer called {unknown.pop()}")
    sys.exit(sum(run(name, given.seconds, given.seed) for name in given.fuzzers or FUZZERS) > 0)


if __name__ == "__main__":
    main()
