"""All of a cabinet's outputs, on whichever parts they are wired to."""

import time
from collections.abc import Iterable
from math import inf

from hw.outputs.channel import METER, STEP, Channel, Show
from hw.timers import Timers

LAMPS = "start", "primary", "secondary", "undo", "hint", "coin", "win"

_LAST_STEPS = 10  # that an exit waits for


class Outputs:
    """Each part has its own queue of steps, so one that is away holds up no other."""

    def __init__(self, timers: Timers) -> None:
        self._timers = timers
        self._lamps: frozenset[str] = frozenset()
        self._channels: list[Channel] = []
        self._counters: list[Channel] = []
        self._unwired = Channel(timers, lambda lit: True)  # so that `lit` has steps with no counter

    def add(self, show: Show, has_counter: bool, repeat: float = inf) -> Channel:
        """Registers a part, which calls `refresh` on the result when it is ready or comes back."""
        channel = Channel(self._timers, show, repeat)
        channel.lamps = self._lamps
        self._channels.append(channel)
        self._counters += [channel] * has_counter
        return channel

    def light(self, names: Iterable[str]) -> None:
        """All of LAMPS that are lit now. It costs little if they have not changed."""
        if (lamps := frozenset(names).intersection(LAMPS)) != self._lamps:
            self._lamps = lamps
            for channel in self._channels:
                channel.lamps = lamps
                channel.refresh()

    def count_coin(self) -> None:
        """One step of the counter, as soon as those before it are done and the part is there."""
        for counter in self._counters or [self._unwired]:
            counter.owed += 1
            counter.refresh()

    @property
    def configured(self) -> bool:
        """Whether the operator's file names any output at all."""
        return bool(self._channels)

    @property
    def lit(self) -> frozenset[str]:
        stepping = any(each.stepping for each in (*self._counters, self._unwired))
        return self._lamps | {METER} if stepping else self._lamps

    def close(self) -> None:
        """Puts everything out, after giving the counters two seconds for the steps still owed."""
        self.light(())
        for _ in range(2 * _LAST_STEPS):
            busy = [
                each for each in self._counters if (each.owed or each.stepping) and each.refresh()
            ]
            if not any(each.owed or each.stepping for each in busy):
                break
            time.sleep(STEP)
        for channel in self._channels:
            channel.close()
