"""What every decoder gives: the state of one device."""

from collections.abc import Mapping
from typing import NamedTuple


class Reading(NamedTuple):
    held: frozenset[str] = frozenset()  # switches, such as "key 28", "axis 0-", "pin 4" or "up"
    motion: tuple[float, float] = (0, 0)
    place: tuple[float, float] | None = None  # 0 to 1; on a touchscreen, None once it is let go
    typed: str = ""
    axes: Mapping[int, float] = {}  # 0 to 1
    lost: bool = False  # what was held before must end with no click


def key(code: int) -> str:
    return f"key {code}"


def axis(code: int, sign: str) -> str:
    return f"axis {code}{sign}"
