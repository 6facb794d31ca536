"""Mice, sticks, keyboards, encoders, spinners, scanning and coins."""

import pytest
from pygame import Rect

from hw.events import Named, Typed
from hw.faults import Fault, Trouble
from hw.inputs import codes as c
from hw.inputs.coins import WAKING
from hw.inputs.description import Axis, Description
from hw.inputs.hub import Held
from hw.inputs.reading import Reading, key
from hw.rig import parts
from hw.rig.bench import Bench
from hw.rig.devices import FakeDevice
from hw.settings import DeviceRule, InputSettings

ROW = [Rect(60 * n, 0, 50, 50) for n in range(10)]
KEY_Y, KEY_P, KEY_Z, KEY_SEMICOLON = 21, 25, 44, 39


def on_a_row(rules=(), **settings):
    bench = Bench(InputSettings(**settings), rules)
    bench.host.stops = lambda: ROW
    bench.hub.mice.move(*ROW[0].center)
    return bench


def stop(bench):
    return [rect.center for rect in ROW].index(bench.pointer[:2])


def typed(bench):
    return "".join(event.character for event in bench.events if isinstance(event, Typed))


@pytest.mark.parametrize(
    ("description", "kind"),
    [
        (Description("eGalax", {c.BTN_LEFT}, axes=parts.TABLET.axes), "touch"),
        (Description("accelerometer", axes=parts.TABLET.axes), "ignore"),
        (Description("Power Button", {c.KEY_POWER}), "ignore"),
        (Description("button@11", {c.KEY_ENTER}), "buttons"),
        (parts.TRACKBALL, "mouse"),
        (parts.SPINNER, "spinner"),
        (parts.ENCODER, "pad"),
        (parts.KEYBOARD, "keyboard"),
    ],
)
def test_a_device_is_known_by_what_it_has(description, kind):
    assert description.kind == kind


def test_motion_on_one_device_and_buttons_on_another_are_one_pointer(bench):
    ball, encoder = FakeDevice(parts.TRACKBALL, bench.hub), FakeDevice(parts.ENCODER, bench.hub)
    encoder.key(c.BTN_TRIGGER, True)
    ball.move(30, -5)
    encoder.key(c.BTN_TRIGGER, False)
    assert (bench.presses, bench.releases) == ([("left", 320, 175)], [("left", 350, 170)])


def test_a_slow_mouse_loses_no_motion():
    bench = Bench(InputSettings(speed=0.25))
    mouse = FakeDevice(parts.MOUSE, bench.hub)
    for _ in range(40):
        mouse.move(1, -1)
    assert bench.pointer[:2] == (330, 165)


def test_a_held_stick_repeats_until_it_is_let_go():
    bench = on_a_row()
    pad = FakeDevice(parts.ENCODER, bench.hub)
    pad.axis(c.ABS_X, 255)
    bench.pass_time(0.39)
    assert stop(bench) == 1
    bench.pass_time(0.35)
    assert stop(bench) == 4
    pad.axis(c.ABS_X, 127)
    bench.pass_time(5)
    assert stop(bench) == 4


def test_a_jammed_stick_comes_to_rest(bench):
    FakeDevice(parts.ENCODER, bench.hub).axis(c.ABS_X, 255)
    bench.pass_time(60)
    assert bench.hub.timers.due == float("inf")


def test_a_stick_that_trembles_at_its_threshold_steps_once():
    bench = on_a_row()
    pad = FakeDevice(parts.GAMEPAD, bench.hub)
    for value in 150, 195, 188, 196, 187, 197:
        pad.axis(c.ABS_X, value)
    assert stop(bench) == 1


def test_a_trigger_at_rest_is_not_held(bench):
    pad = FakeDevice(parts.GAMEPAD._replace(axes={2: Axis(0, 255)}), bench.hub)
    pad.axis(2, 255)
    assert [*pad.device.held] == ["axis 2+"]
    pad.axis(2, 0)
    assert not pad.device.held


def test_hot_keys(bench):
    keyboard, control = FakeDevice(parts.KEYBOARD, bench.hub), c.KEY_LEFTCTRL
    for keys in [c.KEY_F1], [c.KEY_F2], [c.KEY_F3], [c.KEY_UNDO], [control, c.KEY_UNDO]:
        keyboard.tap(*keys)
    for letter in KEY_Z, KEY_Y, KEY_P, c.KEY_A:
        keyboard.tap(control, letter)
    names = "help", "new", "exit", "undo", "redo", "undo", "redo", "pause"
    assert bench.events == [*map(Named, names)]


