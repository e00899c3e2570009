"""Lists the public surface, a fact a line. Run as a module, it adds what is new to the pins."""

import hashlib
import importlib
import inspect
import re
from pathlib import Path
from typing import get_args

import msgspec.inspect
import typer

import parlour
from parlour.adapters.numbered import Numbered
from parlour.arena.results import Result
from parlour.arena.standings import Standing
from parlour.cli import build
from parlour.core.bots import levels
from parlour.core.data import encode
from parlour.core.moves import Menu
from parlour.games import CATALOGUE, faspeel, forsooth
from parlour.llm.settings import Settings
from parlour.web.api import OPERATIONS
from parlour.web.app import ROUTES
from tests.locale.catalogues import calls

PINS = Path(__file__).with_name("pinned.txt")
MODULES = (
    "parlour",
    "parlour.client",
    "parlour.adapters",
    "parlour.adapters.batch",
    "parlour.adapters.gymnasium",
    "parlour.adapters.pettingzoo",
    "parlour.adapters.text",
)
# The addresses that people keep and send. The pages' other routes are private.
LINKS = (
    "/",
    "/t/{code}",
    "/t/{code}/screen",
    "/r/{key}",
    "/puzzle",
    "/puzzle/{name}",
    "/puzzle/sheet",
    "/t/{code}/key/{secret}",
    "/healthz",
    "/openapi.json",
    "/docs",
)
# The refusals that no program can meet: by their files, or else by their codes.
ONLY_PAGES_MEET = "pages/|pocket/|web/app|web/push|lists/|puzzles|deck|absence|devices|notes"
OF_THE_QUEUE_AND_SCRIBE = {"queue_full", "not_waiting", "not_aloud", "scribe_off", "not_speaking"}


def surface():
    games = (fact for game in CATALOGUE.values() for fact in _game(game))
    return {*_python(), *games, *_http(), *_command_line(), *_files(), *_refusals()}


def pinned():
    return set(PINS.read_text("utf-8").splitlines())


def commands():
    return typer.main.get_command(build()).commands


def _python():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield from _described(f"python {module.__name__}.{name}", getattr(module, name))
    spiel = importlib.import_module("parlour.adapters.openspiel")
    games = spiel.pyspiel.registered_names()
    yield from (f"openspiel {name}" for name in games if name.startswith("parlour_"))
    for method in (spiel.SpielState.view, spiel.SpielState.action_for):
        yield from _described(f"openspiel state.{method.__name__}", method)
    batch = importlib.import_module("parlour.adapters.batch").Batch("faspeel", 1)
    arrays = filter(_is_public, vars(batch))
    yield from (f"python parlour.adapters.batch.Batch.{name}" for name in arrays)
    yield from _described("python view.legal_moves.of", Menu.of)
    yield from _described("python faspeel's view.near", faspeel.View.near)
    for question in (forsooth.AskHome, forsooth.AskWealth):
        yield from _described(f"python forsooth's {question.__name__}.is_true", question.is_true)


def _described(name, thing):
    if isinstance(thing, property):
        yield name
    elif not inspect.isclass(thing):
        yield from parameters_of(name, thing)
    elif issubclass(thing, Exception):
        yield f"{name} extends {thing.__base__.__name__}"
        yield f"{name} has the code {thing().code}"
    elif issubclass(thing, msgspec.Struct):
        yield from (f"{name}.{field}" for field in thing.__struct_fields__)
    else:
        yield from [name] if thing in (parlour.Match, parlour.Bot) else parameters_of(name, thing)
        for member in filter(_is_public, vars(thing)):
            yield from _described(f"{name}.{member}", getattr(thing, member))


def _game(game):
    yield from (f"{game.name} seats {seats}" for seats in (game.seats[0], game.seats[-1]))
    yield from (f"{game.name} bot {level}" for level in levels(game))
    for option, default in parlour.to_json(game.read_options(None)).items():
        yield f"{game.name} option {option} defaults to {default}"
    module = importlib.import_module(game.package)
    for name in getattr(module, "__all__", ()):
        kind = getattr(module, name)
        path = f"python {game.package}.{name}"
        yield from [path] if kind is game.view_type else parameters_of(path, kind)
    for what, union in (("move", game.move_type), ("event", game.event_type)):
        for kind in get_args(union):
            yield from _fields(f"{game.name} {what} {kind.__struct_config__.tag}", kind)
    yield from _fields(f"{game.name} view", game.view_type)
    if game.parts.encoding():
        numbered = Numbered(game)
        order = hashlib.sha256(encode(numbered.moves)).hexdigest()[:12]
        yield f"{game.name} has {len(numbered.moves)} actions, in the order {order}"
        yield f"{game.name} has observations of {numbered.encoding.SIZE} numbers"


def _http():
    for route in ROUTES:
        if route.path in LINKS:
            yield from [f"http GET {route.path}"] * ("GET" in route.methods)
        elif route.path.startswith("/api/"):
            methods = getattr(route, "methods", None) or {"WS"}
            yield from (f"http {method} {route.path}" for method in methods - {"HEAD"})
    for operation in OPERATIONS:
        name = f"http {operation.method} {operation.path}"
        yield from [f"{name} ?{operation.query}"] * bool(operation.query)
        for what, shape in (("body", operation.body), ("reply", operation.reply)):
            yield from _fields(f"{name} {what}", shape) if shape else ()


def _command_line():
    for name, command in commands().items():
        yield f"command {name}"
        for parameter in command.params:
            yield from (f"command {name} {spelling}" for spelling in parameter.opts)
            yield from [f"command {name} ${parameter.envvar}"] * bool(parameter.envvar)


def _refusals():
    for file, _, given in calls():
        if "code" in given and not re.search(ONLY_PAGES_MEET, file):
            yield from (f"refusal {code}" for code in {given["code"]} - OF_THE_QUEUE_AND_SCRIBE)


def _files():
    yield from _fields("file of puzzles", type(CATALOGUE["forsooth"].parts.puzzles().make("1", 1)))
    yield from _fields("file of models", Settings)
    yield from _fields("file results.json standings", Standing)
    yield from _fields("file results.json games", Result)


def _fields(name, shape):
    """`name`, and the path of each field inside it, with the words that the field may hold."""
    kinds = msgspec.inspect

    def walk(path, info):
        match info:
            case kinds.StructType():
                for field in info.fields:
                    inner = f"{path}.{field.encode_name}"
                    yield from [inner, *walk(inner, field.type)]
            case kinds.LiteralType():
                yield from (f"{path}: {value}" for value in info.values)
            case kinds.UnionType() | kinds.TupleType():
                for member in getattr(info, "types", None) or info.item_types:
                    yield from walk(path, member)
            case kinds.CollectionType():
                yield from walk(path, info.item_type)

    return [name, *walk(name, kinds.type_info(shape))]


def parameters_of(name, function):
    """What a caller may rely on. A further optional parameter only adds facts."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    yield from (f"{name} takes any keyword" for p in parameters if p.kind is p.VAR_KEYWORD)
    parameters = [each for each in parameters if each.kind is not each.VAR_KEYWORD]
    needed = [each.name for each in parameters if each.default is each.empty]
    yield f"{name} needs no more than ({', '.join(needed)})"
    for position, each in enumerate(parameters):
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name} takes {each.name} in position {position}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{name} takes {each.name} by name"
        if each.default is not each.empty:
            yield f"{name} defaults {each.name} to {each.default!r}"


def _is_public(name):
    return not name.startswith("_")


if __name__ == "__main__":
    PINS.write_text("\n".join(sorted(pinned() | surface())) + "\n", "utf-8", newline="\n")
