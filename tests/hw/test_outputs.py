"""Lamps and the coin counter on serial panels."""

from contextlib import closing
from itertools import groupby

import pytest

from hw.outputs.bank import Outputs
from kiosk.rig.gestures import until
from tests.helpers.wired import PINS, Line, pump


@pytest.fixture
def outputs(bench):
    return Outputs(bench.hub.timers)


@pytest.fixture
def line(bench, reactor, panel, outputs):
    with closing(Line(panel, bench.hub, reactor, bench.pass_time, outputs, lamps=True)) as line:
        yield line


def heard(panel, outputs):
    """The lines up to now. A terminal passes them on a moment later, so a marker is awaited."""
    before, lines = outputs.lamps, []
    outputs.light({"win"})
    until(lambda: lines.extend(panel.lit()) or any("win" in each for each in lines))
    outputs.light(before)
    return lines[: next(n for n, each in enumerate(lines) if "win" in each)]


def steps(lines):
    return sum(lit for lit, _ in groupby("meter" in each for each in lines))


def test_lit_goes_out_on_every_change_and_twice_a_second(bench, panel, outputs, line):
    outputs.light({"start", "coin"})
    outputs.light({"coin", "start"})
    bench.pass_time(1)
    assert heard(panel, outputs) == [set(), *[{"start", "coin"}] * 3]


def test_a_panel_without_lamps_is_sent_nothing(bench, reactor, panel, outputs):
    with closing(Line(panel, bench.hub, reactor, bench.pass_time, outputs)):
        assert not outputs.configured


def test_quick_coins_are_steps_of_their_own(bench, panel, outputs, line):
    line.held()
    for _ in range(7):
        outputs.count_coin()
    bench.pass_time(2)
    assert steps(heard(panel, outputs)) == 7


def test_steps_wait_for_a_panel_that_is_away_or_still_starting(bench, panel, outputs, line):
    line.unplug()
    outputs.count_coin()
    outputs.count_coin()
    line.plug()
    bench.pass_time(1)
    assert not steps(heard(panel, outputs))
    line.held()
    bench.pass_time(2)
    assert steps(heard(panel, outputs)) == 2


def test_a_panel_that_does_not_read_stalls_nothing_and_gets_whole_lines(
    bench, panel, outputs, line
):
    both = {"start", "primary", "secondary"}, {"undo", "hint"}
    for turn in range(20000):
        outputs.light(both[turn % 2])
    outputs.light({"coin"})
    lines = []
    until(lambda: bench.pass_time(0.5) or lines.extend(panel.lit()) or {"coin"} in lines)
    assert len(lines) < 20000
    assert all(each in (set(), {"coin"}, *both) for each in lines)


def test_firmata_lights_its_pins_and_again_after_a_reset(bench, reactor, firmata, outputs):
    settings = {"protocol": "firmata", "pins": PINS, "lamp_pins": {"start": 10, "coin": 11}}
    with closing(Line(firmata, bench.hub, reactor, bench.pass_time, outputs, **settings)) as line:
        outputs.light({"coin", "win"})
        for _ in range(2):
            line.greet()
            bench.pass_time(0.5)
            pump(reactor, lambda: firmata.serve() or firmata.lit == {11})
        outputs.close()
        until(lambda: firmata.serve() or not firmata.lit)