@pytest.mark.parametrize(
    ("keymap", "text", "hot"), [("us", "z:5\bA5", "undo"), ("de", "yÖ5\bA5", "redo")]
)
def test_typing_follows_the_key_map(keymap, text, hot):
    bench = Bench(InputSettings(keymap=keymap))
    keyboard = FakeDevice(parts.KEYBOARD, bench.hub)
    keyboard.tap(KEY_Z)
    keyboard.tap(c.KEY_LEFTSHIFT, KEY_SEMICOLON)
    for code in c.KEY_5, c.KEY_BACKSPACE, c.KEY_CAPSLOCK, c.KEY_A, c.KEY_5:
        keyboard.tap(code)
    keyboard.tap(c.KEY_LEFTCTRL, KEY_Z)
    assert (typed(bench), bench.named) == (text, [hot])


@pytest.mark.parametrize(
    ("takes_text", "text", "clicks"),
    [(True, " \n", ["right"]), (False, "", ["left", "left", "right"])],
)
def test_space_and_enter_click_unless_text_is_wanted(bench, takes_text, text, clicks):
    bench.host.takes_text = lambda: takes_text
    keyboard = FakeDevice(parts.KEYBOARD, bench.hub)
    for code in c.KEY_SPACE, c.KEY_ENTER, c.KEY_ESC:
        keyboard.tap(code)
    assert (typed(bench), [button for button, *_ in bench.releases]) == (text, clicks)


def test_mames_keys_count_only_on_an_encoder_and_two_of_a_kind_are_told_apart_by_port():
    bench = Bench(rules=[DeviceRule("KEYBOARD", "usb-1.2", kind="encoder")])
    for port in "usb-1.2/input0", "usb-1.3/input0":
        device = FakeDevice(parts.KEYBOARD._replace(port=port), bench.hub)
        for code in c.KEY_5, c.KEY_1, c.KEY_9, c.KEY_LEFTCTRL, c.KEY_F3:
            device.tap(code)
    assert bench.named == ["coin", "start", "service", "exit"]
    assert (typed(bench), len(bench.releases)) == ("519", 1)


def test_the_operator_gives_a_gpio_key_its_meaning():
    bench = Bench(rules=[DeviceRule("button@", buttons={"service": 200})])
    FakeDevice(Description("button@11", {200}), bench.hub).tap(200)
    assert bench.named == ["service"]


def test_a_spinner_steps_in_order_both_ways():
    bench = on_a_row(spinner_counts=10)
    spinner = FakeDevice(parts.SPINNER, bench.hub)
    for counts, expected in (6, 0), (6, 1), (19, 3), (-42, 9):
        spinner.send((c.EV_REL, c.REL_DIAL, counts))
        assert stop(bench) == expected


def test_with_two_buttons_one_steps_and_the_other_selects():
    bench = on_a_row()
    buttons = FakeDevice(Description("two", {c.BTN_0, c.BTN_1}), bench.hub)
    for code in c.BTN_1, c.BTN_1, c.BTN_0:
        buttons.tap(code)
    assert bench.releases == [("left", *ROW[2].center)]


def test_with_one_button_it_steps_by_itself_waits_while_held_and_rests_unwatched():
    bench = on_a_row(scan_seconds=1)
    button = FakeDevice(Description("one", {c.KEY_ENTER}), bench.hub)
    button.tap(c.KEY_ENTER)
    bench.pass_time(3.5)
    button.key(c.KEY_ENTER, True)
    bench.pass_time(2.5)
    button.key(c.KEY_ENTER, False)
    assert bench.presses == bench.releases == [("left", *ROW[3].center)]
    bench.pass_time(60)
    assert bench.hub.timers.due == float("inf")


def test_scanning_gives_way_to_a_device_that_points():
    bench = on_a_row()
    FakeDevice(Description("two", {c.BTN_0, c.BTN_1}), bench.hub)
    ball = FakeDevice(parts.TRACKBALL, bench.hub)
    assert bench.hub.scanning == "off"
    ball.unplug()
    assert bench.hub.scanning == "two"


def test_one_button_plays_a_move_from_the_title(wired):
    button = wired.plug(Description("one", {c.BTN_0}))

    def choose(name):
        for _ in range(100):
            if wired.at == wired.middle(name):
                break
            wired.pass_time(1.5)
        button.tap(c.BTN_0)

    choose("start")
    choose("games")
    choose("klondike")
    choose("play")
    choose("stock")
    assert wired.moves == ["turn"]


