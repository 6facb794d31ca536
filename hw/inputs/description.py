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

    @property
    def kind(self) -> Kind:
        keys, axes = self.keys, self.axes.keys()
        direct = codes.PROP_DIRECT in self.properties
        fingers = axes >= {codes.ABS_MT_X, codes.ABS_MT_Y}
        if fingers or axes >= {codes.ABS_X, codes.ABS_Y}:
            if codes.BTN_TOOL_FINGER in keys and codes.BTN_LEFT in keys and not direct:
                return "touchpad"
            if fingers or direct or codes.BTN_TOUCH in keys:
                return "touch"
            if codes.BTN_LEFT in keys and not keys & codes.PAD_BUTTONS:
                return "tablet" if codes.BTN_RIGHT in keys else "touch"
        if keys & codes.PAD_BUTTONS and codes.KEY_A not in keys:
            return "pad"
        if self.relative >= {codes.REL_X, codes.REL_Y}:
            return "mouse"
        if codes.KEY_A in keys:
            return "keyboard"
        if self.relative & {codes.REL_X, codes.REL_Y, codes.REL_DIAL}:
            return "spinner"
        return "buttons" if keys - codes.POWER_KEYS else "ignore"

    @property
    def is_power_button(self) -> bool:
        """Nearly every keyboard lists a power key, whether it has one or not."""
        return bool(self.keys & codes.POWER_KEYS) and codes.KEY_A not in self.keys

    @property
    def identity(self) -> str:
        """Two of one model are told apart by their ports."""
        return f"{self.model} {self.name[:32]} {self.port[-48:]}"
