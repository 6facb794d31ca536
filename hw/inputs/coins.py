"""Coin switches. One counts when it closes, and not again until it is known to have opened.

A silence, an unplugging or a restart does not show that, or a stuck switch would make credits.
"""

from functools import partial
from typing import TYPE_CHECKING

from hw.events import Named
from hw.faults import Fault, Trouble
from hw.inputs.host import Host
from hw.timers import Timers

if TYPE_CHECKING:
    from hw.inputs.device import Device

STUCK = 5.0
WAKING = 10.0  # seconds in which a device that has been plugged in says what is closed
TELLING = 0.25  # and in which one that has begun to speak does


def _name(device: "Device", switch: str) -> str:
    return f"{device.profile.name} {device.profile.port} {switch}"


def _switches(device: "Device") -> list[str]:
    return [switch for switch, role in device.layout.items() if role == "coin"]


class Coins:
    def __init__(self, host: Host, timers: Timers) -> None:
        self._host, self._timers = host, timers
        self._stuck = set(host.stuck_coins())
        self._closed = set(self._stuck)

    def close(self, device: "Device", switch: str) -> None:
        name = _name(device, switch)
        self._timers.after((self, name), STUCK, partial(self._jam, device, name))
        if name not in self._closed:
            self._closed.add(name)
            self._host.emit(Named("coin"))

    def _jam(self, device: "Device", name: str) -> None:
        self._stuck.add(name)
        self._host.keep_stuck_coins(sorted(self._stuck))
        self._host.report(Fault(Trouble.COIN_STUCK, device.profile.name))

    def open(self, device: "Device", switch: str) -> None:
        self._leave(device, name := _name(device, switch))
        self._closed.discard(name)
        if name in self._stuck:
            self._stuck.remove(name)
            self._host.keep_stuck_coins(sorted(self._stuck))

    def lose(self, device: "Device") -> None:
        """Nothing more is known of its switches."""
        for switch in _switches(device):
            self._leave(device, _name(device, switch))

    def _leave(self, device: "Device", name: str) -> None:
        self._timers.cancel((self, name))
        if name in self._stuck:
            self._host.report(Fault(Trouble.COIN_STUCK, device.profile.name, over=True))

    def expect(self, device: "Device", seconds: float) -> None:
        """A switch that was lost while closed is open, unless the device soon says otherwise."""
        for switch in _switches(device) if self._closed else ():
            if (name := _name(device, switch)) in self._closed and switch not in device.held:
                self._timers.after((self, name), seconds, partial(self.open, device, switch))
