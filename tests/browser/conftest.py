import pytest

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
