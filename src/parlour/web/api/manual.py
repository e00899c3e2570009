"""The OpenAPI document, and a page that shows it with nothing from the network."""

import json
import re

from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.pages.templates import page
from parlour.web.api.openapi import Json, document
from parlour.web.bodies import as_json
from parlour.web.calls import call_of, respond
from parlour.web.site import site_of


async def specification(request: Request) -> Response:
    return as_json(request, document(site_of(request).addresses.base))


async def manual(request: Request) -> Response:
    call = call_of(request)
    values = {"in_words": _in_words, "prose": _prose, "query_of": _query_of}
    return respond(call, page(call, "api.html", api=document(call.place.base), **values))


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


ROUTES = [Route("/openapi.json", specification), Route("/docs", manual)]
