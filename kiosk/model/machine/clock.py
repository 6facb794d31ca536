"""The two clocks that the model is handed, so that it never reads the real ones itself."""

import time
from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from hw import computer
from hw.computer import TimeSource

MonotonicClock = Callable[[], float]


class Clock(Struct, frozen=True):
    """A clock for lengths of time, a clock for the date, and how far the second can be trusted."""

    seconds: MonotonicClock  # setting the date changes no game's time
    wall: Callable[[], datetime]
    source: Callable[[], TimeSource] = lambda: TimeSource.SYSTEM  # what has set `wall`
    built: float = 0  # when the image was built, in seconds since 1970
    boot: str = ""  # an image's id for this run of the board


SYSTEM_CLOCK = Clock(
    time.monotonic, datetime.now, computer.time_source, computer.image_built(), computer.boot_id()
)
