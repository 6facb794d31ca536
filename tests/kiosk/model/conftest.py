import pytest

from tests.helpers.model import Machine


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path)
    yield machine
    machine.cabinet.close()
