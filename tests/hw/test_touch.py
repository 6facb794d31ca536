import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect

from hw.inputs import codes as c
from hw.inputs.description import Axis
from hw.inputs.event_decoder import EventDecoder
from hw.rig import parts
from hw.rig.bench import Bench
from hw.rig.devices import FakeDevice
from hw.settings import DeviceRule, InputSettings, Picture
from hw.viewport import Viewport

MULTI = pytest.mark.parametrize("part", [parts.TOUCHSCREEN, parts.TYPE_A], ids=["B", "A"])
CARD = Rect(100, 100, 55, 73)


def sample(device, x, y, pressure):
    axes = zip((c.ABS_X, c.ABS_Y, c.ABS_PRESSURE), (x, y, pressure), strict=True)
    device.send((c.EV_KEY, c.BTN_TOUCH, 1), *((c.EV_ABS, *each) for each in axes))


def places(bench):
    return {event[:2] for event in bench.events}


@pytest.mark.parametrize("after", [[(153, 214, 261)], []], ids=["in a press", "as it lifts"])
def test_a_resistive_spike_is_dropped(bench, after):
    device = FakeDevice(parts.RESISTIVE, bench.hub)
    for each in (158, 194, 258), (591, 297, 112), *after:
        sample(device, *each)
    device.key(c.BTN_TOUCH, False)
    assert places(bench) == {(24, 16)}
    assert bench.releases == [("left", 24, 16)]


def test_a_quick_resistive_drag_ends_where_the_finger_lifted(bench):
    device = FakeDevice(parts.RESISTIVE, bench.hub)
    device.touch(50, 50)
    device.touch(400, 200)
    device.lift()
    assert bench.releases == [("left", 400, 200)]


@pytest.mark.parametrize("part", [parts.TOUCHSCREEN, parts.TYPE_A, parts.RESISTIVE])
def test_a_sample_far_outside_its_axis_is_ignored(bench, part):
    short = dict.fromkeys({c.ABS_Y, c.ABS_MT_Y} & part.axes.keys(), Axis(0, 479))
    device = FakeDevice(part._replace(axes=part.axes | short), bench.hub)
    device.touch_raw(2048, 240)
    device.touch_raw(2048, -2849)
    device.touch_raw(2049, -2849)
    device.lift()
    assert places(bench) == {(320, 175)}
    assert len(bench.presses) == len(bench.releases) == 1


def test_down_and_up_in_one_report_is_a_whole_click(bench):
    at = [(c.EV_ABS, code, 2048) for code in (c.ABS_X, c.ABS_Y, c.ABS_MT_X, c.ABS_MT_Y)]
    down, up = ((c.EV_KEY, c.BTN_TOUCH, value) for value in (1, 0))
    begin, end = ((c.EV_ABS, c.ABS_MT_TRACKING_ID, value) for value in (7, -1))
    FakeDevice(parts.RESISTIVE, bench.hub).send(*at, down, up)
    FakeDevice(parts.TOUCHSCREEN, bench.hub).send(begin, *at, down, end, up)
    FakeDevice(parts.MOUSE, bench.hub).send((c.EV_KEY, c.BTN_LEFT, 1), (c.EV_KEY, c.BTN_LEFT, 0))
    assert bench.presses == bench.releases == [("left", 320, 175)] * 3


def test_each_axis_is_scaled_by_its_own_range(bench):
    bench.host.viewport = lambda: Viewport((1024, 600), Picture("fill"))
    axes = {c.ABS_X: Axis(0, 65535), c.ABS_Y: Axis(1000, 3000)}
    FakeDevice(parts.RESISTIVE._replace(axes=axes), bench.hub).touch_raw(49152, 1500)
    assert bench.presses == [("left", 480, 87)]


@MULTI
def test_a_second_finger_neither_moves_the_card_nor_takes_it_over(bench, part):
    device = FakeDevice(part, bench.hub)
    device.touch(100, 100, finger=1)
    device.touch(130, 100, finger=1)
    device.touch(500, 300, finger=0)
    device.touch(140, 100, finger=1)
    device.lift(finger=1)
    device.touch(510, 300, finger=0)
    device.lift(finger=0)
    assert places(bench) == {(100, 100), (130, 100), (140, 100)}
    assert bench.releases == [("left", 140, 100)]
    device.touch(20, 20)
    assert len(bench.presses) == 2


def test_jitter_is_no_drag_and_the_arrow_is_hidden(bench):
    device = FakeDevice(parts.TOUCHSCREEN, bench.hub)
    for at in (200, 200), (205, 196), (194, 206), (203, 200):
        device.touch(*at)
    device.lift()
    assert places(bench) == {(200, 200)}
    assert bench.pointer.hidden


