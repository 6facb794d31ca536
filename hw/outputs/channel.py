"""What one part is told to light, and the steps that its coin counter is still owed.

Each half of a step is timed from when the part took it. So a stall can lengthen a step, but
cannot shorten one or join two.
"""

from collections.abc import Callable
from math import inf

from hw.timers import Timers

METER = "meter"
STEP = 0.1  # seconds for which the counter is lit, and then dark

Show = Callable[[frozenset[str]], bool]  # never waits; False if the part is away or behind


class Channel:
    """One part's lamps and counter."""

    def __init__(self, timers: Timers, show: Show, repeat: float = inf) -> None:
        """`repeat` is the longest time for which the part is told nothing."""
        self.lamps: frozenset[str] = frozenset()
        self.owed = 0
        self.stepping = False
        self._timers, self._show, self._repeat = timers, show, repeat
        self._steady_until = -inf  # the counter stays as it is until then

    @property
    def busy(self) -> bool:
        return bool(self.owed or self.stepping)

    def refresh(self) -> bool:
        """Tells the part what is lit now, and gives whether it took that."""
        clock = self._timers.clock
        steady = clock() < self._steady_until
        stepping = self.stepping if steady else self.owed > 0 and not self.stepping
        taken = self._show(self.lamps | {METER} if stepping else self.lamps)
        if taken and stepping != self.stepping:
            self.owed -= stepping
            self.stepping, self._steady_until, steady = stepping, clock() + STEP, True
        self._timers.after(
            self, self._steady_until - clock() if steady else self._repeat, self.refresh
        )
        return taken

    def close(self) -> None:
        self._timers.cancel(self)
        self.stepping = False
        self._show(frozenset())
