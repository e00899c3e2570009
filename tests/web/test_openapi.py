"""The OpenAPI document, its page, and what schemathesis makes of them."""

import re

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from parlour.web import api
from parlour.web.api import OPERATIONS
from tests.web.scripts import COMPANY, begin_tale

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def document(server):
    return server.http.get("/openapi.json").json()


def test_the_document_is_valid_and_describes_every_route(document):
    schemathesis.openapi.from_dict(document).validate()
    described = {(path, m.upper()) for path, methods in document["paths"].items() for m in methods}
    served = {(r.path, method) for r in api.ROUTES for method in getattr(r, "methods", ())}
    assert described == {(path, method) for path, method in served if method != "HEAD"}


def test_its_page_needs_nothing_from_another_server(server, document):
    page = server.http.get("/docs").text
    assert all(path in page for path in document["paths"])
    links = re.findall(r'(?:href|src)="([^#?].*?)"', page)
    assert links
    for link in links:
        assert re.match("/(?!/)", link)
        assert server.http.head(link).is_success
    server.http.cookies.clear()  # some of the links choose a language


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda each: each.handler.__name__)
def test_generated_requests_at_a_real_table_get_documented_replies(
    server, document, operation, mode
):
    if operation.path.endswith("/moves"):
        seat = begin_tale(server.table("munchausen", COMPANY[:3]))[1]
    else:
        seat = server.table("munchausen", COMPANY[:3], start=False)[0]
    # Without `security`, or it would make up tokens of its own and never get past the door.
    schema = schemathesis.openapi.from_dict({**document, "security": []})
    described = schema[operation.path][operation.method]
    known = {"path_parameters": {"code": seat.code}} if "{code}" in operation.path else {}
    if not (operation.body or operation.query):
        cases = st.just(described.Case(**known))
    else:
        cases = described.as_strategy(generation_mode=mode, **known)

    @settings(
        max_examples=30,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def check(case):
        if case.query and case.query.get("after") is not None:
            case.query["after"] = f"-{case.query['after']}"  # so that it never waits
        reply = case.call_and_validate(server.url, session, seat.headers, checks=CHECKS)
        statuses.add(reply.status_code)

    statuses = set()
    with requests.Session() as session:
        session.trust_env = False  # a proxy must not come between us and loopback
        check()
    assert statuses - {401, 404}
