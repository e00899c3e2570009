import asyncio
import gc
import inspect
import os

import pytest

from tests.llm.fake import FakeModel
from tests.support.forks import Fork
from tests.support.postgres import Postgres
from tests.support.servers import Server

# Its threads spin while they wait for each other, which is ruinous when every core is busy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(20_000)  # every test's module is loaded, so a collection has much to look through
Server.fork = Fork

LONGEST = ("test_pocket.py", "test_other_browsers.py", "test_every_phase.py")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Slow files go first, so that no worker is left with one when the others have finished."""
    items.sort(key=lambda item: (item.path.parent.name != "browser", item.path.name not in LONGEST))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that neither stops it nor needs flags of its own."""
    with Server(tmp_path_factory.mktemp("server") / "parlour.db") as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    """A test may stop it, and must start it again. Each xdist worker has its own."""
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """What `--db` takes: an empty database of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "parlour.db")
    return request.getfixturevalue("postgres").database()


@pytest.fixture
def fake():
    """A stand-in for a language model's server."""
    with FakeModel() as running:
        yield running


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs an `async def` test in an event loop of its own."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    asyncio.run(test(**arguments))
    return True


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", "In CI a skipped test is a failure."
    return report
