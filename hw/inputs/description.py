"""What an evdev device says about itself, and which kind of device that makes it."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from hw.inputs import codes
from hw.settings import Kind, Matrix


class Axis(NamedTuple):
    """The range of an absolute axis."""

    low: int
    high: int
    value: int = 0  # when the device was opened

    def fraction(self, value: int) -> float:
        """Scale a value so that the axis runs from 0 to 1."""
        return (value - self.low) / (self.high - self.low or 1)


class Description(NamedTuple):
    """An evdev device's name, capabilities and udev properties."""

    name: str
    keys: Set[int] = frozenset()
    relative: Set[int] = frozenset()
    axes: Mapping[int, Axis] = {}
    properties: Set[int] = frozenset()
    model: str = "0000:0000"
    port: str = ""
    matrix: Matrix | None = None  # from LIBINPUT_CALIBRATION_MATRIX
    udev: Set[str] | None = None  # ID_INPUT_* classes, such as "mouse"; None until udev sets them

    @property
    def has_fingers(self) -> bool:
        """Whether the device has real multi-touch axes.

        A device with many spare axes overflows into the multi-touch codes. It can be told apart
        because it also uses the unassigned code just before them.
        """
        axes = self.axes.keys()
        spare = axes >= {codes.ABS_MT_SLOT - 1, codes.ABS_MT_SLOT}
        return axes >= {codes.ABS_MT_X, codes.ABS_MT_Y} and not spare

    @property
    def _has_place(self) -> bool:
        """Whether the device has absolute X and Y axes."""
        return self.axes.keys() >= {codes.ABS_X, codes.ABS_Y}

    @property
    def buttons_overflow(self) -> bool:
        """Whether a joystick has so many buttons that they overflow into pen and finger codes."""
        return self.keys >= {*range(codes.BTN_TRIGGER, codes.BTN_TOOL_PEN + 1)}

    @property
    def classes(self) -> Set[str]:
        """All of the device's udev classes, such as "mouse", guessed if udev has given none."""
        if self.buttons_overflow:  # udev is misled by such a device too
            return {"joystick"}
        return self._guess_classes() if self.udev is None else self.udev

    def _guess_classes(self) -> set[str]:
        """Work out udev's classes from the device's capabilities alone."""
        keys, direct = self.keys, codes.PROP_DIRECT in self.properties
        found = {"keyboard"} if codes.KEY_A in keys else set()
        if codes.PROP_ACCELEROMETER in self.properties:
            return found
        clicks = codes.BTN_LEFT in keys
        if self._has_place or self.has_fingers:
            if keys & {codes.BTN_TOOL_PEN, codes.BTN_STYLUS}:
                return found | {"tablet"}
            if codes.BTN_TOOL_FINGER in keys and not direct:
                return found | {"touchpad"}
            if direct or codes.BTN_TOUCH in keys:
                return found | {"touchscreen"}
        many_mouse_buttons = codes.BTN_TRIGGER - 1 in keys
        if keys & codes.PAD_BUTTONS and not many_mouse_buttons:
            found.add("joystick")
        return found | {"mouse"} if clicks else found

    @property
    def kind(self) -> Kind:
        """The one kind that the device is treated as: its main class, or a kind udev lacks."""
        keys, classes = self.keys, self.classes
        rolls = self.relative >= {codes.REL_X, codes.REL_Y}
        if self._has_place or self.has_fingers:
            if "touchpad" in classes:
                return "touchpad"
            if classes & {"touchscreen", "tablet"}:
                return "touch"
            if "mouse" in classes and not rolls and not keys & codes.PAD_BUTTONS:
                return "tablet" if codes.BTN_RIGHT in keys else "touch"
        if "mouse" in classes and rolls:
            return "mouse"
        if "joystick" in classes or (keys & codes.PAD_BUTTONS and codes.KEY_A not in keys):
            return "pad"
        if keys >= {codes.KEY_UP, codes.KEY_DOWN} and keys & codes.OK_KEYS and not self.types:
            return "remote"  # the kernel gives every remote a mouse's axes, so `rolls` comes later
        if rolls:
            return "mouse"
        if self.types:
            return "keyboard"
        if self.has_fingers and "accelerometer" not in classes:
            return "touch"
        if self.relative & {codes.REL_X, codes.REL_Y, codes.REL_DIAL}:
            return "spinner"
        return "buttons" if keys - codes.POWER_KEYS else "ignore"

    @property
    def types(self) -> bool:
        """Whether the device has letter keys."""
        return codes.KEY_A in self.keys

    @property
    def is_power_button(self) -> bool:
        """Whether the device is a power button, whose key the system should still receive.

        Keyboards and remotes do not count. Nearly all of them list a power key, which must not
        switch the cabinet off.
        """
        return bool(self.keys & codes.POWER_KEYS) and not self.types and self.kind != "remote"

    @property
    def identity(self) -> str:
        """The key under which the device's calibration is stored.

        The key includes the port, which tells two devices of one model apart.
        """
        return f"{self.model} {self.name[:32]} {self.port[-48:]}"
