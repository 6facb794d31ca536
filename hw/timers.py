"""Things to do later, by a clock that is passed in."""

from collections.abc import Callable, Hashable
from math import inf


class Timers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self._pending: dict[Hashable, tuple[float, Callable[[], object]]] = {}

    def after(self, key: Hashable, seconds: float, action: Callable[[], object]) -> None:
        """Takes the place of any timer with the same key."""
        self._pending[key] = self.clock() + seconds, action

    def cancel(self, key: Hashable) -> None:
        self._pending.pop(key, None)

    @property
    def due(self) -> float:
        return min((time for time, _ in self._pending.values()), default=inf)

    def run(self) -> None:
        now = self.clock()
        while self.due <= now:
            _, action = self._pending.pop(min(self._pending, key=lambda key: self._pending[key][0]))
            action()
