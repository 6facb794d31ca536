"""The rig as a pytest plugin: `pytest_plugins = ["hw.rig.fixtures"]`."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from hw.inputs.description import Description
from hw.reactor import Reactor
from hw.rig.bench import Bench
from hw.rig.devices import UinputDevice
from hw.rig.gpio import ScriptedGpio

if TYPE_CHECKING:  # Windows has no pseudo-terminals
    from hw.rig.panels import ScriptedFirmata, ScriptedPanel


def pytest_addoption(parser: pytest.Parser) -> None:
    purpose = "check the real part at this serial port or /dev/input node, prompting the person"
    parser.addoption("--hil", metavar="PATH", help=purpose)
    parser.addoption("--hil-config", metavar="FILE", help="the operator's file for that part")


@pytest.fixture
def bench() -> Bench:
    return Bench()


@pytest.fixture
def reactor() -> Iterator[Reactor]:
    with closing(Reactor()) as opened:
        yield opened


@pytest.fixture
def panel(tmp_path: Path) -> Iterator["ScriptedPanel"]:
    scripted = pytest.importorskip("hw.rig.panels").ScriptedPanel(tmp_path / "panel")
    yield scripted
    scripted.unplug()


@pytest.fixture
def firmata(tmp_path: Path) -> Iterator["ScriptedFirmata"]:
    scripted = pytest.importorskip("hw.rig.panels").ScriptedFirmata(tmp_path / "firmata")
    yield scripted
    scripted.unplug()


@pytest.fixture
def gpio(bench: Bench) -> ScriptedGpio:
    return ScriptedGpio(lambda: bench.time)


@pytest.fixture
def uinput() -> Iterator[Callable[[Description], UinputDevice]]:
    """Provide a function that plugs a virtual device into the kernel until the test ends."""
    if not os.access("/dev/uinput", os.W_OK):
        pytest.skip("needs a writable /dev/uinput")
    with ExitStack() as stack:

        def plug(description: Description) -> UinputDevice:
            device = UinputDevice(description)
            stack.callback(device.unplug)
            return device

        yield plug
