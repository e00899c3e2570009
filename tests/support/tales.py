"""A game in which one move is always legal, and shows in the log each time that it is played."""

import json
from contextlib import contextmanager

from websockets.sync.client import connect


def open_tale(server):
    """A Munchausen table with a tale just begun. Gives the teller's seat, and a listener's."""
    ada, bo, _ = company = server.table("munchausen", ("Ada", "Bo", "Cy"), first=0)
    for seat in company:
        seat.play("introduce")
    ada.play("propose", subject="How you outlived the server")
    bo.play("begin")
    return bo, ada


def passage(text):
    return {"type": "narrate", "text": text}


def passages(table):
    return [event["text"] for event in table["view"]["log"] if event["type"] == "narrated"]


class Line:
    """A seat's socket, which remembers what it has been told."""

    def __init__(self, socket):
        self.socket, self.table, self.passages = socket, None, []

    def read(self):
        message = json.loads(self.socket.recv(timeout=60))
        if "table" in message:
            self.table = message["table"]
            self.passages += passages(self.table) if self.table["view"] else []
        return message

    def send(self, id, move):
        """Gives the reply."""
        self.socket.send(json.dumps({"id": id, "move": move}))
        while "table" in (message := self.read()):
            pass
        return message

    def hear(self, text):
        while text not in self.passages:
            assert "table" in self.read()


@contextmanager
def line_to(seat, **settings):
    with connect(seat.socket_url, proxy=None, max_size=None, open_timeout=60, **settings) as socket:
        socket.send(json.dumps({"token": seat.token}))
        line = Line(socket)
        assert "table" in line.read()
        yield line
