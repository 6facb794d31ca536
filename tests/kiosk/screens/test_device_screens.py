"""Calibration and button mapping."""

import pytest

from hw.inputs import codes as c
from hw.inputs.device import LONG_HOLD
from hw.rig import parts
from hw.settings import Picture
from hw.viewport import Viewport
from kiosk.screens.devices.calibration import CROSSES
from kiosk.screens.devices.device_screen import PATIENCE
from kiosk.screens.devices.mapping import ROLES, SKIP_AFTER

TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = (337, 3878), (326, 282), (3787, 3923), (3769, 280)
BUTTONS = dict(zip(ROLES, range(c.BTN_BASE6, 0, -1), strict=False))


def crooked(wired, point):
    x, y = wired.viewport.to_screen(point)
    weights = (1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y
    axes = zip(TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, strict=True)
    return [round(sum(map(float.__mul__, weights, map(float, axis)))) for axis in axes]


def tap(wired, device, *points):
    for point in points:
        device.touch_raw(*crooked(wired, wired.middle(point)))
        wired.draw()
        device.lift()
        wired.draw()


def is_true(wired, device):
    device.touch_raw(*crooked(wired, (200, 100)))
    return wired.at == pytest.approx((200, 100), abs=3)


def calibrating(wired):
    device = wired.plug(parts.RESISTIVE)
    device.touch(5, 175)
    wired.pass_time(LONG_HOLD)
    device.touch(6, 175)
    device.lift()
    return device


@pytest.mark.parametrize("picture", [Picture(), Picture("fit", 90, 5)], ids=["plain", "turned"])
def test_a_badly_wrong_screen_is_calibrated_by_itself_and_stays_so(wired, picture):
    wired.viewport = Viewport((800, 480), picture)
    device = wired.plug(parts.RESISTIVE)
    wired.key("calibration")
    tap(wired, device, *CROSSES, "keep")
    assert wired.screen == "title"
    wired.restart()
    wired.viewport = Viewport((800, 480), Picture("fill", 180))
    assert is_true(wired, wired.plug(parts.RESISTIVE))


def test_a_calibration_that_is_not_confirmed_goes_back(wired):
    device = calibrating(wired)
    tap(wired, device, *CROSSES)
    assert is_true(wired, device)
    device.lift()
    wired.pass_time(PATIENCE)
    assert wired.screen == "title"
    assert not is_true(wired, device)


@pytest.mark.parametrize("points", [[(300, 200)] * 5, [*CROSSES[:4], (100, 100)]])
def test_touches_that_disagree_begin_again(wired, points):
    device = calibrating(wired)
    tap(wired, device, *points)
    assert "keep" not in wired.targets
    tap(wired, device, *CROSSES)
    assert "keep" in wired.targets


def test_reset_forgets_a_calibration(wired):
    device = calibrating(wired)
    tap(wired, device, *CROSSES, "keep")
    wired.key("calibration")
    wired.click("reset")
    assert not is_true(wired, device)


def test_the_long_hold_opens_nothing_in_public_or_during_a_game(wired):
    wired.start("klondike")
    device = wired.plug(parts.ENCODER)
    device.key(c.BTN_BASE3 - 1, True)
    wired.pass_time(LONG_HOLD)
    assert wired.screen == "table"
    wired.configure("[cabinet]\npublic = true")
    calibrating(wired)
    assert wired.screen != "calibration"


def test_each_screen_is_offered_only_while_its_device_is_there(wired):
    def offered():
        return [button.id for button in wired.app.hardware.setup_buttons(wired.app.ui)]

    wired.plug(parts.MOUSE)
    assert offered() == []
    touch, _ = wired.plug(parts.TOUCHSCREEN), wired.plug(parts.ENCODER)
    assert offered() == ["calibration", "mapping"]
    touch.unplug()
    assert offered() == ["mapping"]


def press(wired, device, *codes):
    for code in codes:
        wired.pass_time(0.5)
        device.tap(code)


def test_an_unknown_encoder_is_taught_by_itself_and_its_twin_is_not(wired):
    first, twin = (parts.ENCODER._replace(port=port) for port in ("usb-1.2", "usb-1.3"))
    device = wired.plug(first)
    device.key(c.BTN_BASE3 - 1, True)
    wired.pass_time(LONG_HOLD)
    device.key(c.BTN_BASE3 - 1, False)
    press(wired, device, *BUTTONS.values(), BUTTONS["up"])
    assert wired.screen == "mapping"
    press(wired, device, BUTTONS["primary"])
    assert wired.screen == "title"
    wired.restart()
    wired.plug(twin).tap(BUTTONS["primary"])
    assert wired.screen == "title"
    wired.plug(first).tap(BUTTONS["primary"])
    assert wired.screen == "menu"


def test_roles_are_skipped_by_waiting_or_by_a_used_button_and_axes_can_be_taught(wired):
    device = wired.plug(parts.ENCODER)
    wired.key("mapping")
    device.axis(c.ABS_X, 255)
    device.axis(c.ABS_Y, 255)  # a brushed diagonal
    wired.pass_time(SKIP_AFTER)
    press(wired, device, *[c.BTN_TOP] * 9)
    wired.click("keep")
    assert wired.hub.calibration(parts.ENCODER.identity).buttons == {
        "axis 0+": "up",
        "key 291": "left",
    }


def test_a_mapping_that_is_not_confirmed_is_forgotten(wired):
    device = wired.plug(parts.ENCODER)
    wired.key("mapping")
    press(wired, device, *BUTTONS.values())
    wired.pass_time(PATIENCE)
    assert wired.screen == "title"
    assert wired.model.devices.calibrations() is None


def test_a_keyboard_that_is_taught_is_an_encoder_but_escape_leaves(wired):
    device = wired.plug(parts.KEYBOARD)
    wired.key("mapping")
    press(wired, device, c.KEY_ESC)
    assert wired.screen == "title"
    wired.key("mapping")
    press(wired, device, *[c.KEY_A] * 12, c.KEY_F3)
    assert wired.hub.devices()[0].kind == "encoder"
    assert wired.app.running
