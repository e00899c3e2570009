import pytest
from filelock import FileLock

from tests.support import pocket
from tests.support.browsers import HOST, UNPAINTED, Guests, chromium
from tests.support.servers import server_at


@pytest.fixture(scope="session")
def parlour(tmp_path_factory):
    with server_at(HOST, tmp_path_factory.mktemp("browser") / "parlour.db") as server:
        yield server


# Not for the session: Playwright keeps an event loop running, which other tests would trip on.
@pytest.fixture(scope="package")
def browser():
    with chromium(UNPAINTED) as launched:
        yield launched


@pytest.fixture
def guests(browser, parlour):
    with Guests(browser, parlour.public_url, parlour) as arrivals:
        yield arrivals


@pytest.fixture(scope="session")
def pocket_site(tmp_path_factory, worker_id):
    """Built once, however many workers there are. Its tests' time limits should leave that out."""
    base = tmp_path_factory.getbasetemp()
    root = (base if worker_id == "master" else base.parent) / "pocket"
    with FileLock(f"{root}.lock"):
        return root if root.exists() else pocket.build(root)
