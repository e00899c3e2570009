"""docs/api.md agrees with the server."""

import json
import re
from pathlib import Path

import parlour
from parlour.core.reading import DEEPEST
from parlour.games.munchausen import moves
from parlour.games.munchausen.hosting import deck
from parlour.tables import limits
from parlour.web import bodies, polling, throttle
from parlour.web.api import live, shapes
from parlour.web.api.openapi import OPERATIONS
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
        f"`{each.method.upper()} {each.path}`" for each in OPERATIONS
    }
    fields = re.findall(r"\w+", " ".join(row[0] for row in rows("The table")))
    assert sorted(fields) == sorted(shapes.Snapshot.__struct_fields__)
    assert {int(row[0]) for row in rows("Errors")} == {s for op in OPERATIONS for s in op.refusals}


def test_the_limits_are_those_in_force():
    rates = {n: r for n, r in vars(throttle.Throttle()).items() if isinstance(r, throttle.Rate)}
    stated = {
        what: [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", most)]
        for what, most in rows("Limits")
    }

    def rate(name):
        return [rates[name].burst, rates.pop(name).a_minute]

    assert stated == {
        "A request body or socket message": [bodies.LARGEST_BODY / 2**10],
        "An uploaded record": [bodies.LARGEST_RECORD / 2**20],
        "Nesting": [DEEPEST],
        "A move's `id`": [shapes.LONGEST_ID],
        "A person's name": [limits.LONGEST_NAME],
        "A line of talk": [limits.LONGEST_TALK],
        "A notepad": [limits.LONGEST_NOTES],
        "A Munchausen passage": [moves.LONGEST_PASSAGE],
        "A Munchausen remark": [moves.LONGEST_REMARK],
        "A Munchausen subject": [moves.LONGEST_SUBJECT],
        "A file of subjects": [deck.LARGEST],
        "A table's own subjects": [limits.MOST_CARDS],
        "A table's talk": [limits.MOST_TALK],
        "A table's log": [limits.MOST_EVENTS, limits.MOST_BYTES / 2**20],
        "A long poll": [polling.LONGEST_WAIT],
        "A socket's wait for its first message": [live.HELLO_SECONDS],
        "Sockets and long polls of one seat": [throttle.MOST_WAITING_FOR_A_SEAT],
        "Sockets and long polls of a table's watchers": [throttle.MOST_WATCHERS],
        "Sockets and long polls from one address": [throttle.MOST_WAITING_FROM_AN_ADDRESS],
        "New tables from one address": rate("tables"),
        "Uploads from one address": rate("uploads"),
        "Wrong codes from one address": rate("wrong_codes"),
        "Moves by one person": rate("moves"),
        "Talk by one person": rate("talk"),
        "Joins, replay pages and the pages' other requests": rate("errands"),
    }
    assert not rates
