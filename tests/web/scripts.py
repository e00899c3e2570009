"""Moves and openings that many tests of the server need."""

import json
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import parlour
from parlour.games import find

HEADS = {"type": "setup", "show": "heads", "cover": "heads", "side": "heads", "secret": "heads"}
REGION = {
    "type": "setup",
    "homes": {"mountain": "king", "valley": "queen", "river": "tax_collector"},
    "coins": {"quarter": "river", "dime": "river", "nickel": "valley", "penny": "mountain"},
}
COMPANY = ("Ada", "Bo", "Cy", "Di", "Ed")


def refusal(response, status):
    """Asserts that a response is a problem document with `status`, and gives its detail."""
    assert response.status_code == status, response.text[:300]
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert problem.keys() == {"type", "title", "status", "detail", "code"}
    assert problem["status"] == status
    return problem["detail"]


def set_up(seats):
    """Takes a game of Faspeel to its first turn."""
    for seat in seats:
        seat.play(**HEADS)
    return seats


def begin_tale(seats):
    """Takes a game of Munchausen to the tale of seat 1."""
    for seat in seats:
        seat.play("introduce")
    seats[0].play("propose", subject="How you mended the moon")
    seats[1].play("begin")
    return seats


def win_by_duels(seats):
    """Ends a game of Munchausen, with the last seat the only one standing."""
    *losers, winner = seats
    for target, loser in enumerate(losers):
        winner.play("challenge", target=target)
        loser.play("fight")
        loser.play("yield")


def play_out(seat):
    """Plays a seat to the end as an outside program would, and gives the final table."""
    game = find(seat.look()["game"])
    bot = parlour.bot(game.name, "normal", seed=1)
    while (table := seat.wait_for_turn())["status"] == "playing":
        move = parlour.to_json(bot.choose(game.read_view(table["view"])))
        # A listening bot may get in first.
        assert seat.send(move, decision=table["decision"]).status_code in (200, 409)
    return table


class Line:
    """A socket that speaks JSON."""

    def __init__(self, socket):
        self.socket = socket

    def say(self, message):
        self.socket.send(json.dumps(message))

    def hear(self, field=None):
        """The next message, or the next that has `field`."""
        while True:
            message = json.loads(self.socket.recv(timeout=30))
            if field is None or field in message:
                return message

    def table(self, version=0):
        """The next table, of `version` at least."""
        while (table := self.hear("table")["table"])["version"] < version:
            pass
        return table

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.hear("nothing more")
        return closed.value.rcvd and closed.value.rcvd.code


@contextmanager
def dial(url, **settings):
    with connect(url, proxy=None, max_queue=None, **settings) as socket:
        yield Line(socket)


@contextmanager
def live(seat):
    """A seat's socket to the API, with its greeting said."""
    with dial(seat.socket_url) as line:
        line.say({"token": seat.token} if seat.token else {})
        yield line


def long_record(turns):
    """A legal game of Forsooth in which the same question is asked again and again."""
    ask = {"type": "ask_home", "to": "mountain", "who": "king", "place": "mountain"}
    moves = [(0, REGION), (1, REGION)]
    for turn in range(turns):
        moves += [(turn % 2, ask), (1 - turn % 2, {"type": "answer", "yes": True})]
    return {
        "format": 1,
        "game": "forsooth",
        "players": ["Ada", "Bo"],
        "options": {"turn_limit": None},
        "moves": [{"seat": seat, "move": move} for seat, move in moves],
    }
