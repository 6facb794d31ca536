"""Coin switches. One counts when it closes, and not again until it is known to have opened.

A silence, an unplugging or a restart does not show that, or a stuck switch would make credits.
"""

from collections.abc import Iterable
from functools import partial

from hw.events import Named
from hw.faults import Fault, Trouble
from hw.inputs.host import Host
from hw.inputs.profile import Profile
from hw.timers import Timers

STUCK = 5.0
WAKING = 10.0  # seconds in which a device that has been plugged in says what is closed
TELLING = 0.25  # and in which one that has begun to speak does


def _name(device: Profile, switch: str) -> str:
    return f"{device.name} {device.port} {switch}"


class CoinSwitches:
    """The coin switches of all devices, and which of them are closed or stuck."""

    def __init__(self, host: Host, timers: Timers) -> None:
        self._host, self._timers = host, timers
        self._stuck = set(host.stuck_coins())
        self._closed = set(self._stuck)

    def close(self, device: Profile, switch: str) -> None:
        name = _name(device, switch)
        self._timers.after((self, name), STUCK, partial(self._jam, device, name))
        if name not in self._closed:
            self._closed.add(name)
            self._host.emit(Named("coin"))

    def _jam(self, device: Profile, name: str) -> None:
        self._stuck.add(name)
        self._host.keep_stuck_coins(sorted(self._stuck))
        self._host.report(Fault(Trouble.COIN_STUCK, device.name))

    def open(self, device: Profile, switch: str) -> None:
        self._leave(device, name := _name(device, switch))
        self._closed.discard(name)
        if name in self._stuck:
            self._stuck.remove(name)
            self._host.keep_stuck_coins(sorted(self._stuck))

    def lose(self, device: Profile, switches: Iterable[str]) -> None:
        """Nothing more is known of its switches."""
        for switch in switches:
            self._leave(device, _name(device, switch))

    def _leave(self, device: Profile, name: str) -> None:
        self._timers.cancel((self, name))
        if name in self._stuck:
            self._host.report(Fault(Trouble.COIN_STUCK, device.name, over=True))

    def expect(self, device: Profile, not_held: Iterable[str], seconds: float) -> None:
        """A switch that was lost while closed is open, unless the device soon says otherwise."""
        for switch in not_held if self._closed else ():
            if (name := _name(device, switch)) in self._closed:
                self._timers.after((self, name), seconds, partial(self.open, device, switch))
