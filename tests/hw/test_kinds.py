"""Devices that mislead are read for what they do."""

import pytest

from hw.inputs import codes as c
from hw.inputs.description import Axis, Description
from hw.inputs.recording import RecordingError, read_recording
from hw.rig import parts
from hw.rig.devices import FakeDevice
from tests.helpers.records import DATA

DEVICES = DATA / "devices"
SPARE = dict.fromkeys(range(0x28, 0x3F), Axis(0, 255))


@pytest.mark.parametrize(
    ("name", "clicks", "named"),
    [
        ("mouse-spare-axes", ["left", "right"], []),
        ("keyboard-spare-axes", ["left", "right"], []),
        ("encoder-many-buttons", ["left", "right"], []),
        ("tv-remote", ["left", "right"], []),
        ("mouse-touch-surface", ["left"], []),
        ("xpad-west-north", [], ["undo", "hint"]),
        ("touchpad-tap", ["left"], []),
    ],
)
def test_each_recording_gives_what_it_holds(bench, name, clicks, named):
    bench.play(read_recording([DEVICES / f"{name}.evemu"]))
    assert [each[0] for each in bench.presses] == [each[0] for each in bench.releases] == clicks
    assert bench.named == named


def test_the_fingers_on_a_mouse_move_nothing(bench):
    bench.play(read_recording([DEVICES / "mouse-touch-surface.evemu"]))
    assert {(each.x, each.y) for each in bench.events} == {(360, 195)}


def test_a_screen_that_is_unplugged_in_mid_drag_presses_nothing(bench):
    bench.play(read_recording([DEVICES / "touch-unplug.evemu"]))
    assert (len(bench.presses), bench.releases, bench.events[-1].cancel) == (1, [], True)


def test_events_may_repeat_their_description_but_not_give_another(tmp_path):
    events, description = DEVICES / "touchpad-tap.evemu", tmp_path / "pad.desc"
    description.write_text(events.read_text().partition("\nE:")[0])
    assert read_recording([description, events]) == read_recording([events])
    for files in [description, DEVICES / "tv-remote.evemu"], [events, events]:
        with pytest.raises(RecordingError, match="second device"):
            read_recording(files)


@pytest.mark.parametrize(
    ("description", "said", "kind"),
    [
        (parts.TABLET, {"touchscreen"}, "touch"),
        (parts.TOUCHSCREEN, {"touchpad"}, "touchpad"),
        (parts.TOUCHPAD._replace(relative={c.REL_X, c.REL_Y}), {"mouse"}, "mouse"),
        (parts.KEYBOARD._replace(axes=SPARE), {"key", "keyboard"}, "keyboard"),
        (parts.REMOTE, {"key", "pointingstick"}, "remote"),
        (parts.TRACKBALL, set(), "mouse"),
        (parts.ENCODER._replace(keys={*range(0x120, 0x150)}), {"tablet"}, "pad"),
    ],
)
def test_udevs_word_is_taken_where_it_has_one(description, said, kind):
    assert description._replace(udev=said).kind == kind


def joined(first, second):
    return Description(
        "both",
        first.keys | second.keys,
        first.relative | second.relative,
        {**first.axes, **second.axes},
        first.properties,
    )


@pytest.mark.parametrize("other", [parts.TOUCHPAD, parts.TOUCHSCREEN, parts.GAMEPAD, parts.MOUSE])
def test_a_keyboard_that_is_something_else_too_keeps_its_keys(bench, other):
    device = FakeDevice(joined(other, parts.KEYBOARD), bench.hub)
    device.tap(c.KEY_F1)
    device.tap(c.KEY_ENTER)
    assert (bench.named, len(bench.releases)) == (["help"], 1)


def test_an_encoder_with_a_trackball_has_both_and_is_still_guarded(bench):
    bench.host.guarded = lambda: True
    device = FakeDevice(joined(parts.ENCODER, parts.MOUSE), bench.hub)
    device.move(5, 5)
    device.tap(c.BTN_TRIGGER)
    device.tap(c.BTN_BASE6)
    assert (bench.releases, bench.named) == ([("left", 325, 180)], ["unlock"])


@pytest.mark.parametrize(
    ("model", "west", "north"),
    [
        ("045e:028e", c.BTN_NORTH, c.BTN_WEST),
        ("046d:c21d", c.BTN_NORTH, c.BTN_WEST),
        ("054c:09cc", c.BTN_WEST, c.BTN_NORTH),
        ("057e:2009", c.BTN_WEST, c.BTN_NORTH),
    ],
)
def test_west_is_undo_and_north_is_hint(bench, model, west, north):
    pad = FakeDevice(parts.GAMEPAD._replace(model=model), bench.hub)
    pad.tap(west)
    pad.tap(north)
    assert bench.named == ["undo", "hint"]


@pytest.mark.parametrize(
    ("seconds", "slide", "also", "clicks"),
    [
        (0.1, 0, None, ["left"]),
        (0.1, 0, c.BTN_TOOL_DOUBLETAP, ["right"]),
        (0.1, 0, c.BTN_LEFT, ["left"]),
        (0.5, 0, None, []),
        (0.1, 60, None, []),
    ],
)
def test_only_a_short_still_touch_of_a_touchpad_is_a_tap(bench, seconds, slide, also, clicks):
    pad = FakeDevice(parts.TOUCHPAD, bench.hub)
    pad.touch(100, 100)
    pad.touch(100 + slide, 100)
    if also:
        pad.tap(also)
    bench.pass_time(seconds)
    pad.lift()
    assert [each[0] for each in bench.releases] == clicks
    assert bench.pointer.x == pytest.approx(320 + slide, abs=1)


def test_a_remotes_power_key_is_kept_from_the_system():
    assert not parts.REMOTE.is_power_button
