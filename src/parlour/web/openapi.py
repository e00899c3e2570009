"""The OpenAPI document, made from the API's own types and docstrings, and a page of it."""

import json
import re
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

import msgspec
from markupsafe import Markup, escape

from parlour.games import CATALOGUE
from parlour.pages.calls import Reply, as_json
from parlour.pages.templates import page
from parlour.web.api import OPERATIONS, Operation
from parlour.web.calls import Problem, WebCall, served

DESCRIPTION = """\
A seat’s token goes in `Authorization: Bearer`; without one the caller is a watcher. \
Errors are RFC 9457 problem documents, with a `code` such as `not_your_turn` that no release \
changes.

`WS /api/tables/{code}/live` takes `{"token": …}` or `{}` first, and then any number of move \
bodies. It sends `{"table": …}` at once and on every change, and `{"id", "version"}` or \
`{"id", "error"}` for each move. After the first table of a match, `view.log` holds only the \
events from `log_from` on."""

Json = dict[str, Any]


@cache
def document(base: str) -> dict[str, object]:
    types = {Problem, *(t for op in OPERATIONS for t in (op.body, op.reply) if t)}
    _, schemas = msgspec.json.schema_components(
        sorted(types, key=lambda each: each.__name__), ref_template="#/components/schemas/{name}"
    )
    _add_games(schemas)
    paths: dict[str, dict[str, object]] = {}
    for operation in OPERATIONS:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _describe(operation)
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
    replies: dict[int, type | None] = {200: operation.reply} if operation.reply else {204: None}
    replies |= dict.fromkeys(sorted(operation.refusals), Problem)
    responses = {
        str(status): {"description": HTTPStatus(status).phrase, **_content(shape)}
        for status, shape in replies.items()
    }
    described: dict[str, object] = {
        "operationId": operation.handler.__name__,
        "summary": operation.handler.__doc__,
        "parameters": parameters,
        "responses": responses,
    }
    if operation.body:
        described["requestBody"] = {"required": True, **_content(operation.body)}
    return described


def _content(shape: type | None) -> dict[str, object]:
    if shape is None:
        return {}
    media_type = "application/problem+json" if shape is Problem else "application/json"
    return {"content": {media_type: {"schema": {"$ref": f"#/components/schemas/{shape.__name__}"}}}}


async def specification(call: WebCall) -> Reply:
    return as_json(document(call.site.addresses.base))


async def manual(call: WebCall) -> Reply:
    values = {"in_words": _in_words, "prose": _prose, "query_of": _query_of}
    return page(call, "api.html", api=document(call.place.base), **values)


def _prose(text: str) -> Markup:
    return Markup(re.sub("`(.*?)`", r"<code>\1</code>", escape(text)))


def _query_of(operation: Json) -> str:
    return "".join(
        f"?{each['name']}=N" for each in operation["parameters"] if each["in"] == "query"
    )


def _in_words(schema: Json) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "anyOf" in schema:
        return " | ".join(map(_in_words, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "items" in schema:
        return f"list of {_in_words(schema['items'])}"
    return str(schema.get("type", "any"))


ROUTES = [served("/openapi.json", specification), served("/docs", manual)]
