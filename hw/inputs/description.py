"""What an evdev device says it is, and what we take it for."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from hw.inputs import codes
from hw.settings import Kind, Matrix


class Axis(NamedTuple):
    low: int
    high: int
    value: int = 0  # when the device was opened

    def fraction(self, value: int) -> float:
        return (value - self.low) / (self.high - self.low or 1)


class Description(NamedTuple):
    name: str
    keys: Set[int] = frozenset()
    relative: Set[int] = frozenset()
    axes: Mapping[int, Axis] = {}
    properties: Set[int] = frozenset()
    model: str = "0000:0000"
    port: str = ""
    matrix: Matrix | None = None  # libinput's
    udev: Set[str] | None = None  # its ID_INPUT_* classes, such as "mouse", if udev has spoken

    @property
    def has_fingers(self) -> bool:
        """Spare axes run on into the multi-touch codes, and then fill the gap before them too."""
        axes = self.axes.keys()
        spare = axes >= {codes.ABS_MT_SLOT - 1, codes.ABS_MT_SLOT}
        return axes >= {codes.ABS_MT_X, codes.ABS_MT_Y} and not spare

    @property
    def _has_place(self) -> bool:
        return self.axes.keys() >= {codes.ABS_X, codes.ABS_Y}

    @property
    def runs_on(self) -> bool:
        """Whether a joystick's buttons run on into those of a pen and a finger."""
        return self.keys >= {*range(codes.BTN_TRIGGER, codes.BTN_TOOL_PEN + 1)}

    @property
    def classes(self) -> Set[str]:
        """All that it is at once, in udev's words."""
        if self.runs_on:  # which misleads udev too
            return {"joystick"}
        return self._judged() if self.udev is None else self.udev

    def _judged(self) -> set[str]:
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
        """The chief of its classes, or one of those for which udev has no word."""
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
            return "remote"  # the kernel gives each one a mouse's axes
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
        return codes.KEY_A in self.keys

    @property
    def is_power_button(self) -> bool:
        """Nearly every keyboard and remote lists a power key, which must not switch us off."""
        return bool(self.keys & codes.POWER_KEYS) and not self.types and self.kind != "remote"

    @property
    def identity(self) -> str:
        """Two of one model are told apart by their ports."""
        return f"{self.model} {self.name[:32]} {self.port[-48:]}"
