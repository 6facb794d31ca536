"""The two clocks that the model is handed, so that it never reads the real ones itself."""

import time
from collections.abc import Callable
from datetime import datetime

from msgspec import Struct

from hw.computer import has_network_time

MonotonicClock = Callable[[], float]


class Clock(Struct, frozen=True):
    seconds: MonotonicClock  # so setting the date changes no game's time
    wall: Callable[[], datetime]
    is_exact: Callable[[], bool] = lambda: False  # then no correction of `wall` applies


SYSTEM_CLOCK = Clock(time.monotonic, datetime.now, has_network_time)
