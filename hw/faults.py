"""What can be wrong with the hardware. The application words it."""

from enum import Enum, auto
from typing import NamedTuple


class Trouble(Enum):
    CANNOT_OPEN = auto()
    CANNOT_GRAB = auto()
    COIN_STUCK = auto()
    CONSOLE_SHOWS = auto()
    NO_EVDEV = auto()
    NO_HOTPLUG = auto()


class Fault(NamedTuple):
    trouble: Trouble
    detail: str
    over: bool = False  # takes back the fault that was reported with this trouble and detail