@pytest.mark.parametrize(("x", "hits"), [(90, True), (80, False)])
def test_a_near_miss_snaps_to_the_nearest_target(bench, x, hits):
    bench.host.targets = lambda: [Rect(98, 131, 40, 40), CARD]
    FakeDevice(parts.TOUCHSCREEN, bench.hub).touch(x, 120)
    assert CARD.collidepoint(bench.pointer[:2]) == hits


@pytest.mark.parametrize(
    ("at", "wander", "seconds", "enabled", "button"),
    [
        ((300, 300), 5, 1.0, True, "right"),
        ((300, 300), 5, 0.9, True, "left"),
        ((300, 300), 8, 2.0, True, "left"),
        ((300, 300), 0, 2.0, False, "left"),
        (CARD.center, 0, 2.0, True, "left"),
    ],
)
def test_the_long_press(at, wander, seconds, enabled, button):
    bench = Bench(InputSettings(long_press=enabled))
    bench.host.targets = lambda: [CARD]
    device = FakeDevice(parts.TOUCHSCREEN, bench.hub)
    device.touch(*at)
    device.touch(at[0] + wander, at[1])
    bench.pass_time(seconds)
    device.lift()
    assert bench.releases == [(button, *at)]


def test_libinputs_matrix_is_honoured_unless_the_operator_gives_one():
    turned = parts.TOUCHSCREEN._replace(matrix=(-1, 0, 1, 0, -1, 1))
    mirror = DeviceRule("touchscreen", matrix=(-1, 0, 1, 0, 1, 0))
    for rules, expected in ([], (539, 299)), ([mirror], (539, 50)):
        bench = Bench(rules=rules)
        FakeDevice(turned, bench.hub).touch(100, 50)
        assert bench.pointer[:2] == expected


def test_a_touchpad_moves_the_pointer_as_a_mouse_does(bench):
    device = FakeDevice(parts.TOUCHPAD, bench.hub)
    device.touch(10, 10)
    device.touch(60, 10)
    device.lift()
    assert bench.pointer.x == pytest.approx(370, abs=1)
    assert not bench.presses


def test_after_lost_events_the_state_is_asked_for_and_a_press_that_ended_is_cancelled(bench):
    device = bench.hub.attach(bench.hub.profile(parts.MOUSE))
    decoder = EventDecoder(parts.MOUSE, "mouse", "us")
    report = c.EV_SYN, c.SYN_REPORT, 0
    dropped = [(c.EV_SYN, c.SYN_DROPPED, 0), (c.EV_REL, c.REL_X, 99), report]
    for event in (c.EV_KEY, c.BTN_LEFT, 1), report, *dropped:
        for reading in decoder.feed(*event):
            device.update(reading)
    assert decoder.out_of_step
    device.update(*decoder.resync(set(), {}))
    assert bench.events[-1].cancel
    assert places(bench) == {(320, 175)}
    assert not bench.releases


CODES = st.sampled_from([0, 1, 2, 3, 0x10, 0x2F, 0x35, 0x36, 0x39, c.BTN_TOUCH, c.BTN_LEFT, 0x130])
VALUES = st.sampled_from([-1, 0, 1, 2, 900, 4000, 2**31 - 1])


@pytest.mark.parametrize("name", [name for name in dir(parts) if name[0] != "_" and name.isupper()])
@given(st.lists(st.lists(st.tuples(st.integers(0, 3), CODES, VALUES), max_size=6), min_size=10))
def test_any_events_leave_the_pointer_on_the_screen_and_nothing_held_after_unplugging(
    name, reports
):
    bench = Bench()
    device = FakeDevice(getattr(parts, name), bench.hub)
    for report in reports:
        device.send(*report)
        bench.pass_time(0.3)
    clicks = bench.releases
    device.unplug()
    bench.pass_time(60)
    assert all(0 <= x < 640 and 0 <= y < 350 for _, x, y in bench.presses)
    assert not bench.pointer.buttons
    assert bench.releases == clicks


def test_the_tap_that_ends_the_demonstration_presses_no_button(wired):
    wired.configure("[cabinet]\nattract_after = 5")
    wired.click("start")
    play = wired.middle("play")
    wired.wait(lambda state: state["screen"] == "attract")
    device = wired.plug(parts.TOUCHSCREEN)
    device.touch(*play)
    wired.pass_time(0.1)
    device.lift()
    assert wired.screen in ("title", "menu")
