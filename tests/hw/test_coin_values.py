"""The coin switches beside the first."""

from contextlib import closing

import pytest

from hw.faults import Trouble
from hw.inputs import codes
from hw.inputs.coins import STUCK
from hw.inputs.device import BOUNCE
from hw.rig import parts
from hw.rig.bench import Bench
from hw.rig.devices import FakeDevice
from hw.settings import COIN_SWITCHES, DeviceRule
from tests.helpers.wired import Line


@pytest.mark.parametrize("role", COIN_SWITCHES)
def test_a_button_may_be_any_coin_switch(role):
    bench = Bench(rules=[DeviceRule(name="gamepad", buttons={role: codes.BTN_NORTH})])
    bench.host.guarded = lambda: True
    pad = FakeDevice(parts.GAMEPAD, bench.hub)
    assert bench.hub.counts_coins
    pad.tap(codes.BTN_NORTH)
    pad.key(codes.BTN_NORTH, True)  # a bounce
    bench.pass_time(STUCK)
    assert bench.named == [role]
    assert [fault.trouble for fault in bench.faults] == [Trouble.COIN_STUCK]


def test_pulses_that_come_in_a_heap_count_beside_a_switch_that_stays_closed(bench, reactor, panel):
    with closing(Line(panel, bench.hub, reactor, bench.pass_time)) as line:
        line.send(b"HELD coin\n" + b"HELD coin coin2\nHELD coin coin4\n" * 2)
        line.send(b"HELD coin coin3\nHELD coin\n" * 3)
    assert bench.named == ["coin", *["coin2", "coin4"] * 2, *["coin3"] * 3]


def test_the_fault_lasts_until_the_last_stuck_switch_opens():
    buttons = {"coin2": codes.BTN_TRIGGER, "coin3": codes.BTN_THUMB}
    bench = Bench(rules=[DeviceRule(name="encoder", buttons=buttons)])
    encoder = FakeDevice(parts.ENCODER, bench.hub)
    for code in buttons.values():
        encoder.key(code, True)
    bench.pass_time(STUCK)
    over = []
    for code in buttons.values():
        encoder.key(code, False)
        bench.pass_time(BOUNCE)
        over.append(bench.faults[-1].over)
    assert over == [False, True]