def closures(device, code, wait, *milliseconds):
    """Closed for the first of these, open for the second, and so on."""
    for number, time in enumerate(milliseconds):
        device.key(code, number % 2 == 0)
        wait(time / 1000)


@pytest.mark.parametrize(
    ("times", "coins"), [([20, 20] * 5, 5), ([1, 1, 2, 3, 50, 2, 1, 100], 1), ([100, 100] * 2, 2)]
)
def test_each_closure_is_one_coin_however_it_bounces(bench, times, coins):
    closures(FakeDevice(parts.GAMEPAD, bench.hub), c.BTN_SELECT, bench.pass_time, *times)
    assert bench.named == ["coin"] * coins


def test_pulses_that_waited_through_a_slow_frame_are_counted_by_their_own_times(bench):
    device, coin = FakeDevice(parts.GAMEPAD, bench.hub).device, frozenset([key(c.BTN_SELECT)])
    for number, at in enumerate([0, 0.02, 0.04, 0.041, 0.042, 0.06, 0.08]):
        device.update(Reading() if number % 2 else Reading(coin), at)
    assert bench.named == ["coin"] * 3


def test_a_stuck_coin_switch_counts_once_and_is_reported_once(bench):
    pad = FakeDevice(parts.GAMEPAD, bench.hub)
    closures(pad, c.BTN_SELECT, bench.pass_time, 3000, 2, 60_000)
    stuck = Fault(Trouble.COIN_STUCK, "Rig gamepad")
    assert (bench.named, bench.faults) == (["coin"], [stuck])
    pad.key(c.BTN_SELECT, False)
    bench.pass_time(1)
    assert bench.faults == [stuck, stuck._replace(over=True)]


def test_the_switch_test_sees_what_is_held_since_when_and_the_axes(bench):
    pad = FakeDevice(parts.GAMEPAD, bench.hub)
    bench.pass_time(7)
    pad.key(c.BTN_START, True)
    pad.axis(c.ABS_Y, 102)
    (view,) = bench.hub.devices()
    assert (view.name, view.kind, view.axes[c.ABS_Y]) == ("Rig gamepad", "pad", 0.4)
    assert view.axes.keys() == parts.GAMEPAD.axes.keys()
    assert view.held == [Held("key 315", "start", 7)]


def test_the_switch_test_sees_a_trackball_turn(bench):
    FakeDevice(parts.TRACKBALL, bench.hub).move(50, -50)
    assert bench.hub.devices()[0].axes == {c.ABS_X: 0.75, c.ABS_Y: 0.25}


def test_a_coin_switch_that_was_mended_while_the_power_was_off_counts(wired):
    wired.plug(parts.GAMEPAD).key(c.BTN_SELECT, True)
    wired.pass_time(6)
    wired.restart()
    pad = wired.plug(parts.GAMEPAD)
    wired.pass_time(WAKING)
    pad.tap(c.BTN_SELECT)
    assert wired.export()["audits"]["lifetime"]["coins"] == 2


@pytest.mark.parametrize(
    ("part", "code"),
    [(parts.ENCODER, c.BTN_BASE6 - 1), (parts.KEYBOARD, c.KEY_A), (parts.KEYBOARD, c.KEY_UP)],
)
def test_a_button_with_no_job_ends_attract_mode_and_the_dark(wired, part, code):
    wired.configure("[cabinet]\nattract_after = 5\ndark_after = 5")
    device = wired.plug(part)
    for _ in range(2):
        wired.pass_time(6)
    assert set(wired.pixels()) == {0}
    device.tap(code)
    assert wired.screen == "menu"


@pytest.mark.parametrize(("seconds", "screen"), [(4, "menu"), (5, "pin")])
def test_a_stick_asks_for_the_pin_by_a_long_hold(wired, seconds, screen):
    wired.configure('[cabinet]\npublic = true\n[service]\npin = "2580"')
    pad = wired.plug(parts.GAMEPAD)
    pad.key(c.BTN_SOUTH, True)
    wired.pass_time(seconds)
    pad.key(c.BTN_SOUTH, False)
    assert wired.screen == screen


def test_a_jammed_button_is_given_up_so_that_other_devices_can_click():
    bench = Bench()
    jammed, other = (FakeDevice(parts.MOUSE, bench.hub) for _ in range(2))
    jammed.key(c.BTN_LEFT, True)
    bench.pass_time(60)
    other.tap(c.BTN_LEFT)
    jammed.key(c.BTN_LEFT, False)
    assert (len(bench.presses), len(bench.releases)) == (2, 1)
