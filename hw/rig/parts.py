"""Descriptions of typical parts, for a FakeDevice or a UinputDevice."""

from hw.inputs import codes as c
from hw.inputs.description import Axis, Description

_WIDE, _BYTE, _HAT = Axis(0, 4095), Axis(0, 255, 127), Axis(-1, 1)
_PLAIN = {c.ABS_X: _WIDE, c.ABS_Y: _WIDE}
_FINGERS = _PLAIN | {c.ABS_MT_X: _WIDE, c.ABS_MT_Y: _WIDE}
_SLOTS = _FINGERS | {c.ABS_MT_SLOT: Axis(0, 9), c.ABS_MT_TRACKING_ID: Axis(0, 65535)}
_STICKS = {c.ABS_X: _BYTE, c.ABS_Y: _BYTE, c.ABS_HAT0X: _HAT, c.ABS_HAT0Y: _HAT}
_CLICKS = {c.BTN_LEFT, c.BTN_RIGHT}

MOUSE = Description("Rig mouse", _CLICKS, {c.REL_X, c.REL_Y})
TRACKBALL = Description("Rig trackball", relative={c.REL_X, c.REL_Y})
SPINNER = Description("Rig spinner", relative={c.REL_DIAL})
TABLET = Description("Rig tablet", _CLICKS, axes=_PLAIN)
TOUCHPAD = Description("Rig touchpad", {c.BTN_LEFT, c.BTN_TOUCH, c.BTN_TOOL_FINGER}, axes=_SLOTS)
RESISTIVE = Description("Rig resistive", {c.BTN_TOUCH}, axes=_PLAIN | {c.ABS_PRESSURE: _WIDE})
TYPE_A = Description("Rig type A", {c.BTN_TOUCH}, axes=_FINGERS, properties={c.PROP_DIRECT})
TOUCHSCREEN = Description("Rig touchscreen", {c.BTN_TOUCH}, axes=_SLOTS, properties={c.PROP_DIRECT})
GAMEPAD = Description("Rig gamepad", {*range(c.BTN_SOUTH, c.BTN_MODE + 1)}, axes=_STICKS)
ENCODER = Description("Rig encoder", {*range(c.BTN_TRIGGER, c.BTN_BASE6 + 1)}, axes=_STICKS)
_REMOTE_KEYS = {c.KEY_UP, c.KEY_DOWN, c.KEY_LEFT, c.KEY_RIGHT, c.KEY_OK, c.KEY_EXIT, c.KEY_POWER}
REMOTE = Description("Rig remote", _REMOTE_KEYS | {c.KEY_RED, c.KEY_YELLOW}, {c.REL_X, c.REL_Y})
KEYBOARD = Description("Rig keyboard", {*range(c.KEY_ESC, c.KEY_UNDO + 1)})
