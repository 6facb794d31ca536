"""A figure that counts up to its value."""

from math import inf

from kiosk.ui.toolkit import FrameClock

SECONDS = 1.1
_STEP = 1 / 20  # seconds from one figure to the next


class CountUp:
    """A count that begins at some time, and is over at once where nothing may move."""

    def __init__(self, clock: FrameClock, begins: float, moves: bool) -> None:
        self._clock, self._ends = clock, begins + SECONDS if moves else -inf

    def finish(self) -> None:
        self._ends = -inf

    @property
    def done(self) -> bool:
        return self._clock.now >= self._ends

    @property
    def due(self) -> float:
        return inf if self.done else max(self._clock.now + _STEP, self._ends - SECONDS)

    def of(self, value: int) -> int:
        """Return as much of a value as has been counted by now."""
        return (
            value
            if self.done
            else round(value * max(1 - (self._ends - self._clock.now) / SECONDS, 0))
        )
