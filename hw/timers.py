"""Timers that run from the main loop, on a clock that is passed in."""

from collections.abc import Callable, Hashable
from math import inf


class Timers:
    """A set of one-shot timers, each identified by a key."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self._pending: dict[Hashable, tuple[float, Callable[[], object]]] = {}

    def after(self, key: Hashable, seconds: float, action: Callable[[], object]) -> None:
        """Schedule an action, replacing any pending timer with the same key."""
        self._pending[key] = self.clock() + seconds, action

    def cancel(self, key: Hashable) -> None:
        self._pending.pop(key, None)

    @property
    def due(self) -> float:
        """The time at which the next timer is due, or infinity if there is none."""
        return min((time for time, _ in self._pending.values()), default=inf)

    def run(self) -> None:
        """Run every action that is due, earliest first."""
        now = self.clock()
        while self.due <= now:
            _, action = self._pending.pop(min(self._pending, key=lambda key: self._pending[key][0]))
            action()
