import pytest

from tests.hw.wired import Wired


@pytest.fixture
def wired(tmp_path):
    cabinet = Wired(tmp_path / "data")
    yield cabinet
    cabinet.close()
