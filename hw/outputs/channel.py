"""Drives the lamps and the coin counter of one panel or GPIO chip.

A step of the counter is a pulse: on, and then off. Each half is timed from when the part accepted
it, so a stall can lengthen a step, but cannot shorten one or join two.
"""

from collections.abc import Callable
from math import inf

from hw.timers import Timers

METER = "meter"
STEP = 0.1  # seconds for which the counter is lit, and then dark

# Lights a part's lamps without blocking, and returns False if the part is disconnected or behind.
Show = Callable[[frozenset[str]], bool]


class Channel:
    """One part's lamps, and the steps that its coin counter is still owed."""

    def __init__(self, timers: Timers, show: Show, repeat: float = inf) -> None:
        """Set up a channel that sends its state to `show` at least every `repeat` seconds."""
        self.lamps: frozenset[str] = frozenset()
        self.owed = 0
        self.stepping = False
        self._timers, self._show, self._repeat = timers, show, repeat
        self._steady_until = -inf  # the counter stays as it is until then

    @property
    def busy(self) -> bool:
        """Whether the counter is in a step, or is owed one."""
        return bool(self.owed or self.stepping)

    def refresh(self) -> bool:
        """Send the part what is lit now, and return whether it accepted that.

        This also begins or ends a step of the counter if one is due, and schedules the next
        refresh.
        """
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
        """Stop refreshing, and turn everything off."""
        self._timers.cancel(self)
        self.stepping = False
        self._show(frozenset())
