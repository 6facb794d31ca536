"""The fixtures that all tests share."""

import os

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"

import pytest
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from engine.games import use_own
from kiosk.rig.client import Process
from tests.helpers.cabinet import SimulatedCabinet
from tests.helpers.model import Machine
from tests.helpers.wired import Wired

pytest_plugins = ["hw.rig.fixtures"]

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")
# Hypothesis also draws on the constants of whichever modules are loaded, so a test's examples would
# depend on which tests ran before it. It has no setting to stop that.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture(autouse=True)
def no_own_games():
    """An owner's games do not outlast the test that added them."""
    yield
    use_own({})


@pytest.fixture
def cabinet(tmp_path):
    """The application in this process, on a clock that the test turns."""
    driver = SimulatedCabinet(tmp_path / "data")
    yield driver
    driver.close()


@pytest.fixture
def wired(tmp_path):
    """The same, with a hub to plug devices into."""
    driver = Wired(tmp_path / "data")
    yield driver
    driver.close()


@pytest.fixture
def machine(tmp_path):
    """The model alone."""
    machine = Machine(tmp_path)
    yield machine
    machine.cabinet.close()


@pytest.fixture
def launch(tmp_path):
    """Starts the real command with a control socket."""
    started = []

    def start(*flags, **options):
        started.append(Process(tmp_path / "data", *flags, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
