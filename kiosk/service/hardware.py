"""What the service menu needs of the hardware. The loop supplies it."""

from collections.abc import Callable
from typing import NamedTuple

from hw.inputs.hub import DeviceView
from hw.settings import Picture


class Parts(NamedTuple):
    devices: Callable[[], list[DeviceView]] = list
    adjust: Callable[[Picture], None] = lambda picture: None
