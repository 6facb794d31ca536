"""Switches and lamps on GPIO, against the rig's chip. tests/vm has a real kernel's."""

import pytest

from hw.faults import Trouble
from hw.inputs.gpio import RETRY, Gpio
from hw.outputs.bank import Outputs
from hw.settings import GpioSettings

WIRING = GpioSettings(
    pins={"primary": 24, "coin": 4, "coin2": 5}, lamp_pins={"coin": 6, "meter": 7}
)


@pytest.fixture
def outputs(bench, reactor, gpio):
    outputs = Outputs(bench.hub.timers)
    part = Gpio(WIRING, bench.hub, reactor, outputs, gpio.request)
    yield outputs
    part.close()


def test_pulses_that_waited_through_a_stall_are_counted_by_the_kernels_times(
    bench, reactor, gpio, outputs
):
    for pins in [4], [], [4], [], [5], [], [4], []:
        gpio.closed(*pins)
        bench.time += 0.02
    reactor.wait(0)
    assert bench.named == ["coin", "coin", "coin2", "coin"]


def test_the_switch_test_sees_its_pins(bench, reactor, gpio, outputs):
    gpio.closed(24)
    reactor.wait(0)
    (view,) = bench.hub.devices()
    assert (view.kind, [each[:2] for each in view.held]) == ("gpio", [("pin 24", "primary")])


def test_a_chip_that_goes_away_is_reported_and_gets_its_lamps_and_steps_when_it_is_back(
    bench, reactor, gpio, outputs
):
    gpio.unplug()
    reactor.wait(0)
    outputs.light({"coin"})
    outputs.count_coin()
    bench.pass_time(3 * RETRY)
    assert [(each.trouble, each.over) for each in bench.faults] == [(Trouble.CANNOT_OPEN, False)]
    gpio.plug()
    bench.pass_time(RETRY)
    assert (gpio.lit, bench.faults[-1].over) == ({6, 7}, True)
    bench.pass_time(1)
    assert gpio.lit == {6}


def test_closing_puts_the_lockout_out(bench, gpio, outputs):
    outputs.light({"coin"})
    assert gpio.lit == {6}
    outputs.close()
    assert not gpio.lit


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (GpioSettings("/nowhere", pins={"up": 1}), "No such file"),
        (GpioSettings("nameless", pins={"up": 1}), "there is no chip nameless"),
        (GpioSettings(pins={"up": 1}, lamp_pins={"win": 1}), "pin 1 is named twice"),
    ],
)
def test_a_chip_that_cannot_be_had_is_a_fault_with_its_cause(bench, reactor, settings, words):
    Gpio(settings, bench.hub, reactor)
    bench.pass_time(60)
    (fault,) = bench.faults
    assert words in fault.detail
