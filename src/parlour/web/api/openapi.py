"""The OpenAPI document, made from the API's own types and docstrings."""

from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, NamedTuple

import msgspec

from parlour.core.records import Record
from parlour.games import CATALOGUE
from parlour.web.api import routes, shapes
from parlour.web.problems import Problem

DESCRIPTION = """\
A seat’s token goes in `Authorization: Bearer`; without one the caller is a watcher. \
Errors are RFC 9457 problem documents, with a `code` such as `not_your_turn` that no release \
changes.

`WS /api/tables/{code}/live` takes `{"token": …}` or `{}` first, and then any number of move \
bodies. It sends `{"table": …}` at once and on every change, and `{"id", "version"}` or \
`{"id", "error"}` for each move. After the first table of a match, `view.log` holds only the \
events from `log_from` on."""

Json = dict[str, Any]


class Operation(NamedTuple):
    method: str
    path: str
    handler: Callable[..., object]
    body: type | None
    reply: type | None
    refusals: tuple[int, ...]
    query: str | None = None


_TABLE = "/api/tables/{code}"
_OPENING, _READING = (403, 413, 422, 429, 503), (401, 403, 404, 422, 429, 503)
_WRITING = (*_READING, 409, 413)
OPERATIONS = (
    Operation("post", "/api/tables", routes.open_table, shapes.NewTable, shapes.Opened, _OPENING),
    Operation("post", f"{_TABLE}/seats", routes.take_seat, shapes.NewSeat, shapes.Seated, _WRITING),
    Operation("post", f"{_TABLE}/start", routes.start, None, shapes.Snapshot, _WRITING),
    Operation("get", _TABLE, routes.look, None, shapes.Snapshot, _READING, "after"),
    Operation("post", f"{_TABLE}/moves", routes.move, shapes.Play, shapes.Played, _WRITING),
    Operation("get", f"{_TABLE}/record", routes.record, None, Record, (*_READING, 409), "match"),
    Operation("delete", _TABLE, routes.close_table, None, None, _READING),
    Operation("get", "/healthz", routes.health, None, shapes.Health, (503,)),
)


@cache
def document(base: str) -> dict[str, object]:
    types = {Problem, *(t for op in OPERATIONS for t in (op.body, op.reply) if t)}
    _, schemas = msgspec.json.schema_components(
        sorted(types, key=lambda each: each.__name__), ref_template="#/components/schemas/{name}"
    )
    _add_games(schemas)
    paths: dict[str, dict[str, object]] = {}
    for operation in OPERATIONS:
        paths.setdefault(operation.path, {})[operation.method] = _describe(operation)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Parlour",
            "version": version("liars-parlour"),
            "description": DESCRIPTION,
        },
        "servers": [{"url": base or "/"}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{}, {"seat": []}],
    }


def _add_games(schemas: Json) -> None:
    moves = []
    for name, game in CATALOGUE.items():
        template = f"#/components/schemas/{name}.{{name}}"
        (move, _), own = msgspec.json.schema_components(
            [game.move_type, game.options_type], ref_template=template
        )
        schemas.update({f"{name}.{title}": schema for title, schema in own.items()})
        moves += move.get("anyOf", [move])
    schemas["NewTable"]["properties"]["game"] = {"enum": list(CATALOGUE)}
    schemas["Play"]["properties"]["move"] = {"anyOf": moves}


def _describe(operation: Operation) -> dict[str, object]:
    parameters = []
    if "{code}" in operation.path:
        parameters.append(
            {"name": "code", "in": "path", "required": True, "schema": {"type": "string"}}
        )
    if operation.query:
        parameters.append({"name": operation.query, "in": "query", "schema": {"type": "integer"}})
    success = 200 if operation.reply else 204
    responses = {str(success): _response(success, operation.reply, "application/json")}
    for status in sorted(operation.refusals):
        responses[str(status)] = _response(status, Problem, "application/problem+json")
    described: dict[str, object] = {
        "operationId": operation.handler.__name__,
        "summary": operation.handler.__doc__,
        "parameters": parameters,
        "responses": responses,
    }
    if operation.body:
        described["requestBody"] = {
            "required": True,
            **_content(operation.body, "application/json"),
        }
    return described


def _response(status: int, shape: type | None, media_type: str) -> dict[str, object]:
    return {
        "description": HTTPStatus(status).phrase,
        **(_content(shape, media_type) if shape else {}),
    }


def _content(shape: type, media_type: str) -> dict[str, object]:
    return {"content": {media_type: {"schema": {"$ref": f"#/components/schemas/{shape.__name__}"}}}}
