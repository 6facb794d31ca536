"""The faults that the hardware can report. The application puts them into words."""

from enum import Enum, auto
from typing import NamedTuple


class Trouble(Enum):
    """A kind of hardware fault."""

    CANNOT_OPEN = auto()
    CANNOT_GRAB = auto()
    COIN_STUCK = auto()
    CONSOLE_SHOWS = auto()
    NO_EVDEV = auto()
    NO_HOTPLUG = auto()


class Fault(NamedTuple):
    """A report that something is wrong with the hardware, or that it no longer is."""

    trouble: Trouble
    detail: str
    over: bool = False  # True withdraws the earlier fault with this trouble and detail
