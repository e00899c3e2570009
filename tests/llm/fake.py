"""A chat-completions server on loopback, which plays at random unless it is given a script.

with FakeModel() as fake:
    fake.script += [moving({"type": "flip"}), Response(503)]
    model = fake.model(timeout=1)    # or: --models str(fake.file(tmp_path))
"""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

from parlour.llm import Model
from parlour.llm.settings import Settings

REASONING = "A private thought."


@dataclass
class Response:
    status: int = 200
    body: object = ""  # text, or JSON data
    headers: dict = field(default_factory=dict)
    hold: threading.Event | None = None  # nothing is sent until it is set, or the server closes
    trickle: bool = False  # the body is followed by spaces until the server closes


def saying(content, finish_reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "cost": 0.25}
    return Response(body={"choices": [choice], "usage": usage, "model": "fake-1-june"})


def failing(status, code, message="No."):
    return Response(status, {"error": {"code": code, "message": message}})


def moving(move):
    return saying(json.dumps({"reasoning": REASONING, "move": move}))


def counting(prompt_tokens, move):
    response = moving(move)
    response.body["usage"]["prompt_tokens"] = prompt_tokens
    return response


def sample(schema, dice):
    """A random value that a schema admits."""
    match schema:
        case {"anyOf": choices}:
            return sample(dice.choice(choices), dice)
        case {"enum": values}:
            return dice.choice(values)
        case {"properties": properties}:
            return {name: sample(part, dice) for name, part in properties.items()}
        case {"type": "integer"}:
            return dice.randint(schema["minimum"], schema["maximum"])
        case {"type": "array"}:
            return [sample(schema["items"], dice)]
        case {"type": "string"}:
            return f"Fake words {dice.randrange(1000)}"
    return None


class FakeModel:
    def __init__(self):
        self.script = []  # the next responses, in order; None is a move at random
        self.always = None  # the response once the script is used up
        self.requests = []
        self.headers = []
        self.arrived = threading.Semaphore(0)
        self.closed = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()

    def model(self, name="fake", **settings):
        return Model(name, Settings(url=self.url, model="fake-1", **settings))

    def file(self, folder, name="fake", **settings):
        """Writes a models file that names this server."""
        settings = {"url": self.url, "model": "fake-1", **settings}
        lines = [f"[{name}]", *(f"{key} = {json.dumps(value)}" for key, value in settings.items())]
        path = folder / "models.toml"
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    def respond(self, request, headers):
        self.requests.append(request)
        self.headers.append(headers)
        response = (self.script.pop(0) if self.script else self.always) or _at_random(request)
        self.arrived.release()
        while response.hold and not response.hold.wait(0.01) and not self.closed.is_set():
            pass
        return response


def _at_random(request):
    """The same prompt always gets the same move."""
    schema = request["response_format"]["json_schema"]["schema"]
    reply = sample(schema, Random(json.dumps(request["messages"])))
    return saying(json.dumps({**reply, "reasoning": REASONING}))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = Response(404)
        if self.path == "/v1/chat/completions":
            response = self.server.fake.respond(request, self.headers)
        body = response.body if isinstance(response.body, str) else json.dumps(response.body)
        with suppress(OSError):  # the caller has given up
            self.send_response(response.status)
            for name, value in response.headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())
            while response.trickle and not self.server.fake.closed.wait(0.005):
                self.wfile.write(b" ")

    def log_message(self, *arguments):
        pass
