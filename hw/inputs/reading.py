"""The state of one device, in the form that every decoder produces."""

from collections.abc import Mapping
from typing import NamedTuple


class Reading(NamedTuple):
    """A device's held switches and place, and its motion and typing since the last reading."""

    held: frozenset[str] = frozenset()  # switches, such as "key 28", "axis 0-", "pin 4" or "up"
    motion: tuple[float, float] = (0, 0)
    place: tuple[float, float] | None = None  # 0 to 1; on a touchscreen, None once it is let go
    typed: str = ""
    axes: Mapping[int, float] = {}  # 0 to 1
    lost: bool = False  # what was held before must end with no click


def key(code: int) -> str:
    """Return the switch name for an evdev key or button."""
    return f"key {code}"


def axis(code: int, sign: str) -> str:
    """Return the switch name for an evdev axis that is pushed towards "+" or "-"."""
    return f"axis {code}{sign}"
