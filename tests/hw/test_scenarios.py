"""One set of scenarios, for every kind of device. `-k uinput` runs those that need the kernel."""

import subprocess
from contextlib import closing

import pytest

from hw.inputs import codes
from hw.rig import parts
from tests.helpers.records import SOME_WINS, variant_name, win_of
from tests.helpers.wired import (
    EVDEV_HANDS,
    PINS,
    Finger,
    FirmataHand,
    GpioHand,
    KeyboardHand,
    PanelHand,
    pump,
)

KINDS = ["panel", "firmata", "gpio", *EVDEV_HANDS, *(f"uinput-{name}" for name in EVDEV_HANDS)]


def through_the_kernel(wired, device):
    """The real reader and udev's real notices, but only for this device."""
    from hw.inputs.nodes import Nodes

    class Ours(Nodes):
        def add(self, path, *more):
            if path == device.path:
                super().add(path, *more)

    def then_until(action, attached):
        def both(*arguments):
            action(*arguments)
            pump(wired.reactor, lambda: len(wired.hub.attached) == attached)

        return both

    # Root can open a node that udev has yet to describe, and it would be opened anew in mid-game.
    subprocess.run(["udevadm", "settle"], check=True)
    then_until(wired.stack.enter_context(closing(Ours(wired.hub, wired.reactor, True))).watch, 1)()
    device.send, device.plug = then_until(device.send, 1), then_until(device.plug, 1)
    device.unplug = then_until(device.unplug, 0)
    return device


@pytest.fixture(params=KINDS)
def player(request, wired):
    kind = request.param
    if kind == "panel":
        wired.hand = PanelHand(wired, wired.line(request.getfixturevalue("panel")))
    elif kind == "firmata":
        line = wired.line(request.getfixturevalue("firmata"), protocol="firmata", pins=PINS)
        line.greet()
        wired.hand = FirmataHand(wired, line)
    elif kind == "gpio":
        wired.wire_gpio()
        wired.hand = GpioHand(wired, wired.gpio)
    elif kind in EVDEV_HANDS:
        hand, part = EVDEV_HANDS[kind]
        wired.hand = hand(wired, wired.plug(part))
    else:
        hand, part = EVDEV_HANDS[kind.removeprefix("uinput-")]
        wired.hand = hand(wired, through_the_kernel(wired, request.getfixturevalue("uinput")(part)))
    return wired


def test_a_game_is_won(player):
    record = win_of("towers")
    player.begin(record)
    player.win(record)


def test_unplugging_in_mid_drag_puts_the_card_back_and_plugging_in_again_works(player):
    record = win_of("towers")
    player.begin(record)
    source, target = map(player.middle, record["moves"][0].split()[:2])
    player.point(source, "left")
    player.point(target, "left")
    assert player.app.ui.mouse.press.moved
    player.hand.unplug()
    assert player.settle()["record"]["moves"] == []
    assert not player.app.ui.mouse.press
    assert not player.hub.devices()
    player.hand.plug()
    player.drag(source, target)
    assert player.moves[:1] == record["moves"][:1]


@pytest.mark.parametrize("record", SOME_WINS, ids=variant_name)
def test_each_kind_of_game_is_won_by_serial_panel_alone(wired, panel, record):
    wired.hand = PanelHand(wired, wired.line(panel))
    wired.begin(record)
    wired.win(record)


@pytest.mark.parametrize("record", SOME_WINS, ids=variant_name)
def test_each_kind_of_game_is_won_by_touch_alone(wired, record):
    wired.hand = Finger(wired, wired.plug(parts.TOUCHSCREEN))
    wired.begin(record)
    wired.win(record)


class RemoteHand(KeyboardHand):
    def nudge(self, way):
        assert not self.down, "a remote sends one key at a time"
        super().nudge(way)

    def press(self):
        self.device.key(codes.KEY_OK, self.down)


@pytest.mark.parametrize("record", SOME_WINS, ids=variant_name)
def test_each_kind_of_game_is_won_by_a_remote_which_cannot_drag(wired, record):
    def two_clicks(source, target):
        made = len(wired.moves)
        wired.click(source)
        if len(wired.moves) == made:
            wired.click(target)

    wired.hand, wired.drag = RemoteHand(wired, wired.plug(parts.REMOTE)), two_clicks
    wired.begin(record)
    wired.win(record)
