"""The rig still has all that docs/rig.md named in release a804c44."""

from importlib import import_module

import pytest

from hw.inputs import codes
from hw.inputs.recording import read_recording
from hw.rig import parts
from hw.rig.bench import Bench
from hw.rig.devices import FakeDevice
from hw.rig.panels import ScriptedFirmata, ScriptedPanel
from kiosk.rig.gestures import until
from tests.compat.support import FROZEN, frozen

DEVICE = "key tap axis move touch touch_raw lift send unplug plug"
METHODS = {
    "bench.Bench": "pass_time play",
    "devices.FakeDevice": DEVICE,
    "devices.UinputDevice": DEVICE,
    "panels.ScriptedPanel": "held tap move send unplug plug",
    "panels.ScriptedFirmata": "boot serve closed unplug plug",
}
TOUCHSCREENS = "RESISTIVE", "TYPE_A", "TOUCHSCREEN"
OTHER_PARTS = (
    "MOUSE",
    "TRACKBALL",
    "SPINNER",
    "TABLET",
    "TOUCHPAD",
    "GAMEPAD",
    "ENCODER",
    "KEYBOARD",
)


def test_the_example_runs():
    exec(frozen("rig-example.txt"), {})


@pytest.mark.parametrize("name", METHODS)
def test_a_class_has_its_methods(name):
    module, kind = name.split(".")
    found = getattr(import_module(f"hw.rig.{module}"), kind)
    assert [each for each in METHODS[name].split() if not callable(getattr(found, each, 0))] == []


def test_the_fixtures_give_their_classes(bench, panel, firmata):
    assert isinstance(bench, Bench)
    assert isinstance(panel, ScriptedPanel)
    assert isinstance(firmata, ScriptedFirmata)
    assert panel.path.is_char_device()
    assert firmata.path.is_char_device()


def test_the_plugin_has_its_fixture_and_flags_for_real_parts(pytestconfig):
    assert hasattr(import_module("hw.rig.fixtures"), "uinput")
    assert vars(pytestconfig.option).keys() >= {"hil", "hil_config"}


@pytest.mark.parametrize("name", [*TOUCHSCREENS, *OTHER_PARTS])
def test_a_part_can_be_plugged_in(bench, name):
    device = FakeDevice(getattr(parts, name), bench.hub)
    device.unplug()
    device.plug()
    assert bench.faults == []


@pytest.mark.parametrize("name", TOUCHSCREENS)
def test_a_touch_is_a_click(bench, name):
    screen = FakeDevice(getattr(parts, name), bench.hub)
    screen.touch(200, 100)
    bench.pass_time(0.1)
    screen.lift()
    bench.pass_time(0.5)
    assert bench.presses == bench.releases == [("left", 200, 100)]


def test_a_bench_plays_a_recording_and_hears_named_buttons(bench):
    bench.play(read_recording([FROZEN / "mouse.evemu"]))
    assert [button for button, _, _ in bench.releases] == ["left", "right"]
    assert bench.events
    FakeDevice(parts.GAMEPAD, bench.hub).tap(codes.BTN_START)
    assert bench.named == ["start"]


def test_a_plain_file_stands_in_for_the_framebuffer(launch, tmp_path):
    screen = tmp_path / "screen.raw"
    screen.write_bytes(bytes(3200 * 480))
    (tmp_path / "cabinet.toml").write_text("""
        [display]
        backend = "framebuffer"
        device = "screen.raw"
        layout = [800, 480, 32, 3200]
        [input]
        devices = "none"
    """)
    launch("--config", "cabinet.toml", cwd=tmp_path)
    until(lambda: len({*screen.read_bytes()}) > 2)
