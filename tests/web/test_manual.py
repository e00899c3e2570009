"""docs/api.md agrees with the server."""

import json
import re
from pathlib import Path

import parlour
from parlour import lists
from parlour.core.data import DEEPEST
from parlour.games import CATALOGUE
from parlour.games.munchausen import moves
from parlour.pages import calls as pages
from parlour.tables import limits
from parlour.web import api, calls, connections, pacing, slow, throttle
from parlour.web.api import OPERATIONS
from tests.web.scripts import HEADS

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")


def section(heading):
    return PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def rows(heading):
    return re.findall(r"^\| (.*?) \| (.*?) ?\|", section(heading), re.MULTILINE)[1:]


def example(heading):
    return re.search(r"```\w+\n(.*?)```", section(heading), re.DOTALL)[1]


def test_the_example_plays_a_game_to_its_end(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    names = {}
    exec(example("An example").replace("http://127.0.0.1:1785", server.url), names)
    names["api"].close()
    assert names["table"]["status"] == "over"


def test_the_problem_and_the_record_are_real_ones(server):
    ada, _ = server.table("faspeel", start=False)
    assert ada.send(HEADS).json() == json.loads(example("Errors"))
    record = json.loads(example("Records"))
    assert parlour.load(record).record()["moves"] == record["moves"]


def test_every_request_field_and_status_is_listed():
    assert {row[0] for row in rows("Requests")} == {
        f"`{each.method} {each.path}`" for each in OPERATIONS
    }
    fields = re.findall(r"\w+", " ".join(row[0] for row in rows("The table")))
    assert sorted(fields) == sorted(api.Snapshot.__struct_fields__)
    assert {int(row[0]) for row in rows("Errors")} == {s for op in OPERATIONS for s in op.refusals}


def test_every_code_that_is_listed_is_one_that_the_product_gives():
    source = "".join(p.read_text("utf-8") for p in Path(parlour.__file__).parent.rglob("*.py"))
    given = re.findall(r'(?:(?:refusal|because)\(\s*|general_code = )"(\w+)"', source)
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"\|([^|]*)\|\n", section("Errors"))))
    assert "not_your_turn" in listed
    assert set(listed) <= set(given)


def test_the_limits_are_those_in_force():
    rates = {n: r for n, r in vars(throttle.Throttle()).items() if isinstance(r, throttle.Rate)}
    stated = {
        what: [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", most)]
        for what, most in rows("Limits")
    }

    def rate(name):
        return [rates[name].burst, rates.pop(name).a_minute]

    assert stated == {
        "A request body or socket message": [pages.LARGEST_BODY / 2**10],
        "The values in one": [calls.MOST_VALUES],
        "A form": [pages.LARGEST_FORM / 2**10],
        "A request's head": [
            connections.LARGEST_HEAD / 2**10,
            connections.MOST_HEADERS,
            connections.SLOWEST_HEAD_SECONDS,
        ],
        "The wait for its body": [calls.SLOWEST_BODY_SECONDS],
        "Requests sent ahead on one connection": [connections.MOST_PIPELINED],
        "Unfinished requests, over the server": [connections.MOST_UNFINISHED],
        "Replies waiting to be read, over the server": [connections.MOST_UNSENT / 2**20],
        "A record that is uploaded, stepped through or reviewed": [pages.LARGEST_RECORD / 2**20],
        "The moves in a review": sorted(
            {game.parts.hosting().longest_review for game in CATALOGUE.values()}, reverse=True
        ),
        "Slow jobs waiting in one queue": [slow.MOST_QUEUED],
        "Requests and sockets in hand from one address": [throttle.MOST_FROM_AN_ADDRESS],
        "The server's time for one address": [pacing.FLOOD_SECONDS, round(100 * pacing.SHARE)],
        "Megabytes from one address, in bodies over a kilobyte": rate("writing"),
        "Megabytes to one address, in replies over a quarter of one": rate("reading"),
        "Socket frames from one address that arrive in a bunch": rate("frames"),
        "Nesting": [DEEPEST],
        "A move's `id`": [limits.LONGEST_MOVE_ID],
        "A person's name": [limits.LONGEST_NAME],
        "A line of talk": [limits.LONGEST_TALK],
        "A notepad": [limits.LONGEST_NOTES],
        "A Munchausen passage": [moves.LONGEST_PASSAGE],
        "A Munchausen remark": [moves.LONGEST_REMARK],
        "A Munchausen subject": [moves.LONGEST_SUBJECT],
        "A file of subjects": [lists.LARGEST],
        "A table's own subjects": [limits.MOST_CARDS, limits.LARGEST_DECK],
        "A table's talk": [limits.MOST_TALK],
        "A table's log": [limits.MOST_EVENTS, limits.MOST_BYTES / 2**20],
        "A long poll": [calls.LONGEST_WAIT],
        "A socket's wait for its first message": [api.HELLO_SECONDS],
        "Sockets and long polls of one seat, or of a table's watchers": [throttle.MOST_FOR_A_SEAT],
        "New tables and uploaded records from one address": rate("tables"),
        "Wrong codes from one address": rate("wrong_codes"),
        "Moves and other acts by one person": rate("acts"),
        "Talk by one person": rate("talk"),
    }
    assert not rates
