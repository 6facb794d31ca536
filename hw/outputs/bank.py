"""All of a cabinet's outputs, on whichever parts they are wired to."""

import time
from collections.abc import Iterable
from math import inf

from hw.outputs.channel import STEP, Channel, Show
from hw.timers import Timers

_LAST_STEPS = 10  # the most counter steps that an exit waits for


class Outputs:
    """The lamps and coin counters of all parts, that is, of all panels and GPIO chips.

    Each part has its own queue of counter steps, so one that is disconnected holds up no other.
    """

    def __init__(self, timers: Timers) -> None:
        self.lamps: frozenset[str] = frozenset()
        self._timers = timers
        self._channels: list[Channel] = []
        self._counters: list[Channel] = []

    def add(self, show: Show, has_counter: bool, repeat: float = inf) -> Channel:
        """Register a part, and return its channel.

        The part must call the channel's `refresh` when it is ready, and whenever it comes back.
        """
        channel = Channel(self._timers, show, repeat)
        channel.lamps = self.lamps
        self._channels.append(channel)
        self._counters += [channel] * has_counter
        return channel

    def light(self, names: Iterable[str]) -> None:
        """Light these lamps and no others. The call is cheap if nothing has changed."""
        if (lamps := frozenset(names)) != self.lamps:
            self.lamps = lamps
            for channel in self._channels:
                channel.lamps = lamps
                channel.refresh()

    def count_coin(self) -> None:
        """Queue one step on each coin counter.

        The step is made once those before it are done and the part is connected.
        """
        for counter in self._counters:
            counter.owed += 1
            counter.refresh()

    @property
    def configured(self) -> bool:
        """Whether the operator's file names any output at all."""
        return bool(self._channels)

    def close(self) -> None:
        """Turn everything off, after giving the counters up to two seconds for steps still owed."""
        self.light(())
        for _ in range(2 * _LAST_STEPS):
            taking = [each for each in self._counters if each.busy and each.refresh()]
            if not any(each.busy for each in taking):
                break
            time.sleep(STEP)
        for channel in self._channels:
            channel.close()
