import pytest

from tests.helpers.commands import needs
from tests.helpers.fleet import Fleet


@pytest.fixture
def fleet(tmp_path):
    needs("mosquitto", "mosquitto_pub", "openssl")
    fleet = Fleet(tmp_path)
    yield fleet
    fleet.close()
