import os

import pytest

from tests.support.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that neither stops it nor needs flags of its own."""
    with Server(tmp_path_factory.mktemp("server") / "parlour.db") as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", "In CI a skipped test is a failure."
    return report
