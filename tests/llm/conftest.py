import pytest

from tests.llm.fake import FakeModel


@pytest.fixture
def fake():
    with FakeModel() as server:
        yield server
